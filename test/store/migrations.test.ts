import { copyFileSync, readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import Database from 'better-sqlite3';
import { expect, test } from 'vitest';
import { readMigrations } from '#store/migrate';
import { openDatabase } from '#store/open';
import { folder } from '#test/support/server.ts';
import { openGame, upload } from '#test/support/table.ts';

const fixture = (name) => new URL(`../fixtures/${name}`, import.meta.url);
const EXPECTED = JSON.parse(readFileSync(fixture('v1.json'), 'utf8'));
const LATEST = readMigrations().length;

function released() {
  const home = folder();
  copyFileSync(fixture('v1.sqlite'), join(home, 'psibot.db'));
  return { home, path: join(home, 'psibot.db') };
}

function pragma(path, name) {
  const db = new Database(path);
  const value = db.pragma(name, { simple: true });
  db.close();
  return value;
}

test('a format 1 database opens whole, with its history and its buttons', () => {
  const { play, table } = openGame({ path: released().path });
  table.services.now = () => 0;
  for (const id of ['torg', 'alternity']) expect(play(`#${id} /status`).characters).toMatchObject(EXPECTED[id]);
  expect(play('#torg @ben press Possibility').characters.Teo.possibilities).toBe(4);
  expect(play('#torg /dice verify').text).toMatch(/all are true/);
  expect(play('#alternity /undo').characters.Ilse.time).toBe(0);
});

test.each(['torg', 'alternity'])('a format 1 export of %s opens whole', (id) => {
  const { send, play } = openGame();
  expect(send('', upload('game import', readFileSync(fixture(`v1-${id}.json.gz`)))).characters).toMatchObject(
    EXPECTED[id],
  );
  expect(play('/log entry:1', '/undo').ok).toBe(true);
});

test('an upgrade stops the countdown of a server that has played since it was taken for gone', () => {
  const { path } = released();
  const db = new Database(path);
  db.exec("INSERT INTO departures VALUES ('terminal', 1), ('gone', 1)").close();
  expect(openGame({ path }).table.services.sql.all('SELECT server_id, commands_only FROM departures')).toEqual([
    { server_id: 'gone', commands_only: 0 },
    { server_id: 'terminal', commands_only: 1 },
  ]);
});

test('writes are durable and keys are enforced', () => {
  const { db } = openDatabase(released().path);
  expect(['journal_mode', 'synchronous', 'foreign_keys'].map((name) => db.pragma(name, { simple: true }))).toEqual([
    'wal',
    2,
    1,
  ]);
  db.close();
});

test('a migration runs after a backup', () => {
  const { home, path } = released();
  openDatabase(path, [...readMigrations(), 'CREATE TABLE later (x INTEGER) STRICT']).close();
  const backup = readdirSync(home).find((name) => name.endsWith('.bak'));
  expect([pragma(path, 'user_version'), pragma(join(home, backup), 'user_version')]).toEqual([LATEST + 1, 1]);
  expect(openGame({ path: join(home, backup) }).play('#torg /status').characters).toMatchObject(EXPECTED.torg);
});

test('a migration that fails leaves nothing half done', () => {
  const { path } = released();
  expect(() => openDatabase(path, [...readMigrations(), 'DELETE FROM characters', 'NOT SQL'])).toThrow(/syntax/);
  expect(openGame({ path }).play('#torg /status').characters).toMatchObject(EXPECTED.torg);
});

test.each([
  ['user_version = 99', /newer psibot/],
  ['application_id = 7', /another program/],
])('a database with %s is refused untouched', (setting, reason) => {
  const { path } = released();
  pragma(path, setting);
  const before = readFileSync(path);
  expect(() => openDatabase(path)).toThrow(reason);
  expect(readFileSync(path).equals(before)).toBe(true);
});
