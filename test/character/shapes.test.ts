/** @module-tag slow */
import { describe, expect, test } from 'vitest';
import { BUILT } from '#test/support/built.ts';
import { emptyGame, paste, stored } from '#test/support/pasting.ts';
import { playedOnce, torgGame, upload } from '#test/support/table.ts';

const TROUBLE = /Not understood|Guesses|Check/;

function read(system, text) {
  const game = emptyGame(system);
  const preview = paste(game, '@cy', text).text;
  game.play('@cy press Save');
  const [{ name, sheet }, ...others] = Object.values(stored(game));
  expect(others).toEqual([]);
  const skills = Object.fromEntries(sheet.skills.map((one) => [one.name, one.value ?? one.score ?? one.rank]));
  return { preview, name, sheet, skills };
}

const TABLES = {
  'with spaces': (rows) => rows.map((row) => row.join(' ')).join('\n'),
  'with tabs': (rows) => rows.map((row) => row.join('\t')).join('\n'),
  'with a cell on each line': (rows) => rows.flat().join('\n'),
  'in markdown': ([heads, ...rows]) =>
    [heads, heads.map(() => '---'), ...rows].map((row) => `| ${row.join(' | ')} |`).join('\n'),
};

describe.each(Object.entries(TABLES))('a table %s', (_, printed) => {
  const under = (system, stats, ...rows) =>
    read(system, `Quin\n${stats}\n${printed(rows.map((row) => row.split(', ')))}`);

  test('gives Torg skills, and no errors', () => {
    const rows = ['Skill, Adds, Attribute, Value', 'dodge, 2, DEX, 11', 'fire combat, 3, DEX, 12', 'find, 1, PER, 11'];
    const { preview, skills, sheet } = under('torg', 'DEX 9, PER 10', ...rows);
    expect(preview).not.toMatch(TROUBLE);
    expect([skills, sheet.dexterity, sheet.perception]).toEqual([{ dodge: 11, 'fire combat': 12, find: 11 }, 9, 10]);
  });

  test('gives Torg weapons, and nothing from their later cells', () => {
    const rows = ['Weapon, Damage, Ammo, Range', 'Harrow carbine, 19, 8, 3-40/150/400', 'Wasp gun, 14, 6, 3-10/25/40'];
    expect(under('torg', 'DEX 9', ...rows).sheet).toMatchObject({
      skills: [],
      weapons: [
        { name: 'Harrow carbine', damage: 19 },
        { name: 'Wasp gun', damage: 14 },
      ],
    });
  });

  test('gives Alternity weapons, and nothing from their later cells', () => {
    const { sheet, skills } = under(
      'alternity',
      'STR 9, DEX 11',
      'Weapon, Score, Base Die, Type, Range, Damage',
      'Wasp pistol, 12/6/3, +d0, HI/O, 10/20/50, d4+1w/d6+1w/d4m',
      'Unarmed, 4/2/1, +d4, LI/O, Personal, d4s/d4+1s/d4+2s',
    );
    expect(Object.keys(skills)).toEqual(['Pistol', 'Unarmed']);
    expect(sheet.weapons).toMatchObject([
      { name: 'Wasp pistol', damage: 'd4+1w/d6+1w/d4m', type: 'HI', range: [10, 20, 50] },
      { name: 'Unarmed', damage: 'd4s/d4+1s/d4+2s', type: 'LI' },
    ]);
  });
});

test.each([
  'Quin Ash\nLevel 3 Fraal Diplomat',
  'Quin Ash\nFraal Diplomat, level 3',
  'Quin Ash\nDiplomat Level 3 Fraal',
  'Quin Ash\n3rd-level female fraal Diplomat',
  'Quin Ash (Fraal Diplomat 3)',
  'Quin Ash, Diplomat, Fraal, Level 3',
])('the heading %j gives a name, a species and a profession', (heading) => {
  const { name, sheet, preview } = read('alternity', `${heading}\nWIL 12, DEX 11`);
  expect({ name, ...sheet }).toMatchObject({ name: 'Quin Ash', species: 'fraal', profession: 'diplomat', skills: [] });
  expect(preview).not.toMatch(TROUBLE);
});

