import { expect, test } from 'vitest';
import { alternityGame, armedGame } from '#test/support/table.ts';

test('beside an NPC’s unseen effect, a player still reads their own condition whole', () => {
  const { play } = alternityGame();
  play(
    '/power alternity name:Hex discipline:Telepathy extended:true modifier:1',
    '/activate power:Hex target:Kell willing:true dice:2',
    '@ben /condition name:Shaken modifier:2',
  );
  const { text } = play('@ben /status character:Kell');
  expect(text).toMatch(/A power, which the GM knows more of\n◦ Shaken \+2 on all checks/);
  expect(text).not.toContain('Hex');
});

test('players are not told the corrected option of an NPC’s attack', () => {
  const { play } = armedGame('torg');
  play('/attack character:Guard 1 target:Mara dice:19');
  const texts = play('/fix dn-modifier:2').reply.messages.map(({ card }) => card.lines.join());
  expect(texts.map((text) => text.includes('dn-modifier:2'))).toEqual([false, true]);
});
