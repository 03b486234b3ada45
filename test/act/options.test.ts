/** @module-tag slow */
import { describe, expect, test } from 'vitest';
import { armedGame, dump, idOf, openGame } from '#test/support/table.ts';

const POST = 'The xyzzy stirs';
/** The odds of a Torg attack are slow to work out, so a check stands in where any roll will do. */
const ROLLS = { torg: 'find', alternity: '9mm charge pistol' };
const CHECK = '@ana /check skill:find target:Teo';
const FRIENDS = { torg: 'Teo', alternity: 'Kell' };
const SYSTEMS = ['torg', 'alternity'];

const formOf = ({ reply }) => reply.messages[0].buttons.find(({ label }) => label === 'Options').form;
const answersOf = (panel) =>
  Object.fromEntries(formOf(panel).fields.flatMap(({ name, value }) => (value ? [[name, value]] : [])));
const oddsLines = ({ text }) => text.split('\n').filter((line) => line.includes('%'));
const inPublic = ({ reply }) => JSON.stringify(reply.messages.filter((one) => !one.private));

/** Ana's panel, after these picks. Unlike a terminal's `press`, it uses only the buttons of the newest panel. */
function panelOf(game, ...picks) {
  const panel = showing(game, game.play('@ana /act'));
  panel.pick(...picks);
  return panel;
}

function showing(game, now) {
  const panel = {
    now,
    press(label, values = undefined) {
      const result = game.send('@ana', { button: idOf(panel.now, label), values });
      if (result.buttons.includes('Rules')) panel.now = result;
      return result;
    },
    pick: (...labels) => labels.map((label) => panel.press(label)).at(-1),
    /** Discord sends every field, changed or not. */
    fill(changes) {
      const values = Object.fromEntries(formOf(panel.now).fields.map(({ name, value = '' }) => [name, value]));
      return panel.press('Options', { ...values, ...changes });
    },
  };
  return panel;
}

const aim = (game, system) => panelOf(game, FRIENDS[system], ROLLS[system]);
const saved = {};

/** A copy of a game whose panel has a roll aimed at Ben's character. Its buttons work in every copy. */
function aimed(system) {
  if (!saved[system]) {
    const game = armedGame(system);
    saved[system] = { now: aim(game, system).now, settings: game.save() };
  }
  const game = openGame(saved[system].settings);
  return { game, panel: showing(game, saved[system].now) };
}

describe('the form', () => {
  test.each([
    ['torg', 'Probe', 'note modifier effect concentrate set'],
    ['torg', 'Pistol', 'note modifier set'],
    ['torg', 'find', 'note modifier difficulty set'],
    ['torg', 'Maintain, with options', 'note for effect set'],
    ['torg', 'Rest, with options', 'note for set'],
    ['torg', 'Resist', 'note against strain set'],
    ['torg', 'Learn', 'teacher creation set'],
    ['alternity', 'Contact', 'note modifier set'],
    ['alternity', '9mm charge pistol', 'note modifier range set'],
    ['alternity', 'Unarmed', 'note modifier set'],
    ['alternity', 'Awareness', 'note modifier set'],
    ['alternity', 'Maintain, with options', 'note for set'],
    ['alternity', 'Rest, with options', 'note for set'],
    ['alternity', 'Resist', 'note modifier set'],
    ['alternity', 'Learn', 'set'],
  ])('in %s, for %s, has the fields %s', (system, pick, names) => {
    const { fields } = formOf(panelOf(armedGame(system), pick).now);
    expect(fields.map(({ name }) => name).join(' ')).toBe(names);
    expect(fields.length).toBeLessThanOrEqual(5);
    expect(fields.filter(({ required }) => required)).toEqual([]);
  });

  test('starts with the old answers, and emptying a field removes its option', () => {
    const { panel } = aimed('torg');
    const plain = panel.now.text;
    const answers = { note: POST, modifier: '3', set: 'unskilled:true' };
    expect(answersOf(panel.fill(answers))).toEqual(answers);
    expect(answersOf(panel.fill({ modifier: '' }))).toEqual({ note: POST, set: 'unskilled:true' });
    expect(panel.fill({ note: '  ', set: '' }).text).toBe(plain);
    expect(panel.press('Go').text).toBe(armedGame('torg').play(CHECK).text);
  });

  test('does not offer a player ask:, which only a GM may give', () => {
    expect(formOf(panelOf(armedGame('torg'), 'find').now).fields.at(-1).help).not.toMatch(/\bask\b/);
  });
});

