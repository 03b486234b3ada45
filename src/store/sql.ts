import Database from 'better-sqlite3';

/** A connection that prepares each statement once. */
export class Sql {
  readonly #statements = new Map<string, Database.Statement>();
  readonly #transaction: Database.Transaction<(work: () => void) => void>;

  constructor(readonly db: Database.Database) {
    this.#transaction = db.transaction((work) => work());
  }

  #prepare<Row>(text: string): Database.Statement<unknown[], Row> {
    const statement = this.#statements.get(text) ?? this.db.prepare(text);
    this.#statements.set(text, statement);
    return statement as Database.Statement<unknown[], Row>;
  }

  get<Row>(text: string, ...params: unknown[]): Row | undefined {
    return this.#prepare<Row>(text).get(...params);
  }

  all<Row>(text: string, ...params: unknown[]): Row[] {
    return this.#prepare<Row>(text).all(...params);
  }

  /** Reads rows as they are asked for. Nothing can be written until the loop ends. */
  each<Row>(text: string, ...params: unknown[]): IterableIterator<Row> {
    return this.#prepare<Row>(text).iterate(...params);
  }

  run(text: string, ...params: unknown[]): Database.RunResult {
    return this.#prepare(text).run(...params);
  }

  /** All of `work` or none of it. Inside another transaction it is a savepoint. */
  atomically<Value>(work: () => Value): Value {
    let value!: Value;
    this.#transaction.immediate(() => {
      value = work();
    });
    return value;
  }

  /** Deleted rows linger in the write-ahead log until it is emptied. */
  emptyLog(): void {
    this.db.pragma('wal_checkpoint(TRUNCATE)');
  }

  close(): void {
    this.db.close();
  }
}

export type Trouble = 'locked' | 'full';

/** Names a failure that is the host's circumstance and no fault in the program or the data. */
export function troubleOf(error: unknown): Trouble | undefined {
  if (!(error instanceof Database.SqliteError)) return undefined;
  if (/^SQLITE_(BUSY|LOCKED)/.test(error.code)) return 'locked';
  return /^SQLITE_(FULL|IOERR|READONLY)/.test(error.code) ? 'full' : undefined;
}
