import { expect, test } from 'vitest';
import { alternityGame } from '#test/support/table.ts';

function knowing(power, ...lines) {
  const game = alternityGame();
  game.play(`@ana /power alternity name:${power}`, ...lines);
  return game;
}
const LUCK = 'Luck discipline:Telepathy rank:2 modifier:-1/-2/-3';
const HEX = 'Hex discipline:Telepathy rank:2 modifier:1/2/3';
const stepOf = ({ play }, user) => play(`${user} /check score:10`).events[0].step;

test.each([
  ['', [-2, 0]],
  ['target:Kell', [0, -2]],
])('an instant helpful power aimed with “%s” leaves Ilse and Kell at steps %j', (aim, steps) => {
  const game = knowing(LUCK, `@ana /activate power:Luck ${aim} dice:5`);
  expect([stepOf(game, '@ana'), stepOf(game, '@ben')]).toEqual(steps);
});

test('a running power gives its user’s bonus once', () => {
  const game = knowing(`${LUCK} extended:true`);
  expect(game.play('@ana /activate power:Luck dice:5').text).not.toContain('takes effect');
  expect(stepOf(game, '@ana')).toBe(-2);
});

test('the card names the condition that a power leaves', () =>
  expect(knowing('Subdual rank:1').play('@ana /activate power:Subdual target:Kell dice:2').text).toContain(
    'pacified takes effect.',
  ));

test('in a fight, a power’s modifier counts from the next phase', () => {
  const game = knowing(HEX, '/fight start with:Guard dice:2 2 15', '@ana /activate power:Hex target:Kell dice:5');
  const before = stepOf(game, '@ben');
  game.play('/fight next');
  expect([before, stepOf(game, '@ben')]).toEqual([0, 2]);
});

test.each([
  ['in the open shows its player the number', false],
  ['in secret shows only the GM the number', true],
])('a bonus that a character gives themselves %s', (_, secret) => {
  const { play } = knowing(LUCK, `/activate character:Ilse power:Luck secret:${secret} dice:5`);
  const { text, characters } = play('@ana /status');
  expect([characters.Ilse.effects, text.includes('Luck −2')]).toEqual([[{ name: 'Luck' }], !secret]);
  expect(play('/status').text).toContain('Luck −2');
});

test.each([
  ['an effect for the scene prolongs it', 'Subdual', 9, 'Kell', 2],
  ['a running effect does not prolong it', 'Illusion', 9, 'Kell', 0],
  ['a mishap that deals no damage does not prolong it', 'Empathic Projection', 20, 'Ilse', 0],
])('stun clears when the scene ends, and %s', (_, power, face, name, stun) => {
  const { play } = knowing(`${power} rank:2`, '@ana /character alternity name:Ilse last-resort:0');
  play(`/damage character:${name} amount:2s`, '/time for:9m', `@ana /activate power:${power} target:Kell dice:${face}`);
  expect(play('/time for:1m').characters[name].stun).toBe(stun);
});
