import { describe, expect, test } from 'vitest';
import {
  afterHit,
  armourAdds,
  bleed,
  isBleeding,
  roundsToBleedToDeath,
  takeBlow,
  takeFatigue,
} from '#rules/torg/character/damage';
import { healingDifficulty, healingDueIn, requireTreatable, treat, usualRest } from '#rules/torg/character/recovery';
import { buyOff, describeHit, hurts, remaindersOf } from '#rules/torg/hit';
import { mechanics } from '#rules/torg/mechanics';
import { advance } from '#rules/torg/psionics/upkeep';
import { reactions } from '#rules/torg/reactions';
import { runOnCopy } from '#rules/torg/scene';
import { healthOf, isDead } from '#rules/torg/sheet';
import { adjust } from '#rules/torg/sheet-edits';
import { checks, psychic, world } from '#test/support/torg-rules.ts';

const UNHURT = { shock: 0, k: false, o: false, wounds: 0 };
const NO_HIT = { wounds: 0, knockdown: false, shock: 0 };
const DAY = 8640;

/** A character with Mind 10 and Toughness 8. */
const hurt = (damage, fields = {}) => psychic({ damage: { ...UNHURT, ...damage }, ...fields });
const struck = (sheet, value, blow = {}, context = world()) =>
  runOnCopy(sheet, context, (run) => takeBlow(run, { total: [{ label: 'damage', value }], kind: 'physical', ...blow }));
const types = ({ events }) => events.map(({ type }) => type);

describe('a hit', () => {
  test.each([
    ['a first wound', 0, 17, false],
    ['a second wound, taken singly', 1, 17, true],
    ['a third wound, taken singly', 2, 17, true],
    ['two wounds at once', 0, 21, true],
    ['a fourth wound', 3, 17, false],
    ['a knockdown', 0, 14, true],
    ['mere shock beside two wounds', 2, 9, false],
  ])('of %s (%i before, total %i) costs a turn: %s', (_, wounds, total, costs) => {
    const { sheet } = struck(hurt({ wounds }), total, {}, { ...world(), fight: { paid: false } });
    expect(sheet.effects).toMatchObject(costs ? [{ kind: 'lost-turn', forFight: true }] : []);
    expect(struck(hurt({ wounds }), total).sheet.effects).toEqual([]);
  });

  test.each([
    [undefined, {}, {}],
    [undefined, { k: true, o: true }, {}],
    ['O', {}, { o: true }],
    ['O', { k: true }, { o: true }],
    ['K', {}, { k: true }],
    ['KO', {}, { k: true, o: true }],
  ])('marked %s on %j adds %j', (marks, before, added) => {
    expect(afterHit({ ...UNHURT, ...before }, { ...NO_HIT, marks })).toEqual({ ...UNHURT, ...before, ...added });
  });

  test('that is physical adds to physical shock and wounds, which stop at four', () => {
    const before = { ...UNHURT, k: true, wounds: 2, physicalWounds: 1, physicalShock: 1 };
    const after = afterHit(before, { wounds: 3, marks: 'K', shock: 3 }, 'physical');
    expect(after).toEqual({ ...before, wounds: 4, physicalWounds: 3, physicalShock: 6 });
  });

  test('tells of a second K, a knockout and a death, once each', () => {
    expect(struck(hurt({ k: true }), 11).events).toMatchObject([{ secondK: 2 }]);
    expect(types(struck(hurt({ k: true }), 10))).toEqual(['damage', 'knocked-out']);
    expect(types(struck(hurt({ k: true, o: true, wounds: 3 }), 17))).toEqual(['damage', 'died']);
    expect(types(struck(hurt({ wounds: 4 }), 17))).toEqual(['damage']);
  });

  test.each([
    [{ armour: 5 }, 5],
    [{ armour: 5, armourMax: 16 }, 3],
    [{ armour: 5, armourMax: 11 }, 0],
    [{ armour: 2, armourMax: 16 }, 2],
  ])('on Toughness 13 meets %j as +%i', (fields, adds) => expect(armourAdds({ toughness: 13, ...fields })).toBe(adds));

  test('that is mental ignores armour, and an Ord reads the Ord’s column of the game’s edition', () => {
    expect(struck(hurt({}, { armour: 9 }), 14, { kind: 'mental' }).sheet.damage).toEqual({ ...UNHURT, shock: 2 });
    const onOrd = struck(hurt({}, { ord: true }), 12, {}, world([], { edition: '1.5' }));
    expect(onOrd.sheet.damage).toEqual({ ...UNHURT, k: true, physicalShock: 2 });
  });

  test.each([
    [7, [], true],
    [8, [18], true],
    [8, [17], false],
    [20, [18], true],
    [22, [], false],
  ])('of total %i, with the willpower dice %j, leaves concentration: %s', (total, faces, keeps) => {
    const concentration = { power: 'Probe', rounds: 3, spent: 1, time: 0, entry: 1 };
    const result = struck(hurt({}, { concentration }), total, {}, world(faces));
    expect([result.sheet.concentration !== undefined, types(result).includes('distracted')]).toEqual([keeps, !keeps]);
  });
});

