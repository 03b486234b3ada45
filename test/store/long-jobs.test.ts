import { join } from 'node:path';
import { gunzipSync } from 'node:zlib';
import { expect, test } from 'vitest';
import { exportAt } from '../../src/table/archive/export.ts';
import { folder } from '../support/server.ts';
import { openGame, torgGame } from '../support/table.ts';

/** Two connections to one game, of which the second acts once the first has read the sheets. */
function overtaken(meanwhile) {
  const path = join(folder(), 'game.db');
  const [slow, quick] = [torgGame({ path }), openGame({ path })];
  const { sql } = slow.table.services;
  const all = sql.all;
  sql.all = (text, ...params) => {
    if (/FROM secrets/.test(text)) {
      sql.all = all;
      meanwhile(quick);
    }
    return all.call(sql, text, ...params);
  };
  return slow;
}

test('a long job that a link has overtaken writes nothing', () => {
  const { attempt, play } = overtaken(({ play }) => play('/game link channel:#b'));
  expect(attempt('/game export').text).toMatch(/The game changed while/);
  expect(play('/log').text).toMatch(/^Log\n9 The channels are linked/);
});

test('the host’s export shows one moment of a game that is being played', () => {
  const { table } = overtaken(({ play }) => play('@ana /recover'));
  const { state, entries } = JSON.parse(gunzipSync(exportAt(table.services, { channelId: 'table' }).bytes));
  expect([state.characters[0].sheet.time, entries.length]).toEqual([0, 8]);
});
