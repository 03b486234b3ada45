import { expect, test } from 'vitest';
import { contentsOf } from '#commands';
import { Registry } from '#table/command/registry';
import { openGame, upload } from '#test/support/table.ts';
import { duel } from './duel.ts';

const served = new Registry(contentsOf([duel]));

function duellists() {
  const game = openGame({ served });
  game.play(
    '/game start system:duel',
    '@ana /character duel name:Mara skill:2',
    '/character duel name:Count skill:4 npc:true',
  );
  return game;
}

test('its secret is the GM’s', () => {
  const { play } = duellists();
  const [open, forGm] = play('/attack character:Mara target:Count dice:6').reply.messages.map((one) =>
    JSON.stringify(one),
  );
  expect([open.includes('Rolls 6.'), open.includes('guard'), forGm.includes('at guard 7')]).toEqual([
    true,
    false,
    true,
  ]);
});

test('/fix, /undo, /time and /status work for it', () => {
  const { play } = duellists();
  expect(play('/attack character:Count target:Mara dice:1').characters.Mara.cuts).toBe(0);
  expect(play('/fix bonus:1').characters.Mara.cuts).toBe(1);
  expect(play('@ana /status').text).toMatch(/Mara.*\nCuts 1 of 2/);
  expect(play('/time for:1m rest:true').characters.Mara).toMatchObject({ time: 60, cuts: 0 });
  expect(play('/undo').characters.Mara).toMatchObject({ time: 0, cuts: 1 });
});

test('a fight runs, and goes on after an export and an import', () => {
  const { play } = duellists();
  expect(play('/fight start with:Count, 2 guards').fight).toEqual({ round: 1, side: 'heroes', waiting: ['Mara'] });
  expect(play('@ana /attack target:Count').fight.waiting).toEqual(['Count', 'Guard 1', 'Guard 2']);
  const elsewhere = openGame({ served });
  elsewhere.send('', upload('game import', play('/game export').reply.file.bytes));
  expect(elsewhere.play('/fight next', '/fight next')).toMatchObject({ fight: { round: 2 }, pings: ['ana'] });
});

test('a condition shows on its sheet, by the default wording', () => {
  expect(duellists().play('@ana /condition name:Winded', '@ana /status').text).toMatch(/Cuts 0 of 2\nWinded/);
});

test('a sheet is shown with no powers, since the game declares none', () => {
  const { text } = duellists().play('@ana /character show');
  expect(text).toMatch(/Cuts 0 of 2/);
  expect(text).not.toMatch(/Powers/);
});
