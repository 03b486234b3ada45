import fc from 'fast-check';
import { expect, test } from 'vitest';
import { activate as attemptSkill } from '#rules/alternity/psionics/activate';
import { oddsOf as alternityOdds } from '#rules/alternity/psionics/odds';
import { strengthOf } from '#rules/alternity/steps';
import { activate } from '#rules/torg/psionics/activate';
import { forecast, resistanceOdds, oddsOf as weigh } from '#rules/torg/psionics/odds';
import { advance } from '#rules/torg/psionics/upkeep';
import { mindwalker, skill } from '#test/support/alternity-rules.ts';
import { enumerate } from '#test/support/dice.ts';
import { checks, DEFAULTS, power, psychic } from '#test/support/torg-rules.ts';

function oddsOf(sheet, attempt, settings) {
  const lastRound = { ...attempt, concentrate: undefined, distraction: undefined };
  return weigh(
    sheet,
    attempt,
    settings,
    (now, modifier, dice) => activate(now, { ...lastRound, modifier }, { dice, settings }).events,
    (now, rounds, dice) => advance(now, rounds, { dice, settings }),
  );
}

const maybe = (arbitrary) => fc.option(arbitrary, { nil: undefined });
const between = (min, max) => fc.integer({ min, max });

test('Torg odds agree with enumerating the dice of the real roll', () => {
  const cases = fc.record({
    manipulation: between(8, 20),
    ord: fc.boolean(),
    ties: fc.constantFrom('fail', 'succeed'),
    heldDue: maybe(between(0, 5)),
    concentrate: maybe(between(2, 6)),
    distraction: maybe(between(5, 15)),
    use: maybe(between(8, 22)),
    resist: maybe(fc.constantFrom('first', 'last')),
  });
  fc.assert(
    fc.property(cases, ({ manipulation, ord, ties, heldDue, concentrate, distraction, use, resist }) => {
      const active = heldDue === undefined ? [] : [{ name: 'Held', state: 'held', dueIn: heldDue }];
      const sheet = psychic({ manipulation, ord, active }, power('Held', 12, 1), power('A', 14, 12));
      const attempt = {
        power: 'A',
        concentrate,
        distraction: concentrate && !active.length ? distraction : undefined,
        resist,
        use: use && { label: 'DN', value: use },
      };
      const settings = { ...DEFAULTS, ties };
      const counted = { success: 0, Good: 0 };
      const visit = (result, chance) => {
        const made = checks(result);
        if (made.find(({ kind }) => kind === 'activation').success) counted.success += chance;
        if (made.find(({ kind }) => kind === (use ? 'use' : 'activation'))?.level === 'Good') counted.Good += chance;
      };
      const unexplored = enumerate(({ dice }) => activate(sheet, attempt, { dice, settings }), visit, 2e-7);
      const odds = oddsOf(sheet, attempt, settings);
      expect(unexplored).toBeLessThan(0.005);
      for (const gap of [odds.success - counted.success, odds.levels.Good - counted.Good]) {
        expect(gap).toBeGreaterThan(-1e-9);
        expect(gap).toBeLessThan(unexplored + 1e-9);
      }
    }),
    { seed: 1, numRuns: 12 },
  );
});

test('Torg odds are exact where the die must roll again', () => {
  // A bonus of +8 takes a die of 21: any 20, or a 10 followed by 11 or more, or by another 10.
  expect(oddsOf(psychic({}, power('A', 21, 1)), { power: 'A' }, DEFAULTS).success).toBeCloseTo(1 / 20 + 11 / 400, 14);
});

test('an hour of concentration beside three held powers is still counted', () => {
  const active = ['B', 'C', 'D'].map((name, dueIn) => ({ name, state: 'held', dueIn }));
  const sheet = psychic(
    { manipulation: 24, active },
    ...['A', 'B', 'C', 'D'].map((name) => power(name, name === 'A' ? 50 : 11, 1)),
  );
  const alone = oddsOf({ ...sheet, active: [] }, { power: 'A', concentrate: 360 }, DEFAULTS).success;
  expect(oddsOf(sheet, { power: 'A', concentrate: 360 }, DEFAULTS).success).toBeLessThan(alone);
});

test('active resistance at +2 beats passive 28.75% of the time', () => {
  expect(resistanceOdds(psychic({}, power('A', 5, 25)), { power: 'A' }).better).toBeCloseTo(0.2875, 12);
});

test('the forecast shows where strain starts to hurt and where it knocks out', () => {
  const periods = forecast(psychic({}, power('A', 50, 12, { duration: 8 })), { power: 'A' }, 1000, DEFAULTS);
  expect(periods.map(({ after, points, knockout }) => [after, points, knockout])).toEqual([
    [0, 0, false],
    [4, 0, false],
    [8, 1, false],
    [12, 2, false],
    [16, 3, true],
  ]);
});

test('Alternity odds agree with enumerating the dice of the real roll', () => {
  const cases = fc.record({
    personality: between(4, 16),
    rank: between(0, 6),
    steps: between(-6, 4),
    pp: between(1, 3),
    sight: maybe(fc.constant('perception')),
  });
  fc.assert(
    fc.property(cases, ({ personality, rank, steps, pp, sight }) => {
      const sheet = mindwalker({ personality, pp, perception: 1 });
      const attempt = { power: skill('Suggest', rank), steps, sight };
      const counted = { success: 0, expectedCost: 0, overdraft: 0, good: 0 };
      const visit = ({ check, sheet: after }, chance) => {
        const strength = strengthOf(check?.degree ?? 'failure');
        counted.success += chance * Number(strength > 0);
        counted.good += chance * Number(strength === 2);
        counted.expectedCost += chance * (pp - after.pp + after.fatigue);
        counted.overdraft += chance * Number(after.fatigue > 0);
      };
      enumerate((context) => attemptSkill(sheet, attempt, context), visit, 0);
      const odds = alternityOdds((roll) => ({
        own: attemptSkill(sheet, attempt, {
          dice: { roll: (sides, purpose) => roll(sides, purpose, true) },
          edition: '1998',
        }).events,
      }));
      for (const [name, value] of Object.entries(counted))
        expect(odds[name] ?? odds.degrees[name]).toBeCloseTo(value, 10);
    }),
    { seed: 1, numRuns: 30 },
  );
});
