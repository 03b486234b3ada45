import { existsSync, renameSync, rmSync } from 'node:fs';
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
