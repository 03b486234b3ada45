import { describe, expect, onTestFinished, test } from 'vitest';
import { EFFECT_LIMIT } from '#rules/effects';
import { CONDITIONS, imposeCondition, oneRound } from '#rules/torg/conditions';
import { recount, rollBonus, withReactions } from '#rules/torg/roll';
import { armedGame, importedGame } from '#test/support/table.ts';
import { checks, DEFAULTS, psychic, world } from '#test/support/torg-rules.ts';

const effects = ({ characters }, name = 'Mara') => characters[name].effects.map((effect) => effect.name);

describe('a new condition is one record', () => {
  function gameWithRecord(record) {
    CONDITIONS.dazzled = { name: 'Dazzled', description: 'sees only spots', lasts: 'one round', ...record };
    onTestFinished(() => delete CONDITIONS.dazzled);
    return armedGame('torg');
  }

  test('that changes rolls, shows on cards, survives an export, and ends', () => {
    const { play } = gameWithRecord({ onTotals: -2, losesRollAgain: true });
    const shown = /Dazzled sees only spots/;
    expect(play('/condition character:Mara name:dazzled for:1m').text).toMatch(shown);
    expect(play('@ana /status').text).toMatch(shown);
    const rolled = play('@ana /check skill:fire combat dice:20');
    expect([checks(rolled)[0].total, rolled.text]).toEqual([12 - 2 + 7, expect.stringMatching(/− 2 Dazzled/)]);

    const copy = importedGame('copy', play('/game export').reply.file.bytes);
    expect(copy.play('#copy /status character:Mara').text).toMatch(shown);
    expect(checks(copy.play('#copy /check character:Mara skill:fire combat dice:20'))[0].total).toBe(17);
    expect(effects(copy.play('#copy /time for:5'))).toEqual(['Dazzled']);
    expect(effects(copy.play('#copy /time for:1'))).toEqual([]);
    expect(checks(copy.play('#copy /check character:Mara skill:fire combat dice:20 1'))[0].total).toBe(12 + 8);
  });

  test('that can name its own modifier, and the event that ends it', () => {
    const { play } = gameWithRecord({ onWeaponAttack: -4, label: 'glare', endsOn: ['weapon attack'] });
    expect(
      checks(play('/condition character:Mara name:Dazzled', '@ana /check skill:fire combat dice:11'))[0].total,
    ).toBe(12);
    const attack = play('@ana /attack target:Teo dice:11');
    expect([checks(attack)[0].total, attack.text, effects(attack)]).toEqual([
      8,
      expect.stringMatching(/− 4 glare/),
      [],
    ]);
  });
});

describe('a roll', () => {
  const under = (kinds, fields = {}) =>
    psychic({ possibilities: 1, effects: kinds.map((kind) => ({ name: kind, kind })), ...fields });

  test.each([
    [['unskilled'], [], [10, 20], 30],
    [['unskilled'], ['card'], [5, 10, 20], 35],
    [[], ['card'], [5, 20, 10, 1], 36],
    [['stymied'], [], [20], 20],
    [['stymied'], ['possibility'], [10, 20, 3], 33],
    [['up'], [], [5, 3], 15],
    [['up'], ['card', 'possibility'], [5, 3, 11, 12], 38],
    [['up', 'stymied'], [], [5], 5],
    [['up', 'stymied'], [], [10, 12], 22],
    [['up', 'stymied', 'unskilled'], [], [20], 20],
    [[], ['hero', 'hero'], [5, 1, 1], 25],
  ])('under %j, with %j spent, makes the faces %j a die of %i', (kinds, spent, faces, die) => {
    expect(rollBonus({ sheet: under(kinds), ...world(faces, {}, { check: spent }) }, 'check').die).toBe(die);
  });

  test('that is kept takes further Hero cards and +3 cards, but no second Possibility or card', () => {
    const spent = { check: ['possibility', 'card', 'hero', 'plus-3'] };
    const first = rollBonus({ sheet: under([]), ...world([5, 1, 1, 1], {}, spent) }, 'check');
    expect(first).toMatchObject({ die: 35, cards: 1, bonus: 13 });
    expect(withReactions({ sheet: under([]), ...world([1], {}, spent) }, first)).toMatchObject({
      die: 45,
      cards: 2,
      bonus: 18,
    });
  });

  test('that is kept with a card on it still takes a Possibility', () => {
    const first = rollBonus({ sheet: under([]), ...world([5, 11], {}, { check: ['card'] }) }, 'check');
    expect(withReactions({ sheet: under([]), ...world([12], {}, { check: ['possibility'] }) }, first).die).toBe(
      5 + 11 + 12,
    );
  });

  test('keeps its added dice and cards when another skill reads it', () => {
    const roll = rollBonus({ sheet: under([]), ...world([20, 7, 1], {}, { check: ['card', 'plus-3'] }) }, 'check');
    expect(recount({ sheet: under([]), ...world() }, roll, false)).toMatchObject({ faces: [20], die: 30, bonus: 12 });
  });

  test.each([
    [{ ord: true }, /An Ord has no Possibilities/],
    [{ possibilities: 0 }, /No Possibility is left/],
  ])('by %j takes no Possibility', (fields, reason) => {
    const run = { sheet: under([], fields), ...world([5], {}, { check: ['possibility'] }) };
    expect(() => rollBonus(run, 'check')).toThrow(reason);
  });
});

