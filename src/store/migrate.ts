import { readdirSync, readFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { dirname, join } from 'node:path';
import type { Database } from 'better-sqlite3';
import { copyBeforeUpgrade, deleteUpgradeCopies } from './backup.ts';
import { deflated } from './entries.ts';
import { isOutOfRoom, troubleOf, waitingForUpgrade } from './sql.ts';

/** Marks a database as psibot's. It is "psib" in ASCII. */
const APPLICATION_ID = 0x70736962;

/** The SQL of each migration, in order. A database's version is the number of migrations applied to it. */
export function readMigrations(): string[] {
  const folder = join(dirname(createRequire(import.meta.url).resolve('psibot/package.json')), 'migrations');
  const names = readdirSync(folder).filter((name) => name.endsWith('.sql'));
  return names.sort().map((name) => readFileSync(join(folder, name), 'utf8'));
}

export function versionOf(db: Database): number {
  return Number(db.pragma('user_version', { simple: true }));
}

/** Throws if this release cannot use the database. It only reads, so a refused file is left as it was. */
export function requireCompatible(db: Database, migrations: readonly string[]): void {
  const empty = db.prepare('SELECT 1 FROM sqlite_schema').get() === undefined;
  if (!empty && db.pragma('application_id', { simple: true }) !== APPLICATION_ID)
    throw new Error('it belongs to another program');
  const version = versionOf(db);
  if (version > migrations.length)
    throw new Error(`it is from a newer psibot (format ${version}; this release reads up to ${migrations.length})`);
}

/** Another process may migrate while this one waits for the write lock, so the version is read again here. */
function migrateUnderLock(db: Database, migrations: readonly string[]): void {
  db.transaction(() => {
    requireCompatible(db, migrations);
    const version = versionOf(db);
    deleteUpgradeCopies(db, 'unfinished');
    if (version > 0 && version < migrations.length) copyBeforeUpgrade(db, version);
    for (const migration of migrations.slice(version)) db.exec(migration);
    db.pragma(`application_id = ${APPLICATION_ID}`);
    db.pragma(`user_version = ${migrations.length}`);
  }).immediate();
}

/** Migrates the database. It writes even to an up-to-date file, so that a read-only file fails at startup. */
export function migrate(db: Database, migrations: readonly string[]): void {
  db.function('deflate', deflated);
  if (versionOf(db) < migrations.length) {
    waitingForUpgrade(db, () => migrateUnderLock(db, migrations));
    return;
  }
  try {
    migrateUnderLock(db, migrations);
  } catch (error) {
    if (!isOutOfRoom(error) && troubleOf(error) !== 'locked') throw error;
  }
}
