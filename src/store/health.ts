import { versionOf } from './migrate.ts';
import type { Sql } from './sql.ts';

export interface DatabaseHealth {
  version: number;
  /** The problem that SQLite's `quick_check` reported, if any. */
  damage?: string;
}

/** Throws if the database cannot be written. */
export function checkHealth({ db }: Sql): DatabaseHealth {
  db.exec(`BEGIN IMMEDIATE; PRAGMA user_version = ${versionOf(db)}; ROLLBACK`);
  const verdict = String(db.pragma('quick_check', { simple: true }));
  return { version: versionOf(db), damage: verdict === 'ok' ? undefined : verdict };
}
