import { expect, test } from 'vitest';
import { armedGame, openGame, torgGame } from '#test/support/table.ts';

test('a player cannot undo their own diceless entry if it changed the fight', () => {
  const { play, refuse } = armedGame('torg');
  play('/fight start with:Guard', '@ana /fight pass');
  expect(refuse('@ana /undo')).toMatch(/changed more than your own characters/);
});

test('a player cannot undo a drop that lifted an effect from someone else', () => {
  const { play, refuse } = armedGame('alternity');
  play('@ana /power alternity name:Hex discipline:Telepathy extended:true modifier:1');
  expect(play('@ana /activate power:Hex target:Kell willing:true dice:2').characters.Kell.effects).toHaveLength(1);
  play('@ana /drop');
  expect(refuse('@ana /undo')).toMatch(/changed more than your own characters/);
});

test('the GM cannot Defend against a power for an NPC that lacks psionic resistance', () => {
  const { play, refuse } = torgGame();
  play('/character torg name:Guard resistance:0', '@ana /activate power:Probe target:Guard dice:15');
  expect(refuse('press Defend')).toMatch(/needs the psionic resistance skill/);
});

test('a player with two characters and no current one is asked who acts', () => {
  const { play, refuse } = torgGame();
  play('/character transfer character:Mara user:cy', '/character transfer character:Teo user:cy');
  expect(refuse('@cy /check skill:Mind')).toMatch(/Say who with character:.*Mara, Teo/);
});

test('Sample psychic works once for each user', () => {
  const { play, refuse } = openGame();
  play('/game start system:torg', '@ana press Sample psychic');
  expect(refuse('@ana press Sample psychic')).toMatch(/already been pressed/);
  expect(Object.keys(play('@ben press Sample psychic').characters)).toEqual(['Mara', 'Teo']);
});
