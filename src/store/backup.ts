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
    // Play goes on after the copy is made, so a restored game must not reuse its secrets and repeat known rolls.
    copy.exec("UPDATE secrets SET state = 'retired' WHERE state = 'live'");
    copy.close();
    renameSync(partial, file);
  } finally {
    // A partial copy that filled the disk must not be left there.
    rmSync(partial, { force: true });
  }
}
