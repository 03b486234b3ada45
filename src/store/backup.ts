import { existsSync, renameSync, rmSync } from 'node:fs';
import Database from 'better-sqlite3';

/** Copies a database that may be in use. The copy appears under its name only when it is whole. */
export function backUp(db: Database.Database, file: string): void {
  if (existsSync(file)) throw new Error(`${file} already exists`);
  const partial = `${file}.partial`;
  rmSync(partial, { force: true });
  try {
    db.prepare('VACUUM INTO ?').run(partial);
    const copy = new Database(partial);
    // Play goes on after the copy. Restored with the same secrets, it would repeat rolls that players have seen.
    copy.exec("UPDATE secrets SET state = 'retired' WHERE state = 'live'");
    copy.close();
    renameSync(partial, file);
  } finally {
    // A copy that ran out of room must not keep the disk full.
    rmSync(partial, { force: true });
  }
}
