import { expect, test } from 'vitest';
import { armedGame } from '#test/support/table.ts';

const nudging = (...lines) => {
  const game = armedGame('torg');
  game.play('/game settings nudge:24h', ...lines);
  return game;
};

test('the GM is nudged once for a turn, although other reminders fall due during it', () => {
  const { play } = nudging('/fight start with:Guard 1 scene:dramatic', 'wait 12h');
  play('/check skill:find difficulty:12 ask:Mara');
  expect(play('wait 13h').pings).toEqual(['gm']);
  expect(play('wait 12h').pings).toEqual(['ana']);
  expect(play('wait 25h').text).toBe('Nothing fell due.');
});

test('so is a player', () => {
  const { play } = nudging('/fight start with:Guard 1', '@ben /fight pass', 'wait 12h');
  play('/check skill:find difficulty:12 ask:Teo');
  expect(play('wait 13h').pings).toEqual(['ana']);
  expect(play('wait 12h').pings).toEqual(['ben']);
  expect(play('wait 25h').text).toBe('Nothing fell due.');
});
