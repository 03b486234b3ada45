import { describe, expect, test } from 'vitest';
import { anyLevel } from '#commands/torg/odds';
import { bonusOdds, harmOdds } from '#rules/torg/bonus-odds';
import { describeHit } from '#rules/torg/hit';
import { activate } from '#rules/torg/psionics/activate';
import { asCatalogued, filledFrom, hasBlanks } from '#rules/torg/psionics/catalogue';
import { forecast, oddsOf, prospectsAfter, resistanceOdds } from '#rules/torg/psionics/odds';
import { advance } from '#rules/torg/psionics/upkeep';
import { rollBonus } from '#rules/torg/roll';
import { DEFAULTS, power, psychic } from '#test/support/torg-rules.ts';

describe('missing numbers', () => {
  test.each([
    [{}, false],
    [{ difficulty: undefined }, true],
    [{ damage: 'mental' }, true],
    [{ damage: 'mental', effect: 0 }, false],
  ])('a power with %j has blanks: %s', (fields, has) => expect(hasBlanks(power('A', 5, 5, fields))).toBe(has));

  test('are filled without changing the power’s name, damage, groups or duration', () => {
    const source = {
      name: 'B',
      listed: 'b',
      damage: 'mental',
      stun: true,
      groups: ['Kinesis'],
      instant: true,
      effect: 9,
    };
    const own = { name: 'A', groups: ['Telepathy'], duration: 9, effect: 0 };
    expect(filledFrom(own, source)).toEqual(own);
    expect(filledFrom({ name: 'A', groups: [] }, source)).toEqual({
      name: 'A',
      groups: ['Kinesis'],
      instant: true,
      effect: 9,
    });
  });

  test.each([
    [{ groups: ['Kinesis'] }, 7],
    [{ groups: ['Telepathy'] }, undefined],
    [power('Levitation', 5, 5), undefined],
  ])('a Levitation of %j takes the catalogue’s effect: %s', (fields, effect) => {
    const catalogue = () => [{ name: 'Levitation', groups: ['Kinesis'], effect: 7 }];
    expect(asCatalogued({ name: 'Levitation', ...fields }, catalogue).effect).toBe(effect);
  });
});

