import { describe, expect, test } from 'vitest';
import { insist, torgGame } from '#test/support/table.ts';

const WHISPER = '@ana /whisper to:GM text:Is it locked?';
const POWER = '@ana /activate power:Probe dice:15';

/** The numbers of the entries that the GM's recap lists as waiting. */
function waiting({ play }) {
  const [, list = ''] = play('/recap').text.match(/Waiting for your answer\n(.*?)\n\n/s) ?? [];
  return [...list.matchAll(/^\d+/gm)].map(Number);
}

describe('the GM’s recap', () => {
  test.each([
    ['a whisper whose correction was undone', [WHISPER, '/fix entry:9 set:text=Open?', '/undo'], [9]],
    [
      'only the last version of a whisper',
      [WHISPER, '/fix entry:9 set:text=Open?', '/fix entry:10 set:text=Shut?'],
      [11],
    ],
    ['a power, although the GM has whispered to its user', [POWER, '/whisper to:Mara text:Hello'], [9]],
    [
      'a whisper that came after the GM’s, although the GM’s is then corrected',
      ['/whisper to:Mara text:Helo', WHISPER, '/fix entry:9 set:text=Hello'],
      [10],
    ],
    [
      'a whisper whose answer was corrected to go to someone else',
      [WHISPER, '/whisper to:Mara text:Yes', '/fix entry:10 set:to=Teo'],
      [9],
    ],
  ])('lists %s', (_, lines, entries) => {
    const game = torgGame();
    game.play(...lines);
    expect(waiting(game)).toEqual(entries);
  });

  test.each([
    ['that was answered after its correction', [POWER, '/fix dn-modifier:1', 'press Answer text:Yes']],
    [
      'whose answer’s correction was undone',
      [WHISPER, '/whisper to:Mara text:Yes', '/fix entry:10 set:to=Teo', '/undo'],
    ],
  ])('does not list a request %s', (_, lines) => {
    const game = torgGame();
    game.play(...lines);
    expect(waiting(game)).toEqual([]);
  });

  test('offers Read for a whisper, and not for a power', () => {
    const { buttons } = torgGame().play(WHISPER, POWER, '/recap');
    expect(buttons.filter((label) => /^(Read|Answer)/.test(label))).toEqual(['Read (9)', 'Answer (9)', 'Answer (10)']);
  });
});

describe('a power that a correction of an earlier entry', () => {
  test.each([
    ['changes, but leaves a success, still waits', 'manipulation=15', [11]],
    ['turns into a failure no longer waits', 'manipulation=5', []],
  ])('%s for the GM', (_, correction, entries) => {
    const game = torgGame();
    game.play('@ana /character torg name:Mara manipulation:13', '@ben /recover', POWER);
    insist(game, `/fix entry:9 set:${correction}`);
    expect(waiting(game)).toEqual(entries);
  });

  test('drops no longer waits for the GM', () => {
    const game = torgGame();
    game.play('/damage character:Mara amount:1', POWER);
    game.attempt('/fix entry:9 amount:22');
    game.play('press Go ahead');
    expect(waiting(game)).toEqual([]);
  });
});
