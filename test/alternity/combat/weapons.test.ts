import { expect, test } from 'vitest';
import { checks } from '#test/support/alternity-rules.ts';
import { alternityGame, armedGame } from '#test/support/table.ts';

test.each([
  ['a trained-only skill that has a rank', ['/skill name:power martial arts rank:2'], 'power martial arts', 12],
  ['a skill that the book lacks', [], 'Juggling', 5],
  ['brawl, though untrained martial arts would score more', ['/skill name:brawl value:4'], 'Unarmed', 4],
])('a weapon can be used with %s', (_, lines, skill, score) => {
  const all = [...lines, `/weapon name:Staff damage:1s skill:${skill}`, '/attack target:Kell'];
  expect(checks(alternityGame().play(...all.map((line) => `@ana ${line}`)))[0].score).toBe(score);
});

test('a new weapon’s card says whether its skill is untrained', () => {
  const { play } = armedGame('alternity');
  expect(play('@ana /weapon name:Club').text).toContain('Attacks at 5/2/1, untrained');
  expect(play('@ana /weapon name:Laser pistol').text).toContain('Attacks at 12/6/3.');
});

test('a punch from someone with no weapons does not become their usual attack', () => {
  const { play, refuse } = alternityGame();
  play('@ana /attack target:Kell dice:19 1', '@ana /weapon name:Club', '@ana /weapon name:Katana');
  expect(refuse('@ana /attack target:Kell')).toMatch(/Say which with weapon:/);
});
