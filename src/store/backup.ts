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
    // Play continues after a backup. If a restored game reused its dice secrets, it would repeat known rolls.
    copy.exec("UPDATE secrets SET state = 'retired' WHERE state = 'live'");
    copy.close();
    renameSync(partial, file);
  } finally {
    // A partial copy may have filled the disk.
    rmSync(partial, { force: true });
  }
}
