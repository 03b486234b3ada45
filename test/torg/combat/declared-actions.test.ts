import { expect, test } from 'vitest';
import { armedGame } from '#test/support/table.ts';

test('Defend takes one of the declared actions, and leaves the other', () => {
  const { play } = armedGame('torg');
  play(
    '/fight start with:Guard',
    '@ana /attack target:Guard 2 actions:2 dice:11',
    '@ana /fight pass',
    '@ben /fight pass',
  );
  play('/attack character:Guard 1 target:Mara dice:19', '@ana press Defend');
  expect(play('/status').text).toMatch(/Mara · heroes · 1 action left/);
});