test.each([
  [{}, 'unhurt'],
  [{ k: true }, 'hurt'],
  [{ o: true }, 'hurt'],
  [{ shock: 9 }, 'hurt'],
  [{ physicalShock: 7 }, 'hurt'],
  [{ wounds: 1 }, 'badly hurt'],
  [{ wounds: 3 }, 'badly hurt'],
  [{ wounds: 3, bledToDeath: true }, 'down'],
])('a character with %j is %s', (damage, health) => expect(healthOf(hurt(damage))).toBe(health));

test('with Toughness above Mind, mental shock still knocks out at Mind, and the sum at Toughness', () => {
  const health = (damage) => healthOf(hurt(damage, { toughness: 13 }));
  expect([{ shock: 10 }, { shock: 6, physicalShock: 6 }, { shock: 6, physicalShock: 7 }].map(health)).toEqual([
    'down',
    'hurt',
    'down',
  ]);
});

describe('buying off', () => {
  const never = () => false;

  test.each([
    [{ wounds: 4, shock: 1 }, ['buy-off'], '1 wound, 1 shock'],
    [{ shock: 10, marks: 'K' }, ['buy-off'], 'K, 1 shock'],
    [{ shock: 4, marks: 'K', knockdown: true }, ['buy-off'], 'knockdown'],
    [{ shock: 3, marks: 'K', knockdown: true }, ['hero-hit'], 'nothing'],
    [{ wounds: 4, shock: 7 }, ['buy-off', 'hero-hit'], '1 shock'],
    [{ wounds: 1, shock: 7, knockdown: true }, ['buy-off', 'leave:1:0::kd'], '1 wound, knockdown'],
    [{ wounds: 1, shock: 7, knockdown: true }, ['buy-off', 'leave:0:4::'], '4 shock'],
    [{ wounds: 1, shock: 7, knockdown: true }, ['buy-off', 'leave:0:4::', 'leave:1:1::'], '1 wound, 1 shock'],
  ])('%j with %j leaves %s', (hit, spent, left) => {
    expect(describeHit(buyOff({ ...NO_HIT, ...hit }, spent, never))).toBe(left);
  });

  test('goes on shock when the knockout cannot be avoided', () => {
    expect(describeHit(buyOff({ ...NO_HIT, wounds: 2, marks: 'KO', shock: 5 }, ['buy-off'], () => true))).toBe(
      'KO, 2 shock',
    );
  });

  test('goes on the marks of a real knockout, and spends a Possibility only on a hit that hurts', () => {
    const bought = (total) =>
      struck(hurt({}, { possibilities: 2 }), total, {}, world([], {}, { hit: ['buy-off'] })).sheet;
    expect(bought(22)).toMatchObject({ possibilities: 1, damage: { ...UNHURT, physicalShock: 5 } });
    expect(bought(7).possibilities).toBe(2);
  });

  test('a small hit has one remainder, and any one part of a hit hurts', () => {
    expect(remaindersOf({ ...NO_HIT, shock: 1 }, ['buy-off'])).toEqual([NO_HIT]);
    const hits = [{}, { wounds: 1 }, { shock: 1 }, { marks: 'O' }, { knockdown: true }];
    expect(hits.map((hit) => hurts({ ...NO_HIT, ...hit }))).toEqual([false, true, true, true, true]);
  });

  test.each([
    [2, 22, [], ['buy-off', 'hero-hit']],
    [0, 22, [], ['hero-hit']],
    [2, 7, [], []],
    [2, 9, ['buy-off'], []],
    [2, 17, ['hero-hit'], []],
    [2, 18, ['buy-off'], ['hero-hit', 'leave:0:1::', 'leave:1:0::']],
  ])('with %i Possibilities, a total of %i after %j offers %j', (possibilities, total, spent, kinds) => {
    const result = struck(hurt({}, { possibilities }), total, {}, world([], {}, { hit: spent }));
    expect(reactions(result, {}).map(({ kind }) => kind)).toEqual(kinds);
  });
});

