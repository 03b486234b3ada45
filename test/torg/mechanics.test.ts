import { describe, expect, test } from 'vitest';
import { mechanics } from '#rules/torg/mechanics';
import { secrecy } from '#rules/torg/secrecy';
import { sheetSchema } from '#rules/torg/sheet';
import { fresh, writePower } from '#rules/torg/sheet-edits';
import { power, psychic } from '#test/support/torg-rules.ts';

const check = (kind, fields = {}) => ({ type: 'check', kind, success: true, level: 'Good', total: 12, ...fields });

describe('a correction', () => {
  test.each([
    [check('use'), { level: 'Average' }, true],
    [check('plain'), { level: 'Average' }, true],
    [check('activation'), { level: 'Average', total: 11 }, false],
    [check('activation'), { success: false }, true],
    [check('attack'), { power: 'Pistol' }, true],
    [check('interaction'), { results: ['stymied'] }, true],
    [check('plain', { success: undefined }), { total: 11 }, true],
    [{ type: 'damage', hit: { shock: 1 } }, { hit: { shock: 2 } }, true],
    [{ type: 'damage', hit: { shock: 1 } }, { round: 2 }, false],
    [{ type: 'roll', total: 3 }, { total: 4 }, true],
  ])('that gives %j the fields %j changes its outcome: %s', (event, change, differs) => {
    expect(mechanics.verdict(event) !== mechanics.verdict({ ...event, ...change })).toBe(differs);
  });

  test('must keep a knockout, a death and a concentration, but not a strain check', () => {
    const verdicts = ['knocked-out', 'died', 'concentrating', 'strain'].map((type) => mechanics.verdict({ type }));
    expect(verdicts).toEqual(['knocked-out', 'died', 'concentrating', undefined]);
  });
});

describe('against an NPC', () => {
  test.each([
    [check('use'), false, true],
    [check('attack'), false, true],
    [check('plain', { target: 1 }), false, true],
    [check('interaction'), true, true],
    [check('defence'), false, false],
  ])('%j shows its power to all: %s, and its total to its owner: %s', (event, showsPower, showsTotal) => {
    const { everyone, owner } = secrecy.contest(event);
    expect([
      everyone.includes('success'),
      everyone.includes('power'),
      owner.includes('roll'),
      owner.includes('total'),
    ]).toEqual([true, showsPower, true, showsTotal]);
    expect(
      [...everyone, ...owner].filter((field) => ['level', 'difficulty', 'against', 'hits'].includes(field)),
    ).toEqual([]);
  });

  test('a hit hides its arithmetic, and an activation or strain hides nothing', () => {
    const { everyone, owner } = secrecy.contest({ type: 'damage', working: {} });
    expect([everyone, owner.includes('hit'), owner.includes('working')]).toEqual([[], true, false]);
    for (const event of [check('activation'), { type: 'damage' }, { type: 'strain', target: 1 }])
      expect(secrecy.contest(event)).toBeUndefined();
  });
});

describe('a sheet', () => {
  const running = (state, fields, more = {}) =>
    psychic({ active: [{ name: 'A', state, dueIn: 0 }], powers: [{ name: 'A', groups: [], ...fields }], ...more });

  test.each([
    ['held', { difficulty: 5 }, {}, true],
    ['held', {}, {}, false],
    ['held', { difficulty: 5 }, { manipulation: undefined }, false],
    ['held', { name: 'B', difficulty: 5 }, {}, false],
    ['in-use', { difficulty: 5 }, {}, false],
    ['in-use', { difficulty: 5, strain: { basis: 'effect', plus: 0 } }, {}, false],
    ['in-use', { difficulty: 5, strain: { plus: 5 } }, {}, true],
  ])('with a power %s, of %j and with %j, is valid: %s', (state, fields, more, valid) => {
    expect(sheetSchema.safeParse(running(state, fields, more)).success).toBe(valid);
  });

  test('lets only a held power lose its rating', () => {
    const unrated = { name: 'A', groups: [], difficulty: 5, strain: { basis: 'effect', plus: 0 } };
    expect(writePower(running('held', {}), unrated).powers).toEqual([unrated]);
    expect(() => writePower(running('in-use', {}), unrated)).toThrow(/needs its effect value/);
  });

  test('gains a written power’s first group, unless it has one of them', () => {
    const shared = power('A', 5, 5, { groups: ['Kinesis', 'Telepathy'] });
    expect([psychic({}, shared).groups, psychic({ groups: ['Telepathy'] }, shared).groups]).toEqual([
      ['Kinesis'],
      ['Telepathy'],
    ]);
  });

  test('is copied with no damage, penalty or round in progress', () => {
    const worn = {
      penalty: 2,
      strained: true,
      damage: { shock: 3 },
      effects: [{}],
      active: [{}],
      turn: {},
      concentration: {},
    };
    expect(fresh(psychic(worn))).toEqual(psychic());
  });
});
