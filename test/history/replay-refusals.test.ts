import { describe, expect, test } from 'vitest';
import { Journal } from '#table/journal/journal';
import { torgGame } from '#test/support/table.ts';

describe('once /forget-me has erased an entry, /fix refuses', () => {
  function forgotten(...lines) {
    const game = torgGame();
    game.play(...lines);
    game.refuse('@ana /forget-me');
    game.play('@ana press Forget me');
    return game;
  }

  test('a correction that would have to play it again', () => {
    const { refuse } = forgotten(
      '@ben /character torg name:Teo mind:11',
      '@ana /activate power:Probe target:Teo dice:2',
    );
    expect(refuse('/fix entry:9 set:mind=12')).toMatch(/^Entry 10 cannot be played again/);
  });

  test('an earlier roll that used a sheet which it changed', () => {
    const { refuse } = forgotten('@ben /activate power:Probe target:Guard dice:2', '@ana /attack target:Guard dice:19');
    expect(refuse('/fix entry:9 note:again')).toMatch(/rests on an entry that was erased/);
  });
});

describe('a stored call that psibot does not accept', () => {
  test.each([
    ['an unknown command', 9, { command: 'nap' }, /^Entry 9 cannot be run again/],
    ['an unknown command', 10, { command: 'nap' }, /^Entry 10 cannot be played again, and this rests on it/],
    ['an unknown option', 10, { options: { soundly: true } }, /^Entry 10 cannot be played again\. .*soundly/],
  ])('stops a correction: %s in entry %i', (_, number, damage, reason) => {
    const { play, refuse, table } = torgGame();
    play('@ana /recover for:1', '@ana /recover for:1');
    const journal = new Journal(table.services.sql, 1);
    const entry = journal.get(number);
    Object.assign(entry.body.call, damage);
    journal.put(entry);
    expect(refuse('/fix entry:9 for:2')).toMatch(reason);
  });
});

test('more than twenty later entries are played again, until the round after the corrected one has ended', () => {
  const { play } = torgGame();
  play('/character adjust character:Mara shock:1', ...Array(21).fill('/award character:Mara amount:1'), '/time for:1');
  expect(play('/fix entry:9 set:shock=2').characters.Mara).toMatchObject({ shock: 2, possibilities: 24 });
});