describe('options and odds', () => {
  test.each([
    ['torg', 'Pistol', { modifier: '3' }, 'weapon:Pistol dn-modifier:3'],
    ['torg', 'find', { difficulty: '12', modifier: '-1' }, 'skill:find difficulty:12 dn-modifier:-1'],
    ['alternity', '9mm charge pistol', { modifier: '1', range: '40' }, 'weapon:9mm charge pistol steps:1 range:40'],
    ['alternity', 'Contact', { modifier: '2' }, 'power:Contact steps:2'],
  ])('in %s, %s keeps %o while the target changes, and its odds agree with /odds', (system, pick, answers, typed) => {
    const game = armedGame(system);
    const panel = panelOf(game, FRIENDS[system], pick);
    const plain = oddsLines(panel.now);
    expect(oddsLines(panel.fill({ note: POST, ...answers }))).not.toEqual(plain);
    for (const target of ['Guard 2', FRIENDS[system]]) {
      expect(answersOf(panel.pick(target))).toEqual({ note: POST, ...answers });
      const [title] = oddsLines(game.play(`@ana /odds ${typed} ${pick === 'find' ? '' : `target:${target}`}`));
      // For an NPC, the panel adds a caveat that /odds gives on a line of its own.
      expect(oddsLines(panel.now).map((line) => line.split(', ')[0])).toEqual([title]);
    }
  });

  test('a Torg power’s line is its chance of taking effect, and follows concentration and the last field', () => {
    const game = armedGame('torg');
    const [line, another] = oddsLines(panelOf(game, 'Teo', 'Probe').fill({ concentrate: '1m', set: 'use-dn:18' }));
    const { text } = game.play('@ana /odds power:Probe target:Teo concentrate:1m use-dn:18');
    expect([line, another]).toEqual([
      `${/The use succeeds (\S+)/.exec(text)[1]} for Mara’s Probe to take effect`,
      undefined,
    ]);
  });

  test('picking something else keeps the post and the target, and drops the other options', () => {
    const { panel } = aimed('torg');
    panel.fill({ note: POST, modifier: '3', set: 'unskilled:true' });
    expect(panel.pick('Mind').text).toMatch(/^Mara: Mind on Teo\n/);
    expect(answersOf(panel.now)).toEqual({ note: POST });
  });

  test('Go aims at the target that the panel’s title names, when the list and the last field have each named one', () => {
    const { panel } = aimed('alternity');
    panel.fill({ set: 'target:Guard 1' });
    const [, named] = / on (.+)/.exec(panel.pick('Guard 2').text);
    expect(panel.press('Go').text.split('\n')[0]).toContain(named);
  });

  test('On my turn keeps the options and the post', () => {
    const [tapping, typing] = [armedGame('torg'), armedGame('torg')];
    for (const game of [tapping, typing]) game.play('/fight start with:Guards first:villains');
    const panel = aim(tapping, 'torg');
    expect(panel.fill({ note: POST, modifier: '-7', set: 'unskilled' }).buttons).not.toContain('Go');
    expect(panel.press('On my turn').ok).toBe(true);
    typing.attempt(`${CHECK} turn:true dn-modifier:-7 unskilled:true note:${POST}`);
    typing.play('@ana press On my turn');
    const { text } = tapping.play('/fight next');
    expect(text).toContain(POST);
    expect(text).toBe(typing.play('/fight next').text);
  });
});

