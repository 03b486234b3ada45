import { expect, test } from 'vitest';
import { learn } from '#rules/torg/learning/learn';
import { power, psychic } from '#test/support/torg-rules.ts';

const scan = power('Scan', 10, 10, { groups: ['Telepathy'] });
const LESSONS = [
  { kind: 'manipulation' },
  { kind: 'resistance' },
  { kind: 'group', group: 'Telepathy', freePower: scan },
  { kind: 'power', power: { ...scan, name: 'Send' } },
];
const novice = (fields = {}) =>
  psychic({
    perception: 11,
    manipulation: undefined,
    resistance: undefined,
    skillPoints: 20,
    possibilities: 99,
    ...fields,
  });

function course(origin, terms) {
  let sheet = novice({ origin });
  const prices = LESSONS.map((lesson) => {
    const learnt = learn(sheet, lesson, terms);
    sheet = learnt.sheet;
    return learnt.price.amount;
  });
  return { sheet, prices };
}

test.each([
  ['native', { creation: true }, [1, 1, 1, 1]],
  ['culture', { creation: true }, [2, 1, 1, 1]],
  ['reality', { creation: true }, [2, 2, 2, 2]],
  ['native', { teacher: true }, [5, 5, 5, 1]],
  ['culture', {}, [10, 10, 10, 1]],
  ['reality', { teacher: true }, [10, 10, 10, 2]],
  ['reality', {}, [20, 20, 20, 2]],
])('origin %s with %j pays %j for the two skills, a group and a further power', (origin, terms, prices) => {
  expect(course(origin, terms).prices).toEqual(prices);
});

test('a first add is the attribute plus one, and a group brings a free power', () => {
  expect(course('native', { creation: true }).sheet).toMatchObject({
    manipulation: 12,
    resistance: 11,
    skillPoints: 16,
    possibilities: 99,
    powers: [{ name: 'Scan' }, { name: 'Send' }],
  });
});

test('at creation a group may be paid for with a Possibility, and a skill may not', () => {
  const terms = { creation: true, pay: 'possibilities' };
  expect(learn(novice({ manipulation: 12 }), LESSONS[2], terms).sheet).toMatchObject({
    skillPoints: 20,
    possibilities: 98,
  });
  expect(() => learn(novice(), LESSONS[0], terms)).toThrow(/skill points/);
});

test.each([
  ['a group before manipulation', novice(), LESSONS[2], /needs an add/],
  ['a power before its group', novice(), LESSONS[3], /needs its group/],
  [
    'a free power of another group',
    novice({ manipulation: 12 }),
    { ...LESSONS[2], group: 'Kinesis' },
    /belongs to Telepathy/,
  ],
  ['more than the purse holds', novice({ possibilities: 9 }), LESSONS[0], /is 10, and the sheet has 9/],
])('%s is refused', (_, sheet, lesson, reason) => expect(() => learn(sheet, lesson, {})).toThrow(reason));

test('a Type costs one Possibility and a Trademark two, and they cannot be combined', () => {
  const sheet = psychic({ possibilities: 5 }, scan);
  const type = learn(sheet, { kind: 'specialization', name: 'Telepathy' }, {});
  expect([type.price.amount, learn(sheet, { kind: 'specialization', name: 'Scan' }, {}).price.amount]).toEqual([1, 2]);
  expect(() => learn(type.sheet, { kind: 'specialization', name: 'Scan' }, {})).toThrow(/one specialization/);
});
