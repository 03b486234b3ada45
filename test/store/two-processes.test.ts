import { copyFileSync, readdirSync } from 'node:fs';
import { join } from 'node:path';
import Database from 'better-sqlite3';
import { expect, onTestFinished, test } from 'vitest';
import { upgrade } from '#bin/wiring';
import { migrate, readMigrations } from '#store/migrate';
import { openDatabase } from '#store/open';

import { folder } from '#test/support/server.ts';
import { dump, openGame, torgGame } from '#test/support/table.ts';

function releasedDatabase() {
  const home = folder();
  copyFileSync(new URL('../fixtures/v1.sqlite', import.meta.url), join(home, 'psibot.db'));
  return { home, path: join(home, 'psibot.db') };
}

/** Runs `meanwhile` once, just after `owner[method]` has read what `query` matches. */
function afterReading(owner, method, query, meanwhile) {
  const read = owner[method];
  owner[method] = (text, ...rest) => {
    const result = read.call(owner, text, ...rest);
    if (query.test(text)) {
      owner[method] = read;
      meanwhile();
    }
    return result;
  };
}

test('a process that finds the database migrated by another neither migrates nor copies it again', () => {
  const { home, path } = releasedDatabase();
  const late = new Database(path);
  afterReading(late, 'pragma', /user_version/, () => openDatabase(path).close());
  migrate(late, readMigrations());
  late.close();
  expect(readdirSync(home).filter((name) => name.includes('.bak'))).toHaveLength(1);
});

test('a process that finds the games upgraded by another leaves them as they have been played since', () => {
  const { path } = releasedDatabase();
  const late = openDatabase(path);
  onTestFinished(() => late.close());
  const contents = (table) => [dump(table), late.all('SELECT * FROM notices')];
  const early = {};
  afterReading(late, 'all', /format </, () => {
    const { play, table } = openGame({ path });
    play('#torg /game settings typed-dice:true', '#torg @ben /check score:10');
    Object.assign(early, { table, played: contents(table) });
  });
  upgrade(late);
  expect(contents(early.table)).toEqual(early.played);
});

test('a database that another process is writing to still opens, and can be read', () => {
  const path = join(folder(), 'game.db');
  torgGame({ path }).table.services.sql.db.exec('BEGIN IMMEDIATE');
  expect(openGame({ path, faults: [] }).play('/status').text).toMatch(/Mara/);
});