describe('what people type', () => {
  test.each([
    [{ modifier: '+3' }, 'dn-modifier:3'],
    [{ modifier: '−3' }, 'dn-modifier:-3'],
    [{ set: 'Secret' }, 'secret:true'],
    [{ set: 'secret, unskilled' }, 'secret:true unskilled:true'],
    [{ set: 'Unskilled: Yes, DIFFICULTY = 9,\ndice: 7' }, 'unskilled:true difficulty:9 dice:7'],
    [{ set: 'DN modifier: +2' }, 'dn-modifier:2'],
    [{ set: 'unskilled:yes, secret' }, 'unskilled:true secret:true'],
    [{ set: 'difficulty:9,' }, 'difficulty:9'],
  ])('%j means %s', (answers, typed) => {
    const { panel } = aimed('torg');
    expect(panel.fill(answers).text).not.toContain('⚠');
    expect(panel.press('Go').text).toBe(armedGame('torg').play(`${CHECK} ${typed}`).text);
  });

  test.each([
    ['torg', { modifier: 'hard' }, /Modifier.*whole number.*hard/],
    ['torg', { modifier: '51' }, /-50 to 50/],
    ['torg', { set: 'secrte' }, /cannot read “secrte”/],
    ['torg', { set: 'steps:2' }, /cannot read “steps”/],
    ['torg', { set: 'secret:true secret:false' }, /twice/],
    ['torg', { set: 'unskilled:maybe' }, /true or false/],
    ['alternity', { range: 'far' }, /Range.*far/],
    ['alternity', { range: '500' }, /60 m/],
  ])('in %s, %j changes nothing, loses no post, and can be put right', (system, slip, reason) => {
    const { game, panel } = aimed(system);
    const before = dump(game.table);
    const wrong = panel.fill({ note: POST, ...slip });
    expect(wrong.text.split('\n').find((line) => line.startsWith('⚠'))).toMatch(reason);
    expect([wrong.private, wrong.buttons.includes('Go')]).toEqual([true, false]);
    expect(answersOf(wrong)).toEqual({ note: POST, ...slip });
    expect(dump(game.table)).toEqual(before);
    panel.fill({ [Object.keys(slip)[0]]: '' });
    expect(inPublic(panel.press('Go'))).toContain(POST);
  });

  test.each([
    ['options', 'secret:true dn-modifier:9 target:Guard 1 **now** @everyone'],
    ['a number', '007'],
    ['1,500 characters', 'Long ago. '.repeat(150).replace(/ $/, '!')],
  ])('a post that looks like %s stays text', (_, note) => {
    const { panel } = aimed('torg');
    expect(answersOf(panel.fill({ note }))).toEqual({ note });
    const typed = armedGame('torg').send('@ana', { command: 'check', options: { skill: 'find', target: 'Teo', note } });
    const { text } = panel.press('Go');
    expect(text).toContain(note);
    expect(text).toBe(typed.text);
  });
});

describe.each(SYSTEMS)('in %s, the last field lets a player do no more than they could type', (system) => {
  test('it does not take character:', () => {
    const { text, buttons } = aimed(system).panel.fill({ set: 'character:Guard 1' });
    expect(text).toMatch(/⚠.*cannot read “character”/);
    expect(buttons).not.toContain('Go');
  });

  /** Either the panel or Go may refuse. Returns the reason. */
  const refusal = (game, panel, set) => {
    const before = dump(game.table);
    const filled = panel.fill({ set });
    const last = filled.buttons.includes('Go') ? panel.press('Go') : filled;
    expect([last.private, dump(game.table)]).toEqual([true, before]);
    return last.text;
  };

  test('ask: is refused', () => {
    const game = armedGame(system);
    expect(refusal(game, panelOf(game, 'Strength'), `ask:${FRIENDS[system]}`)).toMatch(/Only a GM|cannot read “ask”/);
  });

  test('dice: is refused where typed dice are off', () => {
    const { game, panel } = aimed(system);
    game.play('/game settings typed-dice:false');
    expect(refusal(game, panel, 'dice:19')).toMatch(/Only the GM may type dice/);
  });

  test('a hidden NPC is no more of a target than a name that nobody has', () => {
    const [told, untold] = ['Lurker', 'Skulker'].map((name) => {
      const game = armedGame(system);
      game.play(`/character ${system} name:${name} hidden:true`);
      const panel = aim(game, system);
      expect(panel.now.buttons).not.toContain(name);
      return refusal(game, panel, 'target:Lurker');
    });
    expect(told).toContain('⚠');
    expect(told).toBe(untold);
  });
});