// An Ord's die is easy to count: each face has a chance of 1 in 20, and only a 10 rolls again.
describe('the odds of an Ord', () => {
  const ord = (fields = {}) => psychic({ ord: true, ...fields }, power('A', 20, 1), power('B', 12, 30));
  const passTime = (sheet, rounds, dice) => advance(sheet, rounds, { dice, settings: DEFAULTS });
  const odds = (sheet, attempt) => {
    const play = (now, modifier, dice) =>
      activate(now, { power: 'A', use: attempt.use, modifier }, { dice, settings: DEFAULTS }).events;
    return oddsOf(sheet, { power: 'A', ...attempt }, DEFAULTS, play, passTime);
  };
  /** The chance of a die of at least `die`, from 11 to 20. */
  const atLeast = (die) => (21 - die) / 20 + (31 - die) / 400;

  test('give the levels of the activation, or of the use if there is one', () => {
    const alone = odds(ord({ manipulation: 20 }), {});
    expect(alone.success).toBeCloseTo(atLeast(13), 12);
    expect(alone.levels.Average).toBeCloseTo(atLeast(13) - atLeast(16), 12);
    expect(anyLevel(odds(ord({ manipulation: 20 }), { use: { label: 'DN', value: 25 } }))).toBeCloseTo(atLeast(18), 12);
  });

  test('give no level to a tie, which fails', () => {
    expect(odds(ord({ manipulation: 20 }), {}).levels).toEqual({
      Minimal: 0,
      Average: expect.closeTo(atLeast(13) - atLeast(16), 12),
      Good: expect.closeTo(atLeast(16) - atLeast(20), 12),
      Superior: expect.closeTo(atLeast(20), 3),
      Spectacular: expect.closeTo(0, 3),
    });
  });

  test('count an activation as a success even if the use then fails', () => {
    expect(odds(ord({ manipulation: 20 }), { use: { label: 'DN', value: 25 } }).success).toBeCloseTo(atLeast(13), 12);
  });

  test.each([
    [undefined, 10 / 20],
    [10, atLeast(11)],
  ])('with willpower %s weigh the chance of keeping a discount', (willpower, focus) => {
    const { success } = odds(ord({ willpower }), { concentrate: 6, distraction: 10 });
    expect(success).toBeCloseTo(focus * atLeast(16) + (1 - focus) * atLeast(20), 12);
  });

  test('are nil if strain knocks the character out first, but not if it comes in the last round', () => {
    const strained = (dueIn) => ord({ letGo: 'never', active: [{ name: 'B', state: 'in-use', dueIn }] });
    expect([0, 1].map((dueIn) => odds(strained(dueIn), { concentrate: 2 }).success > 0)).toEqual([false, true]);
  });

  test.each([
    [1, 1],
    [6, 1],
    [7, 2],
  ])('of keeping a power ready for %i rounds are those of %i checks', (rounds, count) => {
    const holding = ord({ manipulation: 12, active: [{ name: 'B', state: 'held', dueIn: 0 }] });
    const prospects = prospectsAfter(holding, rounds, DEFAULTS, passTime);
    const chanceOf = (powers) => prospects.find(({ sheet }) => sheet.active.length === powers).chance;
    expect(chanceOf(1)).toBeCloseTo(atLeast(13) ** count, 12);
    expect(chanceOf(0)).toBeCloseTo(1 - atLeast(13) ** count, 12);
  });

  test('of keeping a power ready count every check after a helpful condition wears off', () => {
    const effects = [{ name: 'Calm', modifier: 20, dueIn: 3 }];
    const holding = ord({ manipulation: 12, effects, active: [{ name: 'B', state: 'held', dueIn: 5 }] });
    const kept = prospectsAfter(holding, 12, DEFAULTS, passTime).find(({ sheet }) => sheet.active.length === 1);
    expect(kept.chance).toBeCloseTo(atLeast(13) ** 2, 12);
  });

  test('are refused if held powers could lapse in too many ways', () => {
    const powers = Array.from({ length: 30 }, (_, index) => power(`Power ${index}`, index, 1));
    const active = powers.map(({ name }, index) => ({ name, state: 'held', dueIn: index % 6 }));
    const holding = psychic({ ord: true, manipulation: 30, active }, ...powers);
    expect(() => prospectsAfter(holding, 360, DEFAULTS, passTime)).toThrow(/too many ways/);
  });

  test('compare active resistance with passive, in the declared place', () => {
    expect(resistanceOdds(ord(), { power: 'B', resist: 'last' })).toEqual({
      passivePoints: 17,
      better: expect.closeTo(atLeast(18), 12),
      worse: expect.closeTo(1 - atLeast(17), 12),
    });
    expect(resistanceOdds(ord(), { power: 'B', hold: true })).toBeUndefined();
    expect(resistanceOdds(ord({ resistance: undefined }), { power: 'B' })).toBeUndefined();
  });
});

test('the odds of a blow add up each kind of harm', () => {
  const hurt = (shock, wounds) => psychic({ damage: { shock, wounds } });
  const fate = (after, shock, chance) => ({
    chance,
    before: hurt(2, 1),
    after,
    events: [{ type: 'check' }, { type: 'damage', hit: { shock } }],
  });
  const harm = harmOdds([fate(hurt(2, 1), 0, 1 / 2), fate(hurt(6, 2), 4, 1 / 4), fate(hurt(10, 1), 8, 1 / 8)]);
  expect(harm).toEqual({ hurt: 3 / 8, wounded: 1 / 4, down: 1 / 8, expectedShock: 2 });
});

test('the possible bonuses run from the lowest up, even where only a 10 or a 20 keeps an Up', () => {
  const sheet = psychic({ effects: ['up', 'stymied'].map((kind) => ({ name: kind, kind })) });
  const bonuses = bonusOdds(sheet).map(({ dice }) => rollBonus({ sheet, dice: dice() }, 'check').bonus);
  expect(bonuses.slice(0, 15)).toEqual([-12, -10, -8, -5, -2, -1, 0, 1, 2, 3, 4, 5, 6, 7, 8]);
});

test.each([
  [2, ['1 shock', 'O, 1 shock']],
  [9, ['1 shock', 'O, 1 shock', 'K, 2 shock']],
])('a forecast of %i rounds at a point more than resistance gives the hits %j', (rounds, hits) => {
  const periods = forecast(psychic({}, power('A', 5, 14)), { power: 'A' }, rounds, DEFAULTS);
  expect(periods.map(({ hit }) => describeHit(hit))).toEqual(hits);
});
