import { expect, test } from 'vitest';
import { heldSkills, skillScore, withRank, writeSkill } from '#rules/alternity/held-skills';
import { blankSheet } from '#rules/alternity/sheet';
import { sameSkill } from '#rules/alternity/skills';

const written = (...skills) => skills.reduce((sheet, skill) => writeSkill(sheet, skill, 'aaa'), blankSheet(0));
const namesOn = (sheet) => heldSkills(sheet, 'aaa').map(({ name }) => name);
const FREE = namesOn(written());

test('a free broad skill that is given a score is still held only once', () =>
  expect(namesOn(written({ name: 'Athletics', value: 12 })).sort()).toEqual(FREE.toSorted()));

test('a new score under another spelling replaces the old one, and keeps its name', () =>
  expect(written({ name: 'Shotgun', value: 12 }, { name: 'rifle', value: 14 }).skills).toEqual([
    { name: 'Shotgun', score: 14 },
  ]));

test('a rank replaces a score that was written under a shorter name', () =>
  expect(written({ name: 'Climb', value: 15 }, { name: 'Climb', rank: 2 }).skills).toEqual([
    { name: 'Athletics-climb', rank: 2 },
  ]));

test.each([
  [undefined, true],
  [false, undefined],
])('a broad skill that is given a score with broad:%s is left with broad:%s', (broad, left) =>
  expect(written({ name: 'Deception' }, { name: 'Deception', value: 9, broad }).skills).toEqual([
    { name: 'Deception', score: 9, broad: left },
  ]),
);

test('a skill that the book lacks keeps its own ability at a new rank, and brings no broad skill', () => {
  const first = withRank({ ...written(), dexterity: 13 }, 'Basketry', 1, 'aaa', { ability: 'dexterity' });
  const sheet = writeSkill(first, { name: 'Basketry', rank: 2 }, 'aaa');
  expect([skillScore(sheet, sheet.skills[0]), namesOn(sheet)]).toEqual([15, ['Basketry', ...FREE]]);
});

test.each([
  ['Basket weaving', 'basket-weaving', true],
  ['🎲', '🎯', false],
  ['language (Weren)', 'language (Fraal)', false],
])('%s and %s are one skill: %s', (one, other, isSame) => expect(sameSkill(one, other)).toBe(isSame));
