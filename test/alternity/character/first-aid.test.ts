import { expect, test } from 'vitest';
import { alternityGame } from '#test/support/table.ts';

const afterHit = (amount, line) => alternityGame().play(`/damage character:Kell amount:${amount}`, line);
const firstAid = (face) => `@ana /check skill:first aid target:Kell dice:${face} 1`;

test('first aid on the dying says that their roll is now daily', () =>
  expect(afterHit('1m', firstAid(5)).text).toContain('the rest come daily'));

test.each([
  [5, true],
  [19, false],
])('after first aid on a %i, the healer may choose stun instead: %s', (face, isOffered) =>
  expect(afterHit('4w', firstAid(face)).buttons.includes('Stun')).toBe(isOffered),
);

test('when the first of two healers succeeds, the card is that of a lone healer', () => {
  const cardOf = (healers) => afterHit('4w', `/check character:${healers} skill:first aid target:Kell dice:2 1`).text;
  expect(cardOf('Ilse, Guard')).toBe(cardOf('Ilse'));
});

test('use: is refused on a check that is not medical', () =>
  expect(alternityGame().refuse('@ana /check skill:climb use:stun')).toMatch(/use: is for first aid/));
