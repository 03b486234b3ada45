import { existsSync, readdirSync, renameSync, rmSync } from 'node:fs';
import { basename, dirname, join } from 'node:path';
import Database from 'better-sqlite3';

/** Copies a database, even while it is in use. `file` appears only once the copy is complete. */
export function backUp(db: Database.Database, file: string): void {
  if (existsSync(file)) throw new Error(`${file} already exists`);
  const partial = `${file}.partial`;
  rmSync(partial, { force: true });
  try {
    db.prepare('VACUUM INTO ?').run(partial);
    const copy = new Database(partial);
    // Retire the dice secrets in the copy. Otherwise a restored game would repeat rolls that the original has made.
    copy.exec("UPDATE secrets SET state = 'retired' WHERE state = 'live'");
    copy.close();
    renameSync(partial, file);
  } finally {
    // A failed copy would waste space on a disk that may already be full.
    rmSync(partial, { force: true });
  }
}

/** The suffix of a copy made before a migration, or of SQLite's files for it. A host's own backups do not match. */
const COPY_SUFFIX = /^\.v\d+-\d{13}\.bak(\.partial)?(-journal|-wal|-shm)?$/;

/** SQLite cannot copy inside a transaction. So a second connection makes the copy while `db` holds the write lock. */
export function copyBeforeUpgrade(db: Database.Database, version: number): void {
  // The bot connects in exclusive mode only when the disk is full, so there is no room for a copy.
  if (db.pragma('locking_mode', { simple: true }) === 'exclusive')
    throw new Database.SqliteError('database or disk is full', 'SQLITE_FULL');
  const reader = new Database(db.name, { fileMustExist: true });
  try {
    backUp(reader, `${db.name}.v${version}-${Date.now()}.bak`);
  } finally {
    reader.close();
  }
}

/** Delete the unfinished copies only while holding the write lock, so that no other process can be writing one. */
export function deleteUpgradeCopies(db: Database.Database, which: 'all' | 'unfinished'): void {
  if (db.memory) return;
  const [folder, databaseName] = [dirname(db.name), basename(db.name)];
  for (const name of readdirSync(folder)) {
    const suffix = name.slice(databaseName.length);
    const isCopy = name.startsWith(databaseName) && COPY_SUFFIX.test(suffix);
    if (isCopy && (which === 'all' || suffix.includes('.partial'))) rmSync(join(folder, name), { force: true });
  }
}
