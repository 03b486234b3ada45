import { expect, test } from 'vitest';
import { torgGame } from '#test/support/table.ts';

test('/recap lists the version of a roll that stands, as its correction is made, undone and redone', () => {
  const { play } = torgGame();
  const listed = () => play('@ben /recap').text.match(/(success|failure): Mara/gi);
  play('@ben /check score:10 dice:11', '@ana /check score:10 difficulty:8 dice:11');
  expect(listed()).toEqual(['success: Mara']);
  play('/fix set:difficulty=15');
  expect(listed()).toEqual(['Failure: Mara']);
  play('/undo');
  expect(listed()).toEqual(['success: Mara']);
  play('press Redo');
  expect(listed()).toEqual(['Failure: Mara']);
});
