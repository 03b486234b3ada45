import Database from 'better-sqlite3';
import { migrate, readMigrations, requireCompatible, versionOf } from './migrate.ts';
import { isOutOfRoom, Sql } from './sql.ts';

/** How long the main thread waits for the write lock. Discord needs an answer within three seconds. */
const BUSY_TIMEOUT_MS = 400;
/** A worker can wait longer for the lock, because its reply to Discord has been deferred. */
const WORKER_BUSY_TIMEOUT_MS = 20_000;
/** The operating system caches the file too, so a larger cache adds little speed. */
const CACHE_KIB = 4000;
/** Four times SQLite's default. Writes are scattered across the file, so fewer, larger checkpoints cost less. */
const CHECKPOINT_PAGES = 4000;

function configure(db: Database.Database, busyTimeoutMs: number): Database.Database {
  db.pragma('journal_mode = WAL');
  db.pragma('synchronous = FULL');
  // On macOS a plain fsync leaves the data in the drive's cache. This pragma has no effect elsewhere.
  db.pragma('fullfsync = ON');
  db.pragma(`wal_autocheckpoint = ${CHECKPOINT_PAGES}`);
  db.pragma('foreign_keys = ON');
  db.pragma('secure_delete = ON');
  db.pragma('temp_store = MEMORY');
  db.pragma(`cache_size = -${CACHE_KIB}`);
  db.pragma(`busy_timeout = ${busyTimeoutMs}`);
  return db;
}

/** If the disk is too full for SQLite's `-shm` file, this retries in exclusive mode, which needs no such file. */
function connect(path: string, prepare: (db: Database.Database) => void, exclusive = false): Database.Database {
  const db = new Database(path);
  try {
    if (exclusive) db.pragma('locking_mode = EXCLUSIVE');
    prepare(db);
    return db;
  } catch (error) {
    db.close();
    if (exclusive || !isOutOfRoom(error)) throw error;
    return connect(path, prepare, true);
  }
}

/** Creates or migrates the database if necessary. An up-to-date database opens even on a full disk. */
export function openDatabase(path: string, migrations: readonly string[] = readMigrations()): Sql {
  return new Sql(() =>
    connect(path, (db) => {
      requireCompatible(db, migrations);
      migrate(configure(db, BUSY_TIMEOUT_MS), migrations);
    }),
  );
}

/** A worker thread's own connection to the database that the bot has open. */
export function joinDatabase(path: string, rightOfWay: Int32Array): Sql {
  const sql = new Sql(() => configure(new Database(path, { fileMustExist: true }), WORKER_BUSY_TIMEOUT_MS));
  sql.rightOfWay = rightOfWay;
  return sql;
}

/** Opens an existing database without migrating it. This is safe while the bot is running. */
export function inspectDatabase(path: string): Sql {
  const sql = new Sql(() => new Database(path, { fileMustExist: true }));
  requireCompatible(sql.db, readMigrations());
  return sql;
}

/** Returns the problem that SQLite's `quick_check` reports, if any. Throws if the database cannot be written. */
export function damageIn({ db }: Sql): string | undefined {
  db.exec(`BEGIN IMMEDIATE; PRAGMA user_version = ${versionOf(db)}; ROLLBACK`);
  const verdict = String(db.pragma('quick_check', { simple: true }));
  return verdict === 'ok' ? undefined : verdict;
}
