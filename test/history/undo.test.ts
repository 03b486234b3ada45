import { describe, expect, test } from 'vitest';
import { MOST_REWOUND } from '#table/journal/entry';
import { alternityGame, openGame, torgGame } from '#test/support/table.ts';

describe('/undo says why it cannot take back', () => {
  test('anything, in a new game', () => {
    const { play, refuse } = openGame();
    play('/game start system:torg');
    expect(refuse('/undo')).toMatch(/^There is nothing to undo/);
    expect(refuse('@ana /undo')).toMatch(/^There is nothing of yours to undo/);
  });

  test('the start of the game', () => {
    expect(torgGame().refuse('/undo entry:1')).toMatch(/^Entry 1 changed nothing that can be taken back/);
  });

  test('an entry that is already undone', () => {
    const { play, refuse } = torgGame();
    play('@ana /condition name:Prone', '/undo');
    expect(refuse('/undo entry:9')).toMatch(/^Entry 9 was undone by entry 10/);
  });

  test('an undo, once another entry has followed it', () => {
    const { play, refuse } = torgGame();
    play('@ana /condition name:Prone', '/undo', '@ben /condition name:Prone');
    expect(refuse('press Redo')).toMatch(/only until the next entry/);
  });

  test('an entry that too many others build on', () => {
    const { play, refuse } = torgGame();
    play(...Array(1 + MOST_REWOUND).fill('/time'));
    expect(refuse('/undo entry:9')).toMatch(/Undo all 21\?/);
    play('/time');
    expect(refuse('/undo entry:9')).toMatch(/^More than 20 later entries build on entry 9/);
  });
});

test('Redo says that the undo is taken back, and offers no Redo of its own', () => {
  const { text, buttons } = torgGame().play('@ana /condition name:Prone', '/undo', 'press Redo');
  expect(text).toMatch(/^The undo is taken back/);
  expect(buttons).not.toContain('Redo');
});

test('the GM’s undo takes with it a roll that read the sheet without changing it', () => {
  const { play, refuse } = torgGame();
  play('@ana /character torg name:Mara resistance:16', '/activate power:Daze target:Mara dice:2');
  expect(refuse('/undo entry:9')).toMatch(/Undo all 2\?/);
});

test('undoing a roll that changed no sheet takes its corrections with it', () => {
  const { play, refuse } = alternityGame();
  play('@ana /check score:12 dice:5', '/fix score:13', '/fix score:14');
  expect(refuse('/undo entry:9')).toMatch(/Undo all 3\?/);
});

describe('a player’s undo', () => {
  const EDIT = '@ana /character alternity name:Ilse will:11';

  test.each([
    ['changed their character', EDIT, '/character adjust character:Ilse fatigue:1'],
    ['changed their character in secret', EDIT, '/activate character:Ilse power:Contact target:Kell secret:true'],
    ['was aimed at their character', EDIT, '/activate power:Contact target:Ilse dice:19 1'],
    ['passed time while they were away', '@ana /character adjust away:true', '/time'],
  ])('is refused after an entry that %s', (_, own, later) => {
    const { play, refuse } = alternityGame();
    play(own, later);
    expect(refuse('@ana /undo')).toMatch(/^Later entries build on entry 9\. Undo your own newer ones first/);
  });

  test.each([
    '/check character:Ilse skill:Will secret:true',
    '/activate power:Contact target:Ilse secret:true dice:19 1',
    '@ben /activate power:Contact target:Ilse secret:true dice:19',
  ])('goes through, since a refusal would give away: %s', (secretRoll) => {
    expect(alternityGame().play(EDIT, secretRoll, '@ana /undo').text).toMatch(/^Undone: entry 9\n/);
  });
});

test('/log lists an undo under the character whose entry it took back', () => {
  const { play } = torgGame();
  play('@ana /condition name:Prone', '/undo');
  expect(play('@ben /log character:Mara').text).toMatch(/\n10 Undone: entry 9/);
  expect(play('@ben /log character:Teo').text).not.toMatch(/Undone/);
});

test('only the GM’s /log ties the undo of a secret roll to the character that it was for', () => {
  const { play } = alternityGame();
  play('/check character:Ilse skill:Will secret:true', '/undo');
  expect(play('/log character:Ilse').text).toMatch(/Undone/);
  expect(play('@ana /log character:Ilse').text).not.toMatch(/Undone/);
});
