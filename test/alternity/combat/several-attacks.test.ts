import { expect, test } from 'vitest';
import { checks } from '#test/support/alternity-rules.ts';
import { armedGame } from '#test/support/table.ts';

// At short range a pistol rolls d20 − d4 against 12/6/3, and an Ordinary hit does d4+1 wounds.

test('a Last Resort lifts only the last of one character’s attacks', () => {
  const { play } = armedGame('alternity');
  play('@ana /attack target:Kell, Guard 1 dice:19 1 18 1');
  expect(checks(play('@ana press Last Resort')).map(({ degree }) => degree)).toEqual(['failure', 'ordinary']);
});

test('a target’s Last Resort turns only one of two hits', () => {
  const { play } = armedGame('alternity');
  play('/attack character:Guard 1, Guard 2 target:Ilse dice:10 1 1 10 1 1');
  expect(play('@ana press Last Resort', '/status').characters.Ilse).toMatchObject({ wounds: 2, lastResort: 1 });
});

test('when a correction drops the first attacker and target, the second pair keep their dice', () => {
  const { play } = armedGame('alternity');
  play('/attack character:Guard 1, Guard 2 target:Ilse, Kell dice:19 1 10 1 4');
  const result = play('/fix character:Guard 2 target:Kell');
  expect(checks(result)).toMatchObject([{ control: 10, situation: [1] }]);
  expect(result.characters.Kell.wounds).toBe(5);
});
