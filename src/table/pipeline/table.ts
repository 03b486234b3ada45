import * as store from '#store/index';
import type { Registry } from '#table/command/registry';
import { Overdue, withDeadline } from '#table/deadline';
import type { Services } from '#table/game/context';
import { DamagedGame } from '#table/game/games';
import type { Reply, Request } from '#table/protocol';
import { plainRefusal } from '#table/reply/present';
import { Refusal } from '#text';
import { answer } from './answer.ts';
import { PartlyErased } from './forget.ts';

const APOLOGIES = {
  locked: 'The bot’s database is busy, so nothing was changed. Try again in a moment.',
  unwritable: 'The bot cannot write to its disk, so nothing was changed. Tell the host, then try again.',
  overtaken: 'Another command changed this game at the same moment, so nothing was done. Try again.',
  damaged:
    'This game’s saved data is damaged, so nothing was changed. Its GM can replace it with /game import, or the host can restore a backup.',
  erasing:
    'The bot could not finish, so you may be only partly erased. Use /forget-me again, and tell the host if it fails too.',
  fault:
    'Something went wrong in the bot, and nothing was changed. Try again, and tell the host if it keeps happening.',
};
/** No reply is sent until its whole batch is done, so a batch is kept short. */
const BATCH_MS = 30;
/** Emptying the write-ahead log fails while another connection is reading it, so it is retried. */
const TRIES_TO_EMPTY_LOG = 5;

/** `undefined` means that the request was a duplicate. */
type Result = Reply | undefined | Overdue;

/** Applies each request whole or not at all. A request's changes are on disk before its reply is returned. */
export class Table {
  readonly #deferred: (() => void)[] = [];

  constructor(
    readonly services: Services,
    readonly registry: Registry,
    readonly report: (error: unknown) => void,
  ) {}

  handle(request: Request): Reply | undefined {
    try {
      return answer(this.services, this.registry, request);
    } catch (error) {
      return this.#recover(error, () => this.#readOnly(request));
    }
  }

  /** Runs requests in turn, in one transaction with one disk sync. A slow batch stops early, with fewer results. */
  handleAll(requests: readonly Request[]): Result[] {
    try {
      return this.services.sql.atomically(() => {
        this.saveDeferred();
        return inTurn(requests, (request) => this.#isolated(request));
      });
    } catch (error) {
      return inTurn(requests, (request) => this.#recover(error, () => withDeadline(() => this.#readOnly(request))));
    }
  }

  /** A bug or a damaged game fails only this request. Trouble with the disk fails the whole batch. */
  #isolated(request: Request): Reply | undefined {
    try {
      return withDeadline(() => answer(this.services, this.registry, request));
    } catch (error) {
      if (error instanceof Overdue || store.troubleOf(error) || !this.services.sql.db.inTransaction) throw error;
      return this.#apologise(error);
    }
  }

  /** If the database cannot be written, this retries the request read-only. Other errors get an apology. */
  #recover(error: unknown, read: () => Reply | undefined): Reply | undefined {
    const apology = this.#apologise(error);
    if (!store.troubleOf(error)) return apology;
    try {
      return read();
    } catch (again) {
      if (again instanceof Overdue) throw again;
      return store.troubleOf(again) ? apology : this.#apologise(again);
    }
  }

  #readOnly(request: Request): Reply | undefined {
    const { db } = this.services.sql;
    db.pragma('query_only = ON');
    try {
      return answer({ ...this.services, readOnly: true }, this.registry, request);
    } finally {
      db.pragma('query_only = OFF');
    }
  }

  #apologise(error: unknown): Reply {
    // `answer` handles most refusals, but storing a refusal's buttons or rolls can throw a second one.
    if (error instanceof Refusal) return plainRefusal(error.message);
    if (error instanceof store.Overtaken) return plainRefusal(APOLOGIES.overtaken);
    this.report(error instanceof PartlyErased ? error.cause : error);
    if (error instanceof PartlyErased) return plainRefusal(APOLOGIES.erasing);
    return plainRefusal(APOLOGIES[error instanceof DamagedGame ? 'damaged' : (store.troubleOf(error) ?? 'fault')]);
  }

  /** Wipes deleted data from the disk. Returns false if the caller must try again later. */
  finishErasing(): boolean {
    const { sql, now } = this.services;
    try {
      // Erased data would survive in an upgrade's copies, whose old format the bot cannot edit.
      store.deleteUpgradeCopies(sql.db, 'all');
      for (const id of store.gamesToErase(sql, now())) sql.lazily(() => store.eraseGame(sql, id));
      for (let tries = 0; tries < TRIES_TO_EMPTY_LOG; tries++) if (sql.emptyLog()) return true;
    } catch (error) {
      this.report(error);
    }
    return false;
  }

  /** Saves a write with the next batch, to avoid an extra disk sync. It must be a write whose loss does no harm. */
  defer(write: () => void): void {
    this.#deferred.push(write);
  }

  /** Remembers where an entry was posted. */
  link(gameId: store.GameId, entry: store.EntryNumber, messageId: string): void {
    this.defer(() => store.setMessageId(this.services.sql, gameId, entry, messageId));
  }

  saveDeferred(): void {
    for (const write of this.#deferred.splice(0)) write();
  }
}

function inTurn(requests: readonly Request[], handle: (request: Request) => Reply | undefined): Result[] {
  const results: Result[] = [];
  const until = performance.now() + BATCH_MS;
  try {
    for (const request of requests) {
      results.push(handle(request));
      if (performance.now() > until) break;
    }
  } catch (error) {
    if (!(error instanceof Overdue)) throw error;
    results.push(error);
  }
  return results;
}
