import { expect, test } from 'vitest';
import { armedGame } from '#test/support/table.ts';
import { checks } from '#test/support/torg-rules.ts';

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

test('an unskilled action between two skilled ones does not cost them their roll-again', () => {
  const { play } = armedGame('torg');
  play('/fight start with:Guard');
  const die = (options) => checks(play(`@ana /check turn:true ${options}`))[0].roll.die;
  expect(['skill:Mind actions:2 dice:20 7', 'skill:find', 'skill:Mind'].map(die)).toEqual([27, 20, 27]);
});

test('outside a fight, declared actions are not kept for the next command', () => {
  const result = armedGame('torg').play('@ana /attack target:Teo actions:1 dice:1', '@ana /attack target:Teo dice:5');
  expect(checks(result)).toMatchObject([{ roll: { die: 5 }, difficulty: 8 }]);
});
