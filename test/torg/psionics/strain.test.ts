import { describe, expect, test } from 'vitest';
import { afterHit } from '#rules/torg/character/damage';
import { usualRest } from '#rules/torg/character/recovery';
import { defend } from '#rules/torg/combat/defend';
import { asStun, buyOff, readTable } from '#rules/torg/hit';
import { activate } from '#rules/torg/psionics/activate';
import { rank } from '#rules/torg/psionics/multi-action';
import { warningFor } from '#rules/torg/psionics/odds';
import { advance, maintain, recover, resistRating, resistStrain } from '#rules/torg/psionics/upkeep';
import { runOnCopy } from '#rules/torg/scene';
import { isUnconscious } from '#rules/torg/sheet';
import { adjust } from '#rules/torg/sheet-edits';
import { checks, DEFAULTS, power, psychic, strains, world } from '#test/support/torg-rules.ts';

const UNHURT = { shock: 0, k: false, o: false, wounds: 0 };
const using = (sheet, ...names) =>
  names.reduce((now, name) => activate(now, { power: name }, world([19])).sheet, sheet);

describe('the source’s examples', () => {
  test('an interrogation reaches -5 in six periods, and resumes at -3 after two minutes', () => {
    const ready = activate(
      psychic({}, power('Empathy', 12, 10, { duration: 8 })),
      { power: 'Empathy', hold: true },
      world([15]),
    );
    const waiting = maintain(ready.sheet, { rounds: 6 }, world([14]));
    expect(strains(waiting)).toEqual([]);
    const questioning = maintain(waiting.sheet, { action: 'use', rounds: 24 }, world());
    expect(strains(questioning).map(({ resistance }) => resistance)).toEqual([13, 12, 11, 10, 9, 8]);
    const resumed = activate(recover(questioning.sheet, 12, world()).sheet, { power: 'Empathy' }, world([15]));
    expect(strains(resumed)).toMatchObject([{ resistance: 10 }]);
  });

  test('active resistance turns 11 points into 4, and puts the activation at DN+4', () => {
    const sheet = psychic({ resistance: 14 }, power('Storm', 15, 25));
    expect(strains(resistRating(sheet, 25, { passive: true }, world()))).toMatchObject([
      { rating: 25, resistance: 14, points: 11 },
    ]);
    expect(activate(sheet, { power: 'Storm', resist: 'first' }, world([20, 6])).events).toMatchObject([
      { difficulty: 19 },
      { rating: 27, resistance: 23, points: 4 },
      { hit: { shock: 2 } },
    ]);
  });

  test('Thought Scan beside Remote Viewing is DN+2, with ratings at +2 and +4', () => {
    const viewing = using(
      psychic({ resistance: 25 }, power('Remote Viewing', 10, 10), power('Thought Scan', 12, 13)),
      'Remote Viewing',
    );
    const readied = activate(viewing, { power: 'Thought Scan', hold: true }, world([19]));
    expect(readied.events).toMatchObject([{ difficulty: 14 }, { rating: 14 }]);
    const scanned = activate(readied.sheet, { power: 'Thought Scan', use: { label: 'DN', value: 8 } }, world([11]));
    expect(scanned.events).toMatchObject([{ kind: 'use', difficulty: 10 }, { rating: 13 + 2 + 1 }]);
  });

  test('modified ratings of 12, 18 and 17 are checked as 20', () => {
    const sheet = using(
      psychic({ resistance: 30 }, power('A', 5, 6), power('B', 5, 16), power('C', 5, 13)),
      'A',
      'B',
      'C',
    );
    expect(strains(advance(sheet, 1, world()))).toMatchObject([{ rating: 20 }]);
  });
});

