import Database from 'better-sqlite3';
import { migrate, readMigrations, requireCompatible } from './migrate.ts';
import { Sql } from './sql.ts';

/** Every waiting interaction shares Discord's three seconds, so a lock is not waited out. */
const BUSY_TIMEOUT_MS = 100;
/** The operating system caches the file too, so more than this buys little speed. */
const CACHE_KIB = 4000;
/** Four times SQLite's default: with many games a checkpoint's writes are scattered, and cost less in bulk. */
const CHECKPOINT_PAGES = 4000;

/** Opens a database for play, creating or migrating it. Throws if it cannot be written. */
export function openDatabase(path: string, migrations: readonly string[] = readMigrations()): Sql {
  const db = new Database(path);
  try {
    requireCompatible(db, migrations);
    db.pragma('journal_mode = WAL');
    db.pragma('synchronous = FULL');
    db.pragma(`wal_autocheckpoint = ${CHECKPOINT_PAGES}`);
    db.pragma('foreign_keys = ON');
    db.pragma('secure_delete = ON');
    db.pragma('temp_store = MEMORY');
    db.pragma(`cache_size = -${CACHE_KIB}`);
    migrate(db, migrations);
    db.pragma(`busy_timeout = ${BUSY_TIMEOUT_MS}`);
    return new Sql(db);
  } catch (error) {
    db.close();
    throw error;
  }
}

/** Opens an existing database without migrating it, beside a bot that may be running. */
export function inspectDatabase(path: string): Sql {
  const db = new Database(path, { fileMustExist: true });
  requireCompatible(db, readMigrations());
  return new Sql(db);
}
