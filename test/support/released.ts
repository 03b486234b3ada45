import { copyFileSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import Database from 'better-sqlite3';
import { folder } from './server.ts';
import { importedGame, openGame } from './table.ts';

/** The fixtures of one release, by the start of their file names. */
export function release(prefix) {
  const fixture = (name) => new URL(`../fixtures/${prefix}${name}`, import.meta.url);
  const EXPECTED = JSON.parse(readFileSync(fixture('.json'), 'utf8'));
  const exportOf = (id) => readFileSync(fixture(`-${id}.json.gz`));
  const fromExport = (id) => importedGame(id, exportOf(id));

  /** `beforeUpgrade` is SQL to run on the released database. */
  function fromDatabase(beforeUpgrade = '') {
    const path = join(folder(), 'psibot.db');
    copyFileSync(fixture('.sqlite'), path);
    new Database(path).exec(beforeUpgrade).close();
    const game = openGame({ path });
    // Buttons expire, and the fixture only grows older.
    game.table.services.now = () => EXPECTED.madeAt ?? 0;
    return game;
  }

  const sources = [
    ['database', () => fromDatabase()],
    ['export', fromExport],
  ];
  return { fixture, EXPECTED, exportOf, fromDatabase, fromExport, sources };
}
