import Database from 'better-sqlite3';

/** How long `inSteps` holds the write lock at a time. */
const STEP_MS = 10;
const GIVE_WAY_MS = 500;
const PAGE_ROWS = 16;
/** Long enough for another process to copy and upgrade a very large database. */
const UPGRADE_WAIT_MS = 5 * 60_000;

/** A write broke a key constraint, because another connection changed the database while `lazily()` was running. */
export class Overtaken extends Error {}

/**
 * A connection that prepares each statement once. It has two kinds of transaction: `atomically` for short work,
 * and `lazily` for a request, which may run long on a worker.
 */
export class Sql {
  db!: Database.Database;
  /** The main thread sets this flag while it wants the write lock. Workers then wait, so the main thread goes first. */
  rightOfWay: Int32Array = new Int32Array(new SharedArrayBuffer(Int32Array.BYTES_PER_ELEMENT));
  readonly #statements = new Map<string, Database.Statement>();
  #transaction!: Database.Transaction<(work: () => void) => void>;
  /** The checks that `lazily` will run when it takes the write lock. */
  #conditions?: (() => void)[];

  constructor(private readonly connect: () => Database.Database) {
    this.reconnect();
  }

  reconnect(): void {
    this.db?.close();
    this.#statements.clear();
    this.db = this.connect();
    this.#transaction = this.db.transaction((work) => work());
  }

  #prepare<Row>(text: string): Database.Statement<unknown[], Row> {
    const statement = this.#statements.get(text) ?? this.db.prepare(text);
    this.#statements.set(text, statement);
    if (this.#conditions && !statement.readonly && !this.db.inTransaction) {
      Atomics.wait(this.rightOfWay, 0, 1, GIVE_WAY_MS);
      this.db.exec('BEGIN IMMEDIATE');
      for (const condition of this.#conditions.splice(0)) condition();
    }
    return statement as Database.Statement<unknown[], Row>;
  }

  get<Row>(text: string, ...params: unknown[]): Row | undefined {
    return this.#prepare<Row>(text).get(...params);
  }

  all<Row>(text: string, ...params: unknown[]): Row[] {
    return this.#prepare<Row>(text).all(...params);
  }

  /** Reads rows one at a time. This connection cannot write until the iteration ends. */
  each<Row>(text: string, ...params: unknown[]): IterableIterator<Row> {
    return this.#prepare<Row>(text).iterate(...params);
  }

  /**
   * Reads in pages, because a long read makes the write-ahead log grow.
   * The query's final `?` receives the key of the previous page's last row.
   */
  *paged<Row>(text: string, keyOf: (row: Row) => number, ...params: unknown[]): Generator<Row> {
    for (let after = 0; ; ) {
      const rows = this.all<Row>(`${text} LIMIT ${PAGE_ROWS}`, ...params, after);
      const last = rows.at(-1);
      if (!last) return;
      yield* rows;
      after = keyOf(last);
    }
  }

  run(text: string, ...params: unknown[]): Database.RunResult {
    return this.#prepare(text).run(...params);
  }

  /** Runs `work` in a transaction, or in a savepoint if a transaction is already open. */
  atomically<Value>(work: () => Value): Value {
    const outermost = !this.db.inTransaction;
    let value!: Value;
    if (outermost) Atomics.store(this.rightOfWay, 0, 1);
    try {
      this.#transaction.immediate(() => {
        value = work();
      });
    } finally {
      if (outermost) {
        Atomics.store(this.rightOfWay, 0, 0);
        Atomics.notify(this.rightOfWay, 0);
      }
    }
    return value;
  }

  /** Like `atomically`, but takes the write lock only at the first write, so that long reads block no other writer. */
  lazily<Value>(work: () => Value): Value {
    if (this.db.inTransaction) return this.atomically(work);
    this.#conditions = [];
    const versionAtStart = this.#dataVersion();
    try {
      const value = work();
      if (this.db.inTransaction) this.db.exec('COMMIT');
      return value;
    } catch (cause) {
      if (!isBrokenKey(cause) || this.#dataVersion() === versionAtStart) throw cause;
      throw new Overtaken('another writer came first', { cause });
    } finally {
      this.#conditions = undefined;
      this.rollBack();
    }
  }

  /** Changes whenever another connection commits. */
  #dataVersion(): unknown {
    return this.db.pragma('data_version', { simple: true });
  }

  /** Registers a check to run when `lazily()` takes the write lock. The check should throw if its data is stale. */
  beforeWriting(condition: () => void): void {
    if (!this.db.inTransaction) this.#conditions?.push(condition);
  }

  /** Commits partway through a `lazily()` transaction, which releases the write lock. */
  commit(): void {
    if (!this.db.inTransaction) return;
    this.db.exec('COMMIT');
    // Checkpoint now. Otherwise the next player's command would be delayed by checkpointing these writes.
    this.db.pragma('wal_checkpoint(PASSIVE)');
  }

  rollBack(): void {
    if (this.db.inTransaction) this.db.exec('ROLLBACK');
  }

  /** Calls `more()` until it returns false, and commits every few milliseconds. Use this inside `lazily()`. */
  inSteps(more: () => boolean): void {
    for (let began = performance.now(); more(); ) {
      if (performance.now() - began < STEP_MS) continue;
      this.commit();
      began = performance.now();
    }
    this.commit();
  }

  /** Empties the write-ahead log, which still holds deleted rows. Returns false if an open reader prevents that. */
  emptyLog(): boolean {
    // The timeout is 0, because waiting for a reader would block every writer.
    return withBusyTimeout(this.db, 0, () =>
      ['PASSIVE', 'TRUNCATE'].every((mode) => this.db.pragma(`wal_checkpoint(${mode})`, { simple: true }) === 0),
    );
  }

  /** Whether other connections are locked out. The bot uses this mode only if the disk was full when it connected. */
  get exclusive(): boolean {
    return !this.db.memory && this.db.pragma('locking_mode', { simple: true }) === 'exclusive';
  }

  close(): void {
    this.db.close();
  }
}

function withBusyTimeout<Value>(db: Database.Database, ms: number, work: () => Value): Value {
  const usualMs = db.pragma('busy_timeout', { simple: true });
  db.pragma(`busy_timeout = ${ms}`);
  try {
    return work();
  } finally {
    db.pragma(`busy_timeout = ${usualMs}`);
  }
}

/** Runs `work` with a long lock timeout, because another process may be upgrading the database. */
export function waitingForUpgrade<Value>(db: Database.Database, work: () => Value): Value {
  return withBusyTimeout(db, UPGRADE_WAIT_MS, work);
}

function isBrokenKey(error: unknown): boolean {
  return error instanceof Database.SqliteError && /^SQLITE_CONSTRAINT_(PRIMARYKEY|UNIQUE|FOREIGNKEY)/.test(error.code);
}

/** SQLite reports a disk quota or a file size limit as an I/O error. */
export function isOutOfRoom(error: unknown): boolean {
  return error instanceof Database.SqliteError && /^SQLITE_(FULL|IOERR)/.test(error.code);
}

/** Classifies an error caused by the host's machine, such as a full disk. Other errors give undefined. */
export function troubleOf(error: unknown): 'locked' | 'unwritable' | undefined {
  if (!(error instanceof Database.SqliteError)) return undefined;
  if (/^SQLITE_(BUSY|LOCKED)/.test(error.code)) return 'locked';
  return isOutOfRoom(error) || error.code.startsWith('SQLITE_READONLY') ? 'unwritable' : undefined;
}