describe('several actions', () => {
  test('the modifier grows with rank, and a lone action has none', () => {
    const names = [...'abcdefghijkl'];
    expect(names.map(rank(names, {}).onDifficulty)).toEqual([2, 4, 6, 6, 8, 8, 10, 10, 10, 10, 12, 12]);
    expect([rank(['a'], {}).onDifficulty('a'), rank(['a'], { actions: 1 }).onDifficulty('a')]).toEqual([0, 2]);
  });

  test('resisting last leaves the power first, and takes the last rank itself', () => {
    const result = activate(psychic({}, power('A', 10, 10)), { power: 'A', resist: 'last', actions: 1 }, world([15]));
    expect(result.events).toMatchObject([
      { difficulty: 12 },
      { rating: 10 + 2 + 6, resistance: 15 },
      { type: 'damage' },
    ]);
  });

  test('a power that fails keeps its rank for the round', () => {
    const sheet = using(psychic({ resistance: 25 }, power('A', 5, 10), power('B', 30, 1)), 'A');
    expect(strains(activate(sheet, { power: 'B' }, world([2])))).toMatchObject([{ rating: 14 }]);
  });

  test('one strain check covers powers in mid-period too', () => {
    const sheet = using(
      psychic({ resistance: 30 }, power('Slow', 5, 15, { duration: 18 }), power('Fast', 5, 3)),
      'Slow',
      'Fast',
    );
    expect(strains(advance(sheet, 2, world())).map(({ rating }) => rating)).toEqual([18, 18]);
  });

  test('one die serves every check in its round', () => {
    const held = activate(
      psychic({}, power('A', 12, 1), power('B', 10, 1)),
      { power: 'A', hold: true },
      world([19]),
    ).sheet;
    const result = activate(advance(held, 5, world()).sheet, { power: 'B' }, world([15]));
    expect(checks(result)).toMatchObject([
      { total: 16, difficulty: 12 },
      { kind: 'keep-ready', total: 16, difficulty: 16, success: false },
    ]);
  });
});

describe('resisting', () => {
  test('the bonus is at least +1', () => {
    expect(strains(resistRating(psychic(), 12, {}, world([1])))).toMatchObject([{ rating: 14, resistance: 14 }]);
  });

  test('without the skill a character is passive on Mind, and cannot declare otherwise', () => {
    const sheet = psychic({ resistance: undefined }, power('A', 5, 5));
    expect(resistRating(sheet, 9, {}, world()).events).toMatchObject([
      { type: 'unskilled' },
      { rating: 9, resistance: 10 },
    ]);
    expect(() => activate(sheet, { power: 'A', resist: 'first' }, world())).toThrow(
      /needs the psionic resistance skill/,
    );
  });

  test('/resist is refused where no check falls, and says when one does', () => {
    expect(() => resistStrain(using(psychic({}, power('A', 5, 5, { duration: 8 })), 'A'), {}, world())).toThrow(
      /3 rounds later.*for:3/,
    );
  });

  test('a defence ignores the penalty, spends no time and loses a tie', () => {
    const result = runOnCopy(psychic({ penalty: 4 }), world([15]), (run) => defend(run, { total: 15 }));
    expect(result).toMatchObject({
      sheet: { time: 0 },
      events: [{ kind: 'defence', total: 15, difficulty: 15, success: false }],
    });
  });

  test('with damage, what gets through a defence is stun', () => {
    const attack = { total: 16, passive: true, damage: true };
    expect(runOnCopy(psychic(), world(), (run) => defend(run, attack)).sheet.damage).toMatchObject({
      k: true,
      shock: 2,
    });
  });
});

describe('standing orders', () => {
  const after = (letGo) => maintain(using(psychic({}, power('A', 5, 13)), 'A'), { rounds: 8, letGo }, world());

  test.each([
    ['harm', []],
    ['knockout', [1, 2]],
    ['never', [1, 2, 3]],
  ])('%s makes checks of %j points, and the span still passes', (letGo, points) => {
    const result = after(letGo);
    expect(strains(result).map((strain) => strain.points)).toEqual(points);
    expect(result.sheet).toMatchObject({ time: 90, active: [] });
    expect(result.events.some(({ type }) => type === 'knocked-out')).toBe(letGo === 'never');
  });

  test('an activation is warned of a wound, unless the order is never or resistance is declared', () => {
    const sheet = psychic({}, power('A', 5, 26));
    expect(warningFor(sheet, { power: 'A' }, DEFAULTS)).toMatchObject({ danger: 'wound', strain: { points: 13 } });
    expect(warningFor({ ...sheet, letGo: 'never' }, { power: 'A' }, DEFAULTS)).toBeUndefined();
    expect(warningFor(sheet, { power: 'A', resist: 'first' }, DEFAULTS)).toBeUndefined();
  });
});

