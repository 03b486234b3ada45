import { expect, test } from 'vitest';
import { alternityGame } from '#test/support/table.ts';

function shielded(power) {
  const game = alternityGame();
  game.play(`@ben /power alternity name:${power} rank:2`);
  return game;
}

test('typed faces must cover the hours of a Mind Shield', () => {
  expect(shielded('Mind Shield').refuse('@ben /activate power:Mind Shield dice:9')).toMatch(/d4 \(hours\)/);
});

test('typed faces may leave the pool and the hours of Psychic Armor to the bot', () => {
  expect(shielded('Psychic Armor').play('@ben /activate power:Psychic Armor dice:9').text).toMatch(
    /Lasts for \d hours/,
  );
});

test('typed faces may cover the pool of Psychic Armor and leave its hours to the bot', () =>
  expect(shielded('Psychic Armor').play('@ben /activate power:Psychic Armor dice:9 4').text).toMatch(
    /Pool 4.*Lasts for \d hours/s,
  ));

test('the card shows the roll for Psychic Armor’s pool', () =>
  expect(shielded('Psychic Armor').play('@ben /activate power:Psychic Armor dice:5 3 1').text).toContain(
    'Pool 5 (d6+2',
  ));

test('Psychic Armor stops the fatigue from Tire at 2 points each', () => {
  const { play } = shielded('Psychic Armor');
  play('@ben /activate power:Psychic Armor dice:9 5 1', '@ana /power alternity name:Tire rank:2');
  expect(play('@ana /activate power:Tire target:Kell dice:2').characters.Kell.fatigue).toBe(3 - 2);
});

test('Psychic Armor absorbs no modifier but a shift in attitude', () => {
  const { play } = shielded('Psychic Armor');
  play(
    '@ben /activate power:Psychic Armor dice:9 6 1',
    '@ana /power alternity name:Hex discipline:Telepathy extended:true modifier:1',
  );
  play('@ana /activate power:Hex target:Kell willing:true dice:2');
  expect(play('@ben /check score:10').events[0].step).toBe(1);
});

test('a shift in attitude that Psychic Armor absorbs whole leaves no effect', () => {
  const { play } = shielded('Psychic Armor');
  play('@ben /activate power:Psychic Armor dice:9 6 1', '@ana /power alternity name:Empathic Projection rank:2');
  const { text, characters } = play('@ana /activate power:Empathic Projection target:Kell willing:true dice:11');
  expect(text).toContain('Psychic Armor stops 1 of the shift in attitude');
  expect(characters.Kell.effects).toEqual([]);
});
