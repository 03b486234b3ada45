import { expect, test } from 'vitest';
import { alternityGame, torgGame } from '#test/support/table.ts';

function sheetFrom(game, text) {
  game.send('@cy', { command: 'character paste', options: { text } });
  return game.play('@cy press Save', '@cy /character show').text;
}

test.each([
  ['a character’s name', torgGame, 'Brunhil-\nde\nDEX 9', 'Brunhilde\nDEX 9'],
  ['a weapon of one’s own', torgGame, 'Quin\nblunder-\nbuss, damage value 16', 'Quin\nblunderbuss, damage value 16'],
  ['a skill of one’s own', torgGame, 'Quin\nDEX 9\nbee-\nkeeping 12', 'Quin\nDEX 9\nbeekeeping 12'],
  ['a listed skill', torgGame, 'Quin\nDEX 9\nacro-\nbatics 12', 'Quin\nDEX 9\nacrobatics 12'],
  ['a listed power', alternityGame, 'Quin\nWIL 12\nCon-\ntact 2', 'Quin\nWIL 12\nContact 2'],
  ['an armour’s rating', alternityGame, 'Quin\nArmor: d4/\nd4/d6', 'Quin\nArmor: d4/d4/d6'],
])('%s that wraps is read as if it were on one line', (_, game, wrapped, whole) =>
  expect(sheetFrom(game(), wrapped)).toBe(sheetFrom(game(), whole)),
);