describe('damage', () => {
  test.each([
    [3, false, '1.0', { wounds: 0, marks: 'K', shock: 2 }],
    [3, false, '1.5', { wounds: 0, marks: 'K', shock: 1 }],
    [6, true, '1.0', { knockdown: true, marks: 'K/O', shock: 4 }],
    [8, true, '1.5', { wounds: 1, marks: 'KO', shock: 4 }],
    [16, false, '1.0', { wounds: 3, shock: 5 }],
    [19, false, '1.0', { wounds: 5, shock: 5 }],
    [19, true, '1.5', { wounds: 6, shock: 10 }],
  ])('%i points, Ord %s, edition %s', (points, ord, edition, hit) =>
    expect(readTable(points, ord, edition)).toMatchObject(hit),
  );

  test('stun deals a wound fewer, and a lone wound is a knockdown', () => {
    expect(asStun(readTable(9, false, '1.0'))).toMatchObject({ wounds: 0, knockdown: true });
    expect(asStun(readTable(13, false, '1.0'))).toMatchObject({ wounds: 1, knockdown: false });
  });

  test.each([
    ['K', true, { k: true, o: false, shock: 3 }],
    ['K/O', false, { k: true, o: false, shock: 1 }],
    ['K/O', true, { k: true, o: true, shock: 1 }],
    ['KO', true, { k: true, o: true, shock: 1 }],
  ])('%s on a character whose K is %s', (marks, k, damage) => {
    expect(afterHit({ ...UNHURT, k }, { wounds: 0, marks, shock: 1 })).toMatchObject(damage);
  });

  test.each([{ k: true, o: true }, { shock: 10 }, { wounds: 4 }])(
    '%j is unconsciousness, which ends every power',
    (damage) => {
      const { sheet } = adjust(using(psychic({}, power('A', 5, 1)), 'A'), damage);
      expect(sheet.active).toEqual([]);
      expect(() => activate(sheet, { power: 'A' }, world())).toThrow(/unconscious/);
    },
  );

  test('a Possibility buys off wounds, then the knockout, then shock', () => {
    const left = (hit) => buyOff(hit, ['buy-off'], ({ marks }) => marks === 'KO');
    expect(left({ wounds: 2, marks: 'KO', shock: 5 })).toMatchObject({
      wounds: 0,
      marks: undefined,
      shock: 5,
    });
    expect(left({ wounds: 1, marks: 'O', shock: 4 })).toMatchObject({ wounds: 0, marks: 'O', shock: 0 });
  });
});

describe('recovery', () => {
  const worn = (damage, penalty = 0) => adjust(psychic({}, power('A', 5, 1)), { ...damage, penalty }).sheet;

  test('each whole idle minute removes a penalty, a shock and the O, and thirty remove the K', () => {
    const sheet = worn({ shock: 4, k: true, o: true }, 3);
    expect(isUnconscious(recover(sheet, 5, world()).sheet)).toBe(true);
    expect(recover(sheet, 17, world())).toMatchObject({
      sheet: { penalty: 1, damage: { shock: 2, k: true, o: false } },
      events: [{ type: 'woke' }],
    });
    expect([179, 180].map((rounds) => recover(sheet, rounds, world()).sheet.damage.k)).toEqual([true, false]);
    expect(usualRest(sheet)).toBe(24);
  });

  test('idle time counts only while unbroken', () => {
    const interrupted = activate(recover(worn({}, 2), 5, world()).sheet, { power: 'A', hold: true }, world([19])).sheet;
    expect(recover(interrupted, 5, world()).sheet.penalty).toBe(2);
  });

  test('new damage restarts mending, but not the penalty’s minute', () => {
    const hit = adjust(recover(worn({ shock: 1 }, 2), 5, world()).sheet, { shock: 2 }).sheet;
    expect(recover(hit, 1, world()).sheet).toMatchObject({ penalty: 1, damage: { shock: 2 } });
  });

  test('each idle day a Mind check heals a wound level', () => {
    const result = recover(worn({ wounds: 3 }), 9 * 8640, world([18, 14, 15, 11], { injuries: 'noted' }));
    expect(checks(result).map(({ difficulty, success }) => [difficulty, success])).toEqual([
      [15, true],
      [12, false],
      [12, true],
      [8, true],
    ]);
    expect(result.sheet.damage.wounds).toBe(0);
  });
});

