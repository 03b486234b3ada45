// The copies of the database that the bot makes by itself, before a migration. A host's own backups are never touched.

import { readdirSync, rmSync } from 'node:fs';
import { basename, dirname, join } from 'node:path';
import Database from 'better-sqlite3';
import { backUp } from './backup.ts';

/** The suffix that a copy adds to the database's name, including the files that SQLite may leave beside a copy. */
const COPY_SUFFIX = /^\.v\d+-\d{13}\.bak(\.partial)?(-journal|-wal|-shm)?$/;

/** SQLite copies only outside a transaction, so a second connection makes the copy while `db` holds the write lock. */
export function copyBeforeUpgrade(db: Database.Database, version: number): void {
  // Only a full disk makes a connection exclusive, and an exclusive connection would shut out the second one.
  if (db.pragma('locking_mode', { simple: true }) === 'exclusive')
    throw new Database.SqliteError('database or disk is full', 'SQLITE_FULL');
  const reader = new Database(db.name, { fileMustExist: true });
  try {
    backUp(reader, `${db.name}.v${version}-${Date.now()}.bak`);
  } finally {
    reader.close();
  }
}

function deleteCopies(db: Database.Database, isUnwanted: (suffix: string) => boolean): void {
  if (db.memory) return;
  const [folder, databaseName] = [dirname(db.name), basename(db.name)];
  for (const name of readdirSync(folder)) {
    const suffix = name.slice(databaseName.length);
    if (name.startsWith(databaseName) && COPY_SUFFIX.test(suffix) && isUnwanted(suffix))
      rmSync(join(folder, name), { force: true });
  }
}

/** The caller holds the write lock, so no other process is still writing a copy. */
export function deleteUnfinishedCopies(db: Database.Database): void {
  deleteCopies(db, (suffix) => suffix.includes('.partial'));
}

/** A copy is in an older format, which this release cannot edit. So erasing anything deletes the whole copy. */
export function deleteUpgradeCopies(db: Database.Database): void {
  deleteCopies(db, () => true);
}
