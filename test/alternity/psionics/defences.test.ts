import { describe, expect, test } from 'vitest';
import { alternityGame, armedGame } from '#test/support/table.ts';

describe('a target’s Last Resort', () => {
  test.each([
    [7, 'the Good hit to Ordinary'],
    [12, 'the Ordinary hit to a miss'],
  ])('against an attack rolled on %i turns %s', (face, change) => {
    const { play } = armedGame('alternity');
    play(`@ana /attack target:Kell dice:${face} 1 1`);
    expect(play('@ben press Last Resort (Kell)').text).toContain(`A Last Resort turns ${change}.`);
  });

  test('is not offered against a miss, nor once the attacker has spent one to hit', () => {
    const { play } = armedGame('alternity');
    const miss = play('@ana /attack target:Kell dice:19 1');
    const hit = play('@ana press Last Resort');
    expect(hit.text).toMatch(/^Ordinary hit/);
    for (const { text, buttons } of [miss, hit]) expect([text, ...buttons].join()).not.toMatch(/Kell may|\(Kell\)/);
  });

  test.each([
    ['first', '7 1 1 12 1 1'],
    ['last', '12 1 1 7 1 1'],
  ])('lowers the stronger of two hits when that came %s', (_, dice) => {
    const { play } = armedGame('alternity');
    play(`/attack character:Guard 1, Guard 2 target:Kell dice:${dice}`);
    expect(play('@ben press Last Resort').text).toContain('turns the Good hit to Ordinary');
  });
});

describe('a power that a defence stops', () => {
  function against(power) {
    const game = alternityGame();
    game.play(`@ana /power alternity name:${power}`, '@ben /power alternity name:Mind Shield rank:4');
    return game;
  }

  test('gives its user nothing', () => {
    const { play } = against('Tire rank:9');
    expect(play('@ana /activate power:Tire target:Kell dice:15').characters.Ilse.effects).toHaveLength(1);
    expect(play('@ben press Parry dice:9').characters).toMatchObject({ Ilse: { effects: [] }, Kell: { fatigue: 0 } });
  });

  test('no longer shows buttons for its other uses, unless it still hits someone', () => {
    const usesAfter = (targets) => {
      const { play } = against('Cryokinetics rank:6');
      play(`@ana /activate power:Cryokinetics target:${targets} willing:true dice:12`);
      return play('@ben press Last Resort (Kell)').buttons.includes('Encase');
    };
    expect(['Kell', 'Kell, Guard'].map(usesAfter)).toEqual([false, true]);
  });
});

test('a Mind Shield that covers a friend falls for that friend alone when a power gets through', () => {
  const { play } = alternityGame();
  play('@ben /power alternity name:Mind Shield rank:8', '@ben /activate power:Mind Shield target:Ilse dice:15 1');
  expect(play('/status').characters.Ilse.effects).toEqual([{ name: 'Mind Shield' }]);
  play('/activate power:Contact target:Ilse dice:2 1');
  expect(play('/status').characters).toMatchObject({
    Ilse: { effects: [] },
    Kell: { powers: [{ name: 'Mind Shield' }] },
  });
});

test('/resist adds the GM’s steps to those of the Contact', () => {
  const { play } = alternityGame();
  expect(play('@ana /activate power:Contact target:Kell dice:9', '@ben /resist steps:2').events[0].step).toBe(1 + 2);
});