describe('a secret post reaches no public card', () => {
  test.each(SYSTEMS)('in %s, on Go', (system) => {
    const { game, panel } = aimed(system);
    const results = [panel.fill({ note: POST, set: 'secret' }), panel.pick('Guard 1'), panel.press('Go')];
    expect(results.map(inPublic).join()).not.toContain(POST);
    expect(game.play('@ben /recap').text + game.play('@ben /log entry:16').text).not.toContain(POST);
    expect(game.play('/log entry:16').text).toContain(POST);
  });

  test('when it is kept for the turn', () => {
    const game = armedGame('torg');
    game.play('/fight start with:Guards first:villains');
    const panel = aim(game, 'torg');
    panel.fill({ note: POST, set: 'secret' });
    const results = [panel.press('On my turn'), game.play('/fight next')];
    expect(results.map(inPublic).join()).not.toContain(POST);
    expect(game.play('/log entry:18').text).toContain(POST);
  });

  test('when the GM is asked to approve the time that it takes', () => {
    const game = armedGame('torg');
    game.play('/game settings pace:gm');
    const panel = panelOf(game, 'Rest, with options');
    panel.fill({ note: POST, for: '1h', set: 'secret' });
    const results = [panel.press('Go'), game.play('press Approve')];
    expect(results.map(inPublic).join()).not.toContain(POST);
    expect(results[1].text).toContain(POST);
  });

  test('when the player then picks another weapon', () => {
    const { panel } = aimed('alternity');
    panel.fill({ note: POST, set: 'secret' });
    panel.pick('Unarmed');
    expect(inPublic(panel.press('Go'))).not.toContain(POST);
  });
});

describe('an old panel', () => {
  test('keeps its own options, and its Go works once', () => {
    const { game, panel } = aimed('torg');
    const go = { button: idOf(panel.fill({ note: POST, modifier: '3' }), 'Go') };
    panel.fill({ note: 'Second thoughts', modifier: '-3' });
    const typed = armedGame('torg').play(`${CHECK} dn-modifier:3 note:${POST}`);
    expect(game.send('@ana', go).text).toBe(typed.text);
    expect(game.send('@ana', go)).toMatchObject({ ok: false, text: expect.stringMatching(/already been pressed/) });
  });

  test.each([
    ['short', 'Hm'],
    ['too long to fit in a button’s id', POST.repeat(20)],
  ])('is of no use to anyone else, with a post that is %s', (_, note) => {
    const game = armedGame('torg');
    const filled = panelOf(game, 'find').fill({ note });
    for (const user of ['@ben', '@gm'])
      for (const label of ['Go', 'Options', 'Probe'])
        expect(game.send(user, { button: idOf(filled, label) }).text).toMatch(/^That button is someone else’s/);
  });

  test('does nothing for a character who has been handed over', () => {
    const { game, panel } = aimed('torg');
    panel.fill({ note: POST });
    game.play('/character transfer character:Mara user:@ben');
    const before = dump(game.table);
    const results = [panel.press('Go'), panel.fill({ modifier: '1' }), panel.pick('Mind')];
    expect(results.map(({ ok }) => ok)).toEqual([false, false, false]);
    expect(dump(game.table)).toEqual(before);
  });

  test('does not name a target who has since been hidden, nor attack them', () => {
    const game = armedGame('alternity');
    const panel = panelOf(game, 'Unarmed', 'Guard 2');
    game.play('/character alternity name:Guard 2 hidden:true');
    expect(panel.press('Go').ok).toBe(false);
    const { text, buttons } = panel.fill({ modifier: '1' });
    expect(text).toContain('Pick a target.');
    expect(text + buttons).not.toContain('Guard 2');
  });

  test('does not spend a later turn', () => {
    const game = armedGame('torg');
    game.play('/fight start with:Guards');
    const panel = aim(game, 'torg');
    game.play('/fight next', '/fight next', '/fight next');
    const before = dump(game.table);
    expect(panel.press('Go').ok).toBe(false);
    expect(dump(game.table)).toEqual(before);
  });
});
