import { describe, expect, test } from 'vitest';
import { torgGame } from '#test/support/table.ts';

const FAILURE = '@ana /activate power:Probe dice:2';

describe('/recap still offers a Possibility on a failed roll', () => {
  test.each([
    ['thirty rolls by someone else', '@ben /check skill:find dice:5'],
    ['thirty edits of the sheet', '@ana /skill name:find value:9'],
  ])('after %s', (_, line) => {
    const { buttons } = torgGame().play(FAILURE, ...Array(30).fill(line), '@ana /recap');
    expect(buttons).toContainEqual(expect.stringMatching(/^Possibility/));
  });

  test('after a roll against the character that players never saw', () => {
    const { play } = torgGame();
    play(FAILURE, '/activate character:Guard power:Daze target:Mara secret:true dice:2');
    expect(play('@ana /recap').buttons).toContain('Possibility (your Probe)');
  });

  test('after a round that was ended by a GM who has since been forgotten', () => {
    const { play, attempt } = torgGame();
    play(FAILURE, '/time');
    attempt('/forget-me');
    expect(play('press Forget me', '@ana /recap').buttons).toContain('Possibility (your Probe)');
  });
});
