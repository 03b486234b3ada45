/** @module-tag slow */
import { describe, expect, test } from 'vitest';
import { fitsPhone } from '#table/card/layout';
import { BUILT } from '#test/support/built.ts';
import { playing } from '#test/support/in-process.ts';
import { isPrivate, textOf } from '#test/support/member.js';
import { emptyGame, paste, stored } from '#test/support/pasting.ts';
import { idOf, torgGame, upload } from '#test/support/table.ts';

const CORRECT = 'Correct the text';
const TORG_STATS = 'DEX 11, STR 9, TOU 10, PER 12, MIN 10, CHA 8, SPI 9';
const ALTERNITY_STATS = 'STR 9, DEX 11, CON 10, INT 12, WIL 12, PER 8';

describe(CORRECT, () => {
  const prefilled = ({ reply }) => {
    const { form } = reply.messages[0].buttons.find(({ label }) => label === CORRECT);
    return Object.fromEntries(form.fields.map(({ name, value }) => [name, value]));
  };

  test.each([
    [{ hidden: true }, { owner: null, hidden: true }],
    [{ npc: false }, { owner: 'gm' }],
  ])('holds the text and the name, and keeps %j', (options, whose) => {
    const game = emptyGame('torg');
    const preview = paste(game, '@gm', 'DEX 11\ndoge 13', { name: 'Orsk', ...options });
    expect(prefilled(preview)).toEqual({ name: 'Orsk', text: 'DEX 11\ndoge 13' });
    const values = { name: 'Orsk', text: 'DEX 11\ndodge 13' };
    expect(game.send('@gm', { button: idOf(preview, CORRECT), values }).buttons).toEqual(['Save', CORRECT]);
    game.play('press Save');
    expect(stored(game).Orsk).toMatchObject({ ...whose, sheet: { skills: [{ name: 'dodge', value: 13 }] } });
  });

  test('holds a short file’s text, and what is typed replaces it', () => {
    const game = emptyGame('torg');
    const preview = game.send('@cy', upload('character paste', 'Orsk\r\nDEX 11\r\ndodge 13\r\n'));
    expect(prefilled(preview).text).toBe('Orsk\nDEX 11\ndodge 13');
    game.send('@cy', { button: idOf(preview, CORRECT), values: { text: 'Orsk\nDEX 7' } });
    game.play('@cy press Save');
    expect(stored(game).Orsk.sheet).toMatchObject({ dexterity: 7, skills: [] });
  });

  test.each([
    ['a file too long for a form', upload('character paste', `Orsk\nDEX 11\nNotes: ${'so on '.repeat(700)}`)],
    ['the builder’s file', upload('character import', JSON.stringify(BUILT))],
  ])('is not offered for %s', (_, input) => {
    const { buttons } = emptyGame('alternity').send('@cy', input);
    expect([buttons.includes('Save'), buttons.includes(CORRECT)]).toEqual([true, false]);
  });

  test('mends a refused cast on Discord', async () => {
    const { gm, query } = await playing();
    const text = 'Orsk\nDEX 11, dodge 13\nDEX 7, stealth 9';
    const form = await gm.run('character paste');
    const { message: refusal } = await gm.submit(form.data, { text }, form);
    const again = await gm.tap(refusal, CORRECT);
    expect(again.data.components.map(({ component }) => component.value)).toEqual([undefined, text]);
    const { message: preview } = await gm.submit(again.data, { text: text.replace('DEX 7', 'Vell\nDEX 7') }, again);
    const { message: card } = await gm.tap(preview, 'Save');
    expect(textOf(card)).toMatch(/^2 sheets saved.*Orsk.*Vell/s);
    expect([refusal, preview, card].map(isPrivate)).toEqual([true, true, true]);
    expect(query('SELECT data FROM characters').map(({ data }) => JSON.parse(data).name)).toEqual([
      'Mara',
      'Orsk',
      'Vell',
    ]);
  });
});

test('a preview leads with its troubles, and gives each once', () => {
  const sheet = 'Orsk\nDEX 11, PER 9\nodd thing, odd thing\nSkills: whittling 12, dodge 2, find 3';
  const { text } = paste(torgGame(), '@cy', sheet);
  expect(text).toMatch(/Not understood.*odd thing.*Guesses.*whittling.*Check.*“dodge 2”, “find 3”.*Read/s);
  expect(text.match(/odd thing|“whittling 12”|taken as adds/g)).toHaveLength(3);
});

