import { expect, test } from 'vitest';
import { learn } from '#rules/torg/learning';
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
  [
    'more than the purse holds',
    novice({ possibilities: 9 }),
    LESSONS[0],
    /in Possibilities is 10, and the sheet has 9/,
  ],
])('%s is refused', (_, sheet, lesson, reason) => expect(() => learn(sheet, lesson, {})).toThrow(reason));

test('a Type costs one Possibility and a Trademark two, and they cannot be combined', () => {
  const sheet = psychic({ possibilities: 5 }, scan);
  const type = learn(sheet, { kind: 'specialization', name: 'Telepathy' }, {});
  expect([type.price.amount, learn(sheet, { kind: 'specialization', name: 'Scan' }, {}).price.amount]).toEqual([1, 2]);
  expect(() => learn(type.sheet, { kind: 'specialization', name: 'Scan' }, {})).toThrow(/one specialization/);
});

const skill = (name) => ({ kind: 'skill', name });
const dodging = (value, fields = {}) => novice({ skills: [{ name: 'dodge', value }], ...fields });

test.each([
  ['a first add, untaught', novice(), skill('dodge'), {}, 5],
  ['a first add, taught and foreign', novice(), skill('dodge'), { teacher: true, foreign: true }, 4],
  ['science, taught', novice(), skill('science'), { teacher: true }, 5],
  ['science, untaught', novice(), skill('science'), {}, 10],
  ['a table’s own skill', novice(), { ...skill('juggling'), attribute: 'dexterity' }, {}, 5],
  ['the add that reaches the highest value', dodging(99), skill('dodge'), {}, 92],
  ['a fourth add, foreign or not', dodging(11), skill('dodge'), { foreign: true }, 4],
  ['an add to a skill below its attribute', dodging(5), skill('dodge'), {}, 1],
  ['an ordinary add, from another reality', dodging(11, { origin: 'reality' }), skill('dodge'), {}, 4],
  ['more manipulation, from another reality', novice({ origin: 'reality', manipulation: 13 }), LESSONS[0], {}, 6],
  ['more resistance, from another reality', novice({ origin: 'reality', resistance: 12 }), LESSONS[1], {}, 6],
  ['more manipulation, from another culture', novice({ origin: 'culture', manipulation: 13 }), LESSONS[0], {}, 3],
  ['a third add at creation', dodging(10), skill('dodge'), { creation: true }, 1],
  ['Strength 13', novice({ strength: 12 }), { kind: 'attribute', attribute: 'strength' }, {}, 39],
  [
    'a Trademark, from another reality',
    novice({ origin: 'reality', powers: [scan] }),
    { kind: 'specialization', name: 'Scan' },
    {},
    2,
  ],
  ['all that the sheet has', novice({ possibilities: 10 }), LESSONS[0], {}, 10],
])('%s has its price', (_, sheet, lesson, terms, amount) => {
  const currency = terms.creation ? 'skill-points' : 'possibilities';
  expect(learn(sheet, lesson, terms).price).toEqual({ amount, currency });
});

const telepath = novice({ manipulation: 12, groups: ['Telepathy'], powers: [scan] });
const STRENGTH = { kind: 'attribute', attribute: 'strength' };

test.each([
  [novice({ strength: 13 }), STRENGTH, {}, /stop at 13/],
  [novice(), STRENGTH, { creation: true }, /raised in play/],
  [novice(), STRENGTH, { pay: 'skill-points' }, /raised in play/],
  [novice(), skill('dodge'), { pay: 'skill-points' }, /Leave out pay/],
  [novice(), skill('dodge'), { creation: true, pay: 'possibilities' }, /Leave out pay/],
  [novice(), skill('juggling'), {}, /attribute:/],
  [dodging(100), skill('dodge'), {}, /the highest/],
  [novice(), LESSONS[0], { pay: 'skill-points' }, /only at creation/],
  [novice(), LESSONS[1], { creation: true, pay: 'possibilities' }, /paid for in skill points/],
  [novice({ skillPoints: 0 }), LESSONS[0], { creation: true }, /price in skill points is 1/],
  [novice({ damage: { shock: 10, wounds: 0 } }), LESSONS[0], {}, /unconscious/],
  [telepath, LESSONS[2], {}, /already known/],
  [telepath, { kind: 'group', group: 'Kinesis' }, {}, /one free power/],
  [telepath, { kind: 'power', power: scan }, {}, /already on the sheet/],
  [telepath, { kind: 'power', power: power('Send', 5, 5) }, {}, /none is listed/],
  [telepath, { kind: 'specialization', name: 'Kinesis' }, {}, /Learn Kinesis first/],
  [telepath, { kind: 'specialization', name: 'Scan' }, { pay: 'skill-points' }, /paid for in Possibilities/],
])('purchase %# is refused', (sheet, lesson, terms, reason) =>
  expect(() => learn(sheet, lesson, terms)).toThrow(reason),
);

test('a free power with no group joins the new group, and a power needs only one of its groups', () => {
  const { sheet } = learn(telepath, { kind: 'group', group: 'Kinesis', freePower: power('Push', 5, 5) }, {});
  expect(sheet).toMatchObject({ groups: ['Telepathy', 'Kinesis'], powers: [scan, { groups: ['Kinesis'] }] });
  const shared = power('Sense', 5, 5, { groups: ['Psychic Senses', 'Telepathy'] });
  expect(learn(telepath, { kind: 'power', power: shared }, {}).sheet.powers).toEqual([scan, shared]);
});

test('a raised attribute raises its own skills and no others, and only a newly bought skill follows it', () => {
  const bought = learn(learn(dodging(10), skill('climbing'), {}).sheet, skill('dodge'), {}).sheet;
  expect(learn(bought, STRENGTH, {}).sheet).toMatchObject({
    strength: 9,
    skills: [
      { name: 'dodge', value: 11 },
      { name: 'climbing', value: 10 },
    ],
    byAdds: ['climbing'],
  });
});

test('a free power of two groups keeps both', () => {
  const freePower = power('Harmony', 5, 5, { groups: ['Kinesis', 'Body Control'] });
  expect(learn(telepath, { kind: 'group', group: 'Kinesis', freePower }, {}).sheet.powers).toEqual([scan, freePower]);
});
