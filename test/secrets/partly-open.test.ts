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

test('beside an open power, one that was rolled in secret keeps its target from players', () => {
  const { play } = alternityGame();
  play(
    '@ana /power alternity name:Ward discipline:Telepathy extended:true',
    '@ana /activate power:Ward dice:2',
    '@ana /activate power:Contact target:Kell secret:true dice:4',
  );
  const { text } = play('@ben /status character:Ilse');
  expect(text).toMatch(/Contact \(the GM knows more\)/);
  expect(text).not.toMatch(/Kell|Ward \(the GM/);
});

test('a power whose target has since been hidden shows players nothing of its roll', () => {
  const { play } = alternityGame();
  play('@ana /activate power:Contact target:Guard dice:2 1', '/character alternity name:Guard hidden:true');
  expect(play('@ben /status character:Ilse').text).toMatch(/Contact \(the GM knows more\)/);
});

test('a fight’s list says in which phase a player’s character starts, but not an NPC', () => {
  const { play } = alternityGame();
  play('/fight start with:Guard dice:1 20 20');
  const { text } = play('@ana /status');
  expect(text.match(/^.*from \w+/gm)).toEqual([expect.stringMatching(/Kell.*from Marginal/)]);
});