describe('bleeding and fatigue', () => {
  test.each([
    [{ wounds: 2 }, false],
    [{ wounds: 3 }, true],
    [{ wounds: 3, bleedingStopped: true }, false],
    [{ wounds: 3, bledToDeath: true }, false],
    [{ wounds: 4 }, false],
  ])('%j bleeds: %s', (damage, bleeds) => expect(isBleeding(hurt(damage))).toBe(bleeds));

  test('the bleeding recover nothing, and die as physical shock reaches Toughness', () => {
    const sheet = hurt({ wounds: 3, shock: 1, o: true }, { penalty: 2 });
    const alive = advance(sheet, 7, world());
    expect(alive).toMatchObject({
      sheet: { penalty: 2, damage: { shock: 1, o: true, physicalShock: 7 } },
      events: [{ type: 'shock', points: 7, cause: 'bleeding' }],
    });
    expect([isDead(alive.sheet), isDead(advance(alive.sheet, 1, world()).sheet)]).toEqual([false, true]);
    expect([0, 7, 9].map((physicalShock) => roundsToBleedToDeath(hurt({ physicalShock })))).toEqual([8, 1, 1]);
  });

  test('under injuries:noted nobody bleeds', () => {
    expect(advance(hurt({ wounds: 3 }), 20, world([], { injuries: 'noted' })).events).toEqual([]);
  });

  test('fatigue is 2 physical shock, kills nobody, and spares the dead', () => {
    const fatigued = (damage) => runOnCopy(hurt(damage), world(), takeFatigue).sheet.damage;
    expect(fatigued({ wounds: 3, physicalShock: 7 })).toEqual({ ...UNHURT, wounds: 3, physicalShock: 9 });
    expect(fatigued({ wounds: 4 })).toEqual({ ...UNHURT, wounds: 4 });
  });

  test('shock from fatigue is told apart from shock from bleeding', () => {
    const { events } = runOnCopy(hurt({ wounds: 3 }), world(), (run) => {
      takeFatigue(run);
      bleed(run, run.settings);
    });
    expect(events).toMatchObject([
      { points: 2, cause: 'fatigued' },
      { points: 1, cause: 'bleeding' },
    ]);
  });

  test.each([
    [{ type: 'knocked-out' }, true],
    [{ type: 'shock' }, true],
    [{ type: 'damage', hit: { ...NO_HIT, shock: 1 } }, true],
    [{ type: 'damage', hit: { ...NO_HIT, shock: 1 }, reducedTo: NO_HIT }, false],
    [{ type: 'woke' }, false],
  ])('%j costs health: %s', (event, harms) => expect(mechanics.harms(event)).toBe(harms));
});

describe('first aid', () => {
  const treated = (damage, success) => runOnCopy(hurt(damage), world(), (run) => treat(run, success));
  const difficulty = (damage, unknown = false) => requireTreatable({ name: 'Teo', sheet: hurt(damage) }, unknown);

  test('is against the worst damage, and ignores mental shock unless the healer cannot know of it', () => {
    expect([
      difficulty({ k: true, physicalShock: 1 }),
      difficulty({ k: true, wounds: 1 }),
      difficulty({ shock: 1 }, true),
    ]).toEqual([10, 12, 8]);
    expect(() => difficulty({ shock: 1 })).toThrow(/nothing that first aid would treat/);
    expect(() => difficulty({}, true)).toThrow(/nothing that first aid would treat/);
  });

  test('can be tried again only while the patient bleeds', () => {
    expect(difficulty({ wounds: 3, treated: true })).toBe(15);
    expect(() => difficulty({ wounds: 3, treated: true, bleedingStopped: true })).toThrow(/one try/);
  });

  test('clears physical shock, K and O and stops bleeding, or on a failure changes nothing', () => {
    const damage = { shock: 1, physicalShock: 2, k: true, o: true, wounds: 3 };
    const success = treated(damage, true);
    expect(success.sheet.damage).toEqual({ ...UNHURT, shock: 1, wounds: 3, bleedingStopped: true, treated: true });
    expect(success.events).toEqual([{ type: 'first-aid', stopsBleeding: true }, { type: 'woke' }]);
    expect(treated(damage, false)).toMatchObject({ sheet: { damage: { ...damage, treated: true } }, events: [] });
    expect(isBleeding(treated({ wounds: 3, bleedingStopped: true }, true).sheet)).toBe(false);
  });

  test('is allowed again after worse damage, and not after a harmless hit', () => {
    const sheet = hurt({ shock: 2, treated: true });
    const after = [
      struck(sheet, 7),
      struck(sheet, 8),
      adjust(sheet, { shock: 2 }),
      adjust(sheet, { shock: 3, k: false }),
    ];
    expect(after.map((result) => result.sheet.damage.treated)).toEqual([true, undefined, true, undefined]);
  });

  test('must stop the bleeding again after a new third wound', () => {
    const healed = adjust(hurt({ wounds: 3, bleedingStopped: true }), { wounds: 2 }).sheet;
    expect(isBleeding(adjust(healed, { wounds: 3 }).sheet)).toBe(true);
  });
});

