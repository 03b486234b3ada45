import { describe, expect, test } from 'vitest';
import { oddsOf } from '#rules/alternity/psionics/odds';
import { alternityGame } from '#test/support/table.ts';

const close = (numbers) =>
  Object.fromEntries(Object.entries(numbers).map(([name, value]) => [name, expect.closeTo(value, 10)]));

function oddsAfter(...lines) {
  return alternityGame().play(...lines).events[0];
}

test.each([
  [0, 20, [3, 4, 7, 5, 1]],
  [1, 80, [3, 15, 28, 30, 4]],
  [-1, 80, [22, 16, 28, 10, 4]],
  [6, 8000, [1, 34, 329, 7236, 400]],
])('a score of 14 at step %i splits %i ways as %j, from Amazing down', (steps, ways, counts) => {
  const [amazing, good, ordinary, failure, critical] = counts.map((count) => count / ways);
  expect(oddsAfter(`@ana /odds power:Contact steps:${steps}`)).toMatchObject({
    ...close({ success: amazing + good + ordinary }),
    degrees: close({ amazing, good, ordinary, failure, 'critical-failure': critical }),
  });
});

test('the odds of a secret power’s next use can be asked while it runs', () =>
  expect(oddsAfter('@ana /activate power:Contact secret:true', '@ana /odds power:Contact')).toMatchObject(
    close({ success: 0.7 }),
  ));

describe('the cost', () => {
  test.each([
    [3, 0],
    [2, 0.05],
  ])('with %i points left runs into fatigue with a chance of %d', (pp, overdraft) =>
    expect(oddsAfter(`@ana /character adjust pp:${pp}`, '@ana /odds power:Contact')).toMatchObject(
      close({ expectedCost: 0.95 * 1 + 0.05 * 3, overdraft }),
    ),
  );

  test('of a doubled Heal includes a point for each point healed', () => {
    const odds = oddsAfter(
      '@ana /power alternity name:Heal rank:12',
      '@ana /character adjust pp:2 mortal:2',
      '@ana /odds power:Heal use:double',
    );
    // A score of 22 at +2 steps has a Failure, which costs 1 point, 6 times in 120. Every other result costs 3.
    expect(odds).toMatchObject(close({ expectedCost: 0.05 * 1 + 0.95 * 3, overdraft: 0.95 }));
  });
});

describe('an unclear view', () => {
  const SUGGEST = '@ana /power alternity name:Suggest rank:2';
  const ASK = '@ana /odds power:Suggest sight:perception';

  test('cuts the chance of success, and the expected cost', () => {
    const sight = 30 / 80;
    expect(oddsAfter(SUGGEST, ASK)).toMatchObject(close({ sight, success: sight * 0.7, expectedCost: sight * 1.1 }));
  });

  test('that no roll could see through is refused', () => {
    const { play, refuse } = alternityGame();
    play(SUGGEST, '/condition character:Ilse name:Blindfolded modifier:13');
    expect(refuse(ASK)).toMatch(/line of sight cannot be had/);
  });
});

describe('harm from a power that succeeds 70% of the time', () => {
  function harmOf(damage, ...lines) {
    return oddsAfter(
      '/game settings dazed:false',
      '@ben /skill name:Endurance value:10',
      `@ana /power alternity name:Hex discipline:Telepathy rank:2 type:HI damage:${damage}`,
      ...lines,
      '@ana /odds power:Hex target:Kell',
    ).harm;
  }
  /** The chance of an Amazing hit and then a failed Stamina-endurance. */
  const KNOCKOUT = 0.15 * 0.5;

  test.each([
    ['2s', { hurt: 0.7, down: KNOCKOUT, dead: 0, stun: 0.7 * 2, wounds: 0, mortal: 0, fatigue: 0 }],
    ['2f', { hurt: 0.7, down: 0, stun: 0, fatigue: 0.7 * 2 }],
    ['3d4s', { down: (0.7 * 10 + KNOCKOUT * 54) / 64, stun: 0.7 * (7.5 - 5 / 64), wounds: 0.7 / 64 }],
    ['d6m', { dead: (0.7 * 2) / 6, mortal: (0.7 * 20) / 6 }],
  ])('and deals %s is counted on tracks of 10, 10 and 5', (damage, harm) =>
    expect(harmOf(damage)).toMatchObject(close(harm)),
  );

  test('leaves out the damage that the target already has', () =>
    expect(harmOf('2s', '@ben /character adjust stun:3 wounds:2')).toMatchObject(
      close({ hurt: 0.7, stun: 0.7 * 2, wounds: 0 }),
    ));

  test('allows for armour, which never stops secondary damage', () =>
    expect(harmOf('d4w', '@ben /character alternity name:Kell armour:d4/d4/d4')).toMatchObject(
      close({ hurt: (0.7 * 3) / 4, wounds: (0.7 * 10) / 16, stun: 0.7 * 1 }),
    ));

  test('is not shown if the power deals no damage', () =>
    expect(alternityGame().play('@ana /odds power:Contact target:Kell').text).not.toContain('takes damage'));
});

test('dice that can fall in more than 50,000 ways are refused', { tags: 'slow' }, () => {
  const targetRolls = (sides) => (roll) => {
    for (const purpose of ['armour', 'damage']) roll(sides, purpose, false);
    return { own: [] };
  };
  expect(() => oddsOf(targetRolls(223))).not.toThrow(/too many ways/);
  expect(() => oddsOf(targetRolls(224))).toThrow(/too many ways to count/);
});