describe.each([
  {
    system: 'torg',
    stats: TORG_STATS,
    skills: `acrobatics, dodge, fire combat, lock picking, maneuver, melee weapons, stealth, unarmed combat, find, first aid,
      land vehicles, tracking, trick, survival, test of wills, charm, persuasion, taunt, intimidation, reality`,
    rank: '+2',
    gear: ['Pistol', 'Broadsword', 'mail, armor value TOU+3/15'],
    power: 'difficulty:12 strain:10',
  },
  {
    system: 'alternity',
    stats: ALTERNITY_STATS,
    skills: `sneak, hide, shadow, rifle, pistol, bluff, bribe, gamble, charm, interview, deduce, first aid, climb, jump,
      throw, dodge, fall, brawl, search, track`,
    rank: 'rank 2',
    gear: ['Laser pistol', 'Katana', 'CF short coat'],
    power: 'discipline:ESP',
  },
])('in $system', ({ system, stats, skills, rank, gear: [gun, blade, armour], power }) => {
  test('a long clean sheet’s preview fits a phone, and Show all lists the rest', () => {
    const game = emptyGame(system);
    const names = skills.split(/,\s+/);
    const listed = names.map((name) => `${name} ${rank}`).join(', ');
    const { text } = paste(game, '@cy', ['Quin', stats, `Skills: ${listed}`, gun, blade, armour].join('\n'));
    expect([fitsPhone([text]), text]).toEqual([true, expect.stringMatching(/20 skills.*Everything was read/s)]);
    const all = game.attempt('@cy press Show all');
    expect([...names, gun, blade].filter((name) => !all.text.includes(name))).toEqual([]);
    expect(all.buttons).toEqual(['Save', CORRECT]);
  });

  const armed = () => {
    const game = emptyGame(system);
    paste(game, '@cy', ['Quin', stats, gun, blade, armour].join('\n'));
    game.play('@cy press Save');
    return { game, old: stored(game).Quin.sheet };
  };

  test.each([
    ['Save', [gun], system === 'torg' ? 'the armour' : armour, (old) => old],
    ['Remove the old gear', [gun], system === 'torg' ? 'the armour' : armour, (old) => ({ weapons: [old.weapons[0]] })],
    ['Remove the old gear', [gun, armour], '', (old) => ({ ...old, weapons: [old.weapons[0]] })],
  ])('%s, on a sheet that now lists only %j', (label, listed, alsoGone, left) => {
    const { game, old } = armed();
    const [, named] = /No longer listed.*: (.*)\./.exec(paste(game, '@cy', ['Quin', stats, ...listed].join('\n')).text);
    expect(named.split(/, | and /)).toEqual([blade, alsoGone].filter(Boolean));
    if (label !== 'Save') expect(game.attempt(`@cy press ${label}`).text).toMatch(/to be removed/);
    game.play('@cy press Save');
    const { weapons, armour, armourMax } = left(old);
    expect(stored(game).Quin.sheet).toEqual({ ...old, weapons, armour, armourMax });
  });

  test('a small change says nothing of gear', () => {
    const { text, buttons } = paste(armed().game, '@cy', 'Quin, DEX 12');
    expect([text.includes('No longer listed'), buttons]).toEqual([false, ['Save', CORRECT]]);
  });

  test.each(['Says "hush"; then *all* sleep, DEX 3', 'A “soft” glow; **never** 2*3 m'])(
    'an own power’s text survives show and paste: %s',
    (words) => {
      const [first, second] = [emptyGame(system), emptyGame(system)];
      first.play(`@cy /character ${system} name:Quin`, `@cy /power ${system} name:Lull ${power} text:${words}`);
      const { text } = first.play('@cy /character show');
      expect(text).toContain(words);
      paste(second, '@cy', text);
      expect(second.play('@cy press Save', '@cy /character show').text).toBe(text);
      expect(stored(second).Quin.sheet.powers).toMatchObject([{ name: 'Lull', text: words }]);
    },
  );

  test('the limit on a text applies after normalising', () => {
    const { text, buttons } = paste(emptyGame(system), '@cy', '\ufdfa'.repeat(4000));
    expect([text, buttons]).toEqual([expect.stringMatching(/more than 15000 characters/), [CORRECT]]);
  });
});