describe('how long a condition lasts', () => {
  test.each([
    [0, 'villains', 3],
    [0, 'heroes', 4],
    [1, 'villains', 4],
    [1, 'heroes', 4],
  ])('in stage %i of round 3, one round for the %s ends with round %i', (stage, side, lastRound) => {
    expect(oneRound({ stages: ['heroes', 'villains'], stage, round: 3 }, side)).toEqual({ forFight: true, lastRound });
  });

  test.each([
    [{ lastRound: 2 }, { lastRound: 1 }, [{ lastRound: 2 }]],
    [{ lastRound: 1 }, { lastRound: 2 }, [{ lastRound: 2 }]],
    [{ dueIn: 5 }, { dueIn: 1 }, [{ dueIn: 5 }]],
    [{ dueIn: 5 }, { lastRound: 1 }, [{ dueIn: 5 }, { lastRound: 1 }]],
  ])('Stymied for %j and then for %j lasts for %j', (old, round, timers) => {
    const stymied = (timer) => ({ name: 'Stymied', kind: 'stymied', ...timer });
    const sheet = psychic({ effects: [stymied(old)] });
    imposeCondition({ sheet, settings: DEFAULTS }, 'stymied', round);
    expect(sheet.effects).toEqual(timers.map(stymied));
  });

  test('on a full sheet, a round of Stymied takes the place of the GM’s Stymied', () => {
    const others = Array.from({ length: EFFECT_LIMIT - 1 }, (_, index) => ({ name: `Curse ${index}` }));
    const sheet = psychic({ effects: [...others, { name: 'Stymied', kind: 'stymied', dueIn: 5 }] });
    imposeCondition({ sheet, settings: DEFAULTS }, 'stymied', { lastRound: 1 });
    expect(sheet.effects).toEqual([...others, { name: 'Stymied', kind: 'stymied', lastRound: 1 }]);
  });

  test('two knockdowns after a character’s turn are one lost turn', () => {
    const { play } = armedGame('torg');
    play('/fight start with:Guard 1', '@ana /fight do what:other', '/damage character:Mara amount:14');
    expect(play('/damage character:Mara amount:14', '/status').text.match(/Can only defend/g)).toHaveLength(1);
  });

  test('a conflict line ends with the fight', () => {
    expect(effects(armedGame('torg').play('/fight start with:Guard 1 heroes-get:stymied', '/fight end'))).toEqual([]);
  });

  test('outside a fight, Stymied covers the target’s next round and no more', () => {
    const { play } = armedGame('torg');
    expect(effects(play('@ben /attack skill:taunt target:Mara dice:18'))).toEqual(['Stymied']);
    const next = play('@ana /attack target:Guard 1 dice:10');
    expect([checks(next)[0].roll.die, effects(next)]).toEqual([10, []]);
  });

  test('a knockout ends an aim and a dodge, but not Stymied', () => {
    const { play } = armedGame('torg');
    play('/fight start with:Guard 1 heroes-get:stymied', '@ana /fight do what:aim actions:1');
    expect(effects(play('@ana /fight do what:dodge dice:11'))).toEqual(['Stymied', 'Aiming', 'Dodging']);
    expect(effects(play('/character adjust character:Mara k:true o:true'))).toEqual(['Stymied']);
  });
});

test.each([
  ['1.0', 'Unskilled', 12, 12],
  ['1.5', 'Unskilled', 12, 8],
  ['1.5', 'Unskilled', 6, 6],
  ['1.5', 'Stymied', 12, 12],
])('in %s, %s leaves a skill of %i a total of %i, and its passive value', (edition, name, value, total) => {
  const { play } = armedGame('torg');
  play(
    `/game settings edition:${edition}`,
    `@ana /skill name:dodge value:${value}`,
    `/condition character:Mara name:${name}`,
  );
  expect(checks(play('@ana /check skill:dodge dice:11'))[0].total).toBe(total);
  expect(checks(play('@ben /attack target:Mara dice:1'))[0].difficulty).toBe(value);
});

test.each([
  ['a score', [], '/check score:10 dice:11', { total: 7 }],
  ['an activation', [], '/activate power:Probe dice:11', { total: 11 }],
  ['an attack', [], '/attack target:Teo dice:11', { total: 9 }],
  ['a defence', [], '/resist against:5 dice:15', { total: 12 }],
  ['active resistance', [], '/resist strain:5 dice:15', { resistance: 12 }],
  ['willpower', [], '/activate power:Probe concentrate:2 distraction:5 dice:11 11', { kind: 'willpower', total: 7 }],
  ['healing', ['/character adjust wounds:1'], '/recover for:1d dice:11', { kind: 'healing', total: 7 }],
  ['no passive resistance', [], '/resist strain:5 passive:true', { resistance: 13 }],
])('a condition’s modifier is on %s', (_, before, line, event) => {
  const { play } = armedGame('torg');
  const { events } = play(...['/condition name:Dizzy modifier:-3', ...before, line].map((one) => `@ana ${one}`));
  expect(events).toContainEqual(expect.objectContaining(event));
});
