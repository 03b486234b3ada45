import { expect, test } from 'vitest';
import { alternityGame } from '#test/support/table.ts';

test('a failed second try leaves the first Contact on its target', () => {
  const { play } = alternityGame();
  play('@ana /activate power:Contact target:Kell dice:9');
  expect(play('@ana /activate power:Contact target:Kell dice:19').characters.Ilse.powers).toEqual([
    { name: 'Contact' },
  ]);
});

test.each([
  ['a success', 'dice:9', /^Ordinary/, 9, true],
  ['a failure', 'dice:19', /^Failure/, 9, false],
  ['no line of sight', 'sight:perception dice:19 1', /^No line of sight/, 10, false],
])(
  'after %s, the card shows the cost of any try, and other uses only if the power worked',
  (_, rest, title, pp, isShown) => {
    const { play } = alternityGame();
    play('@ana /power alternity name:Empathic Projection rank:2');
    const { text, characters, buttons } = play(`@ana /activate power:Empathic Projection target:Kell ${rest}`);
    expect(text).toMatch(title);
    expect([characters.Ilse.pp, buttons.includes('Hostile')]).toEqual([pp, isShown]);
  },
);
