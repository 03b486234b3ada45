import { expect, test } from 'vitest';
import { alternityGame } from '#test/support/table.ts';

test.each([
  ['hinders', 1, 0],
  ['helps', -1, -1],
])('with no target, a power that %s by %i step gives its user %i', (_, modifier, step) => {
  const { play } = alternityGame();
  play(
    `@ana /power alternity name:Hex discipline:Telepathy extended:true modifier:${modifier}`,
    '@ana /activate power:Hex dice:2',
  );
  expect(play('@ana /check score:10').events[0].step).toBe(step);
});
