import { describe, expect, test } from 'vitest';
import { armedGame, torgGame } from '#test/support/table.ts';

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
    expect(play('@ana /recap').buttons).toContain('Possibility (entry 9)');
  });

  test('after a round that was ended by a GM who has since been forgotten', () => {
    const { play, attempt } = torgGame();
    play(FAILURE, '/time');
    attempt('/forget-me');
    expect(play('press Forget me', '@ana /recap').buttons).toContain('Possibility (entry 9)');
  });
});

describe('a skip of time', () => {
  test('warns once of a failed roll that was corrected, by its new number', () => {
    const { play, refuse } = torgGame();
    play(FAILURE, '/fix dn-modifier:1');
    expect(refuse('/time for:1m')).toMatch(/failed roll in entry 10\. Moving on closes that chance\./);
  });

  test.each([
    ['has been corrected into a success', ['@ana /check skill:find difficulty:12 dice:11', '/fix difficulty:5']],
    ['was followed by a change to the sheet', [FAILURE, '@ana /character adjust shock:1']],
  ])('does not warn of a failed roll that %s', (_, lines) =>
    expect(torgGame().play(...lines, '/time for:1m').characters.Mara.time).toBe(60),
  );

  test('does not warn of a failed roll that a correction has dropped', () => {
    const { play, attempt } = armedGame('torg');
    play('/damage character:Mara amount:1', '@ana /check skill:find difficulty:20 dice:2');
    attempt('/fix entry:16 amount:22');
    play('press Go ahead');
    expect(attempt('/time for:1m').text).not.toMatch(/entry 17|more/);
  });
});