test.each([
  ['torg', 'Skills\nwhittling 12', ['whittling'], []],
  ['torg', 'Weapons\nWhittler 12', [], ['Whittler']],
  ['torg', 'Equipment\nWhittler 12', [], []],
  ['torg', 'Equipment\nrope 20\nSkills\ndodge 12', ['dodge'], []],
  ['torg', 'Harrow carbine 19 3-40/150/400\nBoat hook STR+4/18', [], ['Harrow carbine', 'Boat hook']],
  ['torg', 'Harrow carbine, damage value 19, ammo 8, range 3-40/150/400', [], ['Harrow carbine']],
  ['torg', 'Equipment: 3 frag grenades (damage value 19)', [], ['frag grenades']],
  ['torg', 'Description: She can dodge 12 blows, and hates a Pistol.\nSkills: find 11', ['find'], []],
  ['alternity', 'Equipment: 3 frag grenades', [], ['Frag grenade']],
  ['alternity', 'Movement: sprint 20, run 12, walk 4, swim 4', [], []],
  ['alternity', 'Background: He took to the rifle 3 years ago, and lost a Katana.', [], []],
])('in %s, %j gives the skills %j and the weapons %j', (system, text, skills, weapons) => {
  const { sheet } = read(system, `Quin\nDEX 9\n${text}`);
  expect([sheet.skills, sheet.weapons].map((all) => all.map(({ name }) => name))).toEqual([skills, weapons]);
});

test('no achievement points is no error', () =>
  expect(read('alternity', 'Quin\nWIL 12\nAchievement points: 0').preview).not.toMatch(TROUBLE));

test('Torg grenades with no damage value are said to lack one', () =>
  expect(read('torg', 'Quin\nDEX 9\n3 frag grenades').preview).toContain('“3 frag grenades”: it has no damage value'));

describe('a bracketed figure in a Torg block', () => {
  const BLOCK = 'Orsk\nPER 7, MIN 7, CHA 7\nCharm (12), persuasion (13), taunt (9), Test (10), trick (11)';
  const withOrsk = playedOnce(() => {
    const game = torgGame();
    paste(game, '@gm', BLOCK, { npc: true });
    game.play('press Save');
    return game;
  });

  test.each([
    ['/attack', 'taunt', 9],
    ['/attack', 'test of wills', 10],
    ['/attack', 'trick', 11],
    ['/check', 'charm', 12],
    ['/check', 'persuasion', 13],
  ])('resists %s with %s at %i', (command, skill, value) => {
    const { text } = withOrsk().play(`${command} character:Guard skill:${skill} target:Orsk dice:11`);
    expect(text).toMatch(new RegExp(`vs .*${skill} ${value}`));
  });

  test.each(['charm', 'persuasion', 'taunt', 'test of wills', 'trick'])('gives no use of %s', (skill) => {
    const { text } = withOrsk().play(`/check character:Orsk skill:${skill} difficulty:10 dice:11`);
    expect(text).toMatch(/unskilled\nCheck 7 /);
  });

  test('survives show and paste', () => {
    const game = withOrsk();
    const { sheet } = read('torg', game.play('/character show character:Orsk').text);
    expect(sheet.skills).toEqual(stored(game).Orsk.sheet.skills);
    expect(sheet.skills.map(({ value, resistsOnly }) => resistsOnly && value)).toEqual([12, 13, 9, 10, 11]);
  });
});

test.each([
  [{ research: { ranks: 2 } }, 'Knowledge-research', 15],
  [{ 'tactical-armor': { ranks: 1 } }, 'Armor Operation-tactical armor', 10],
  [{ Stealth: { ranks: 1, isBroad: true }, lurking: { ranks: 2 } }, 'Stealth-lurking', 13],
])('the builder’s %j is kept as a guess', (skills, name, score) => {
  const game = emptyGame('alternity');
  const { text } = game.send('@cy', upload('character import', JSON.stringify({ ...BUILT, skills })));
  expect(text).toMatch(new RegExp(`Guesses\n.*→ the skill ${name} ${score}`));
  expect(Object.values(game.play('@cy press Save').characters)[0].skills[name]).toBe(score);
});

test('the builder’s swim does not bring Movement', () => {
  const game = emptyGame('alternity');
  game.send('@cy', upload('character import', JSON.stringify({ ...BUILT, skills: { swim: { ranks: 1 } } })));
  const [{ skills }] = Object.values(game.play('@cy press Save').characters);
  expect([skills['Movement-swim'], skills.Movement]).toEqual([10, undefined]);
});
