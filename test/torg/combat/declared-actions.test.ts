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

test('after a Defend has taken the turn, the odds are for a fresh die in the next round', () => {
  const { play } = armedGame('torg');
  const chances = () =>
    ['power:Probe', 'target:Teo', 'skill:Mind difficulty:12'].map(
      (what) => play(`@ana /odds ${what}`).events[0].success,
    );
  const fresh = chances();
  play('/fight start with:Guard first:villains', '/attack character:Guard 1 target:Mara dice:11');
  expect(play('@ana press Defend dice:19').text).toMatch(/^Miss/);
  expect(chances()).toEqual(fresh);
});
