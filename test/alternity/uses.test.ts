import { expect, test } from 'vitest';
import { usesAt } from '#rules/alternity/use';
import { alternityGame } from '#test/support/table.ts';

test('a card offers at most three of a power’s other uses', () => {
  const { buttons } = alternityGame().play(
    '@ana /power alternity name:Empathic Projection',
    '@ana /activate power:Empathic Projection target:Kell willing:true dice:9',
  );
  const others = ['Hostile', 'Combative', 'Friendly', 'Charmed', 'Fanatic'];
  expect(buttons.filter((label) => others.includes(label))).toEqual(others.slice(0, 3));
});

test('a number that a power gains at rank 12 is absent before it', () => {
  const power = { name: 'Jinx', price: 1, effect: { steps: { r12: -1 } } };
  expect([11, 12].map((rank) => usesAt(power, rank)[0].steps)).toEqual([undefined, -1]);
});

test('a running power that makes no mind link carries no whisper', () => {
  const { play, refuse } = alternityGame();
  play('@ana /power alternity name:Empathy', '@ana /activate power:Empathy target:Kell willing:true dice:9');
  expect(refuse('@ana /whisper to:Kell text:Hello')).toMatch(/no running Contact/);
});