describe('resisting a round’s strain', () => {
  const sheet = psychic({ active: [{ name: 'A', state: 'in-use', dueIn: 0 }] }, power('A', 5, 26));

  test.each([
    [{}, [19], { rating: 28, resistance: 19 }],
    [{ order: 'last' }, [19], { rating: 30, resistance: 19 }],
    [{ passive: true }, [], { rating: 26, resistance: 13 }],
  ])('with %j takes the round, and ignores the standing order', (stance, faces, strain) => {
    const result = resistStrain(sheet, stance, world(faces));
    expect([strains(result), result.sheet.time]).toMatchObject([[strain], 10]);
  });

  test('needs a power in use, and a one-off rating needs none to be active', () => {
    expect(() => resistStrain(psychic(), {}, world())).toThrow(/No power is in use/);
    expect(() => resistRating(sheet, 5, {}, world())).toThrow(/own rating applies/);
  });

  test('at a one-off rating takes a round and raises the penalty, as a power would', () => {
    const once = resistRating(psychic(), 5, { passive: true }, world()).sheet;
    expect(resistRating(once, 5, { passive: true }, world()).sheet).toMatchObject({ time: 20, penalty: 1 });
  });

  test.each([
    [{ total: 12, damage: true }, true, 0],
    [{ total: 13, damage: true }, false, 0],
    [{ total: 14, damage: true }, false, 1],
    [{ total: 14 }, false, 0],
  ])('a passive 13 against %j succeeds: %s, and takes %i shock', (attack, success, shock) => {
    const result = runOnCopy(psychic(), world(), (run) => defend(run, { ...attack, passive: true }));
    expect([result.events[0].success, result.sheet.damage.shock, result.events.length]).toEqual([
      success,
      shock,
      1 + shock,
    ]);
  });

  test.each([
    [13, {}, undefined],
    [25, {}, undefined],
    [25, { ord: true }, 'knockout'],
    [16, { damage: { ...UNHURT, o: true } }, 'knockout'],
  ])('an activation at rating %i by %j is warned of: %s', (rating, fields, danger) => {
    const strained = psychic(fields, power('A', 5, rating));
    expect(warningFor(strained, { power: 'A' }, DEFAULTS)?.danger).toBe(danger);
    expect(warningFor(strained, { power: 'A', hold: true }, DEFAULTS)).toBeUndefined();
  });

  test('the standing order lets go before a wound, and keeps a held power', () => {
    const both = psychic(
      {
        active: [
          { name: 'A', state: 'in-use', dueIn: 0 },
          { name: 'B', state: 'held', dueIn: 3 },
        ],
      },
      power('A', 5, 24),
      power('B', 5, 1),
    );
    expect(advance(both, 1, world())).toMatchObject({
      events: [{ power: 'A', cause: 'let-go' }],
      sheet: { active: [{ name: 'B' }] },
    });
  });
});

test('the order to let go before harm keeps a power whose strain is harmless', () => {
  const sheet = using(psychic({ letGo: 'harm' }, power('A', 5, 12)), 'A');
  expect([1, 2].map((rounds) => advance(sheet, rounds, world()).sheet.active.length)).toEqual([1, 0]);
});