describe('recovery', () => {
  test.each([
    [{ shock: 3 }, 0],
    [{ physicalShock: 3 }, 0],
    [{ wounds: 2 }, 0],
    [{ k: true }, 0],
    [{ o: true }, 0],
    [{ shock: 1, physicalShock: 1, wounds: 0 }, 5],
  ])('after a change to %j, %i idle rounds still count', (change, mending) => {
    expect(adjust(hurt({ shock: 2, physicalShock: 2, wounds: 1 }, { mending: 5 }), change).sheet.mending).toBe(mending);
  });

  test('minutes add up over several rests, and mental shock goes first', () => {
    const sheet = hurt({ shock: 1, physicalShock: 3 }, { penalty: 3, strained: true });
    const early = advance(sheet, 5, world()).sheet;
    expect(early).toMatchObject({ penalty: 3, strained: true, damage: sheet.damage });
    expect(advance(early, 7, world()).sheet).toMatchObject({
      penalty: 1,
      strained: false,
      damage: { shock: 0, physicalShock: 2 },
    });
  });

  test('minutes that were rested earlier do not count again', () => {
    const rested = advance(hurt({ shock: 5 }, { penalty: 5 }), 12, world()).sheet;
    expect(advance(rested, 6, world()).sheet).toMatchObject({ penalty: 2, damage: { shock: 2 } });
  });

  test('the healing check comes after a whole day, and a healed physical wound is no longer counted', () => {
    const early = advance(hurt({ wounds: 1, physicalWounds: 1 }), DAY - 1, world()).sheet;
    expect(healingDueIn(early)).toBe(1);
    const result = advance(early, 1, world([11]));
    expect([checks(result)[0].total, result.sheet.damage, healingDueIn(result.sheet)]).toEqual([8, UNHURT, undefined]);
  });

  test.each([{ wounds: 4 }, { wounds: 3, bledToDeath: true }])('the dead (%j) recover nothing', (death) => {
    const sheet = hurt({ shock: 5, k: true, ...death });
    expect(advance(sheet, 2 * DAY, world()).sheet.damage).toEqual(sheet.damage);
    expect([healingDueIn(sheet), usualRest(sheet)]).toEqual([undefined, 6]);
  });

  test('the usual rest covers the penalty or all shock, and is at least a minute', () => {
    const sheets = [hurt({}), hurt({ shock: 1 }, { penalty: 3 }), hurt({ shock: 2, physicalShock: 2 }, { penalty: 3 })];
    expect(sheets.map(usualRest)).toEqual([6, 18, 24]);
  });

  test('Accelerate Healing works against the worst damage', () => {
    expect([0, 1, 2, 3].map((wounds) => healingDifficulty(hurt({ wounds })))).toEqual([5, 8, 12, 15]);
  });

  test.each([
    [{ wounds: 3 }, false],
    [{ physicalShock: 2 }, false],
    [{ shock: 1 }, true],
  ])('after an adjustment of %j, one who bled to death is dead: %s', (change, dead) => {
    expect(isDead(adjust(hurt({ wounds: 3, physicalShock: 8, bledToDeath: true }), change).sheet)).toBe(dead);
  });
});
