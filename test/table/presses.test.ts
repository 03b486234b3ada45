// A short call is carried in its button's id, as Again's is. A long one, or a question's, is stored, as Delete's is.

import { describe, expect, test } from 'vitest';
import { idOf, openGame, torgGame, upload } from '#test/support/table.ts';

describe.each([
  ['carried', '@ana /check score:10', 'Again'],
  ['stored', '@ana /character delete', 'Delete'],
])('a %s button', (_, line, label) => {
  function offered() {
    const game = torgGame();
    const id = idOf(game.attempt(line), label);
    return { ...game, id, press: (address = '@ana', button = id) => game.send(address, { button }) };
  }

  test('works once', () => {
    const { press } = offered();
    expect(press().ok).toBe(true);
    expect(press().text).toMatch(/^That has already been pressed/);
  });

  test('works until its 90 days are up', () => {
    const { play, press } = offered();
    play(`wait ${90 * 24 - 1}h`);
    expect(press().ok).toBe(true);
  });

  test('expires after that', () => {
    const { play, press } = offered();
    play('wait 92d');
    expect(press().text).toMatch(/stale: it has expired/);
  });

  test('is stale in a channel with no game, or with another game', () => {
    const { play, press } = offered();
    expect(press('#other @ana').text).toMatch(/its game is gone/);
    play('#other /game start system:torg', '#other @ana /character sample');
    expect(press('#other @ana').text).toMatch(/its game is gone/);
  });

  test.each(['7', 'x'])('is stale with %s added to its id', (extra) => {
    const { id, press } = offered();
    expect(press('@ana', id + extra).text).toMatch(/That button is stale/);
  });
});

test('using up one button leaves the others on its card', () => {
  const { play } = openGame();
  play('/game start system:torg', '@ana press Sample psychic');
  expect(play('@ana press Make my own name:Juno').characters).toHaveProperty('Juno');
});

test('a request that one GM has answered is settled for the other', () => {
  const { attempt, play, refuse } = torgGame();
  play('/game settings pace:gm', '/game gm user:@cy');
  attempt('@ana /recover');
  play('press Decline');
  expect(refuse('@cy press Approve')).toMatch(/already been answered/);
});

test('a question outlasts a change to something that it is not about', () => {
  const { attempt, play, send } = torgGame();
  play('@ana /activate power:Probe dice:15', '@ana /drop');
  const button = idOf(attempt('/undo entry:9'), 'Undo (all 2)');
  play('@ben /condition name:Prone');
  expect(send('', { button }).text).toMatch(/^Undone: 2 entries/);
});

test('a Save outlasts a change to its character’s numbers', () => {
  const { play, refuse } = torgGame();
  refuse('/character paste text:Guard, Mind 19');
  expect(play('/character adjust character:Guard shock:1', 'press Save').text).toMatch(/Mind .*19/);
});

test('a Save is stale once its character’s player has been forgotten', () => {
  const { attempt, play, send } = torgGame();
  const button = idOf(attempt('/character paste text:Mara, Mind 19'), 'Save');
  play('@ana /condition name:Prone');
  attempt('@ana /forget-me');
  play('@ana press Forget me');
  expect(send('', { button }).text).toMatch(/stale/);
});

test('a button that needs an uploaded file expires after an hour', () => {
  const pressedAfter = (span) => {
    const { play, send } = torgGame();
    const question = send('', upload('game import', play('/game export').reply.file.bytes));
    play(`wait ${span}`);
    return send('', { button: question.reply.messages[0].buttons[0].id }).text;
  };
  expect(pressedAfter('59m')).not.toMatch(/stale/);
  expect(pressedAfter('61m')).toMatch(/stale: it has expired/);
});

test.each([
  ['asked', '@cy /character paste text:Juno, Mind 14'],
  ['is named in', '@ana /character transfer user:@cy'],
])('/forget-me erases an unanswered question that a newcomer %s', (_, line) => {
  const { table, attempt, play, refuse } = torgGame();
  const rowsOfCy = () =>
    table.services.sql.all(
      `SELECT id FROM buttons WHERE game_id IS NOT NULL AND (user_id = 'cy' OR instr(buttons, '"cy"'))`,
    );
  refuse(line);
  expect(rowsOfCy()).not.toEqual([]);
  attempt('#other @cy /forget-me');
  play('#other @cy press Forget me');
  expect(rowsOfCy()).toEqual([]);
});

test('while the database is read-only, a card has only the buttons that need no storing', () => {
  const { table, play } = torgGame({ faults: [] });
  expect(play('@ana /act').buttons).toContain('Whisper to the GM');
  table.services.sql.db.pragma('query_only = ON');
  const { buttons } = play('@ana /act');
  expect(buttons).toContain('Sheet');
  expect(buttons).not.toContain('Whisper to the GM');
});

describe('a button’s form', () => {
  test('takes no option but its own fields and dice', () => {
    const { play, refuse } = openGame();
    play('/game start system:torg');
    expect(refuse('@ana press Make my own name:Juno npc:true')).toMatch(/does not take “npc”\. It takes dice, name, /);
  });

  test.each(['', '  '])('treats a field that holds “%s” as not filled in', (text) => {
    const { play, send } = torgGame();
    const button = idOf(play('@ana /act'), 'Whisper to the GM');
    expect(send('@ana', { button, values: { text } }).text).toBe('Add text: (What do you say?).');
  });
});
