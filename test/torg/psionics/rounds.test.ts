import { describe, expect, test } from 'vitest';
import { activate, activateInFight } from '#rules/torg/psionics/activate';
import { rank } from '#rules/torg/psionics/multi-action';
import { playRound } from '#rules/torg/psionics/round';
import { advance, maintain, resistRating, resistStrain } from '#rules/torg/psionics/upkeep';
import { runOnCopy } from '#rules/torg/scene';
import { checks, power, psychic, strains, world } from '#test/support/torg-rules.ts';

const using = (name, dueIn = 0) => ({ name, state: 'in-use', dueIn });
const inFight = (paid) => ({ ...world(), fight: { paid } });
const otherAction = (sheet, context) => runOnCopy(sheet, context, (run) => playRound(run, { actions: 1 }, () => {}));

test('a power with a period of an hour strains once an hour', () => {
  const started = activate(psychic({}, power('A', 5, 5, { duration: 18 })), { power: 'A' }, world([11])).sheet;
  expect([359, 360].map((rounds) => strains(advance(started, rounds, world())).length)).toEqual([0, 1]);
});

test('a round of other actions is idle if no power is active', () => {
  const rested = advance(psychic({ penalty: 2 }), 5, world()).sheet;
  expect(otherAction(rested, world()).sheet.penalty).toBe(1);
});

test('a Type gives +1 with a power that belongs to another group as well', () => {
  const sheet = psychic({ specialization: 'Telepathy' }, power('A', 5, 5, { groups: ['Psychic Senses', 'Telepathy'] }));
  expect(checks(activate(sheet, { power: 'A' }, world([11])))[0].total).toBe(14 + 1);
});

test('resisting last comes after every other action, however many there are', () => {
  expect(rank(['A'], { actions: 9, resist: 'last' }).ofResisting).toBe(12);
});

test.each([
  [1, /1 round later/],
  [2, /2 rounds later/],
])('/resist says that a strain check is %i away', (dueIn, said) => {
  expect(() => resistStrain(psychic({ active: [using('A', dueIn)] }, power('A', 5, 5)), {}, world())).toThrow(said);
});

test('strain that knocks a character out in a fight ends their concentration', () => {
  const sheet = psychic({ letGo: 'never', active: [using('A')] }, power('A', 5, 27), power('B', 5, 5));
  const result = activateInFight(sheet, { power: 'B', concentrate: 3 }, 1, inFight(false));
  expect(result.events).toContainEqual({ type: 'knocked-out' });
  expect(result.sheet.concentration).toBeUndefined();
});

describe('once a fight’s round has had its upkeep', () => {
  const straining = () => psychic({ letGo: 'harm', active: [using('A')] }, power('A', 5, 15));

  test.each([
    ['maintaining', (sheet, context) => maintain(sheet, {}, context)],
    ['a further action', otherAction],
  ])('%s brings no strain check, and so no letting go', (_, act) => {
    expect(act(straining(), inFight(true))).toMatchObject({ sheet: { time: 0, active: [using('A')] }, events: [] });
  });

  test('a one-off strain rating takes no further time', () => {
    const result = resistRating(psychic(), 5, { passive: true }, inFight(true));
    expect([strains(result).length, result.sheet.time]).toEqual([1, 0]);
  });
});
