// The bot copies the database before each migration. This file manages those copies, and never a host's own backups.

import { readdirSync, rmSync } from 'node:fs';
import { basename, dirname, join } from 'node:path';
import Database from 'better-sqlite3';
import { backUp } from './backup.ts';

/** Matches the suffix of a copy's file name. It also matches SQLite's temporary files for that copy. */
const COPY_SUFFIX = /^\.v\d+-\d{13}\.bak(\.partial)?(-journal|-wal|-shm)?$/;

/** SQLite cannot copy inside a transaction. So a second connection makes the copy while `db` holds the write lock. */
export function copyBeforeUpgrade(db: Database.Database, version: number): void {
  // An exclusive connection means that the disk is full. It would also block the second connection.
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

/** This release cannot erase data inside an old-format copy, so any erasure deletes the copies entirely. */
export function deleteUpgradeCopies(db: Database.Database): void {
  deleteCopies(db, () => true);
}
