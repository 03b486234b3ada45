// One game's history. An undo or an amendment adds an entry, and does not rewrite what an older entry says.
import { z } from 'zod';
import type { EntryNumber, GameId } from '#store/ids';
import * as store from '#store/index';
import { checkDeadline, requireWorker } from '#table/deadline';
import { Refusal } from '#text';
import { bodySchema, type Entry, type Head, headSchema, MOST_REPLAYED, stands } from './entry.ts';

const BYTES_PER_CHECK = 4000;
/** SQLite cannot be interrupted while it searches, so a longer search runs on a worker. */
const MOST_SEARCHED_AT_ONCE = 20_000;
const compiledHead = z.compile(headSchema);
const compiledBody = z.compile(bodySchema);

function headOf({ number, undoneBy, messageId, head }: store.HeadRow): Head {
  checkDeadline(1 + head.length / BYTES_PER_CHECK);
  return { number, undoneBy, messageId, ...compiledHead.parse(JSON.parse(head)) };
}

function entryOf(row: store.EntryRow): Entry {
  checkDeadline((row.body?.length ?? 0) / BYTES_PER_CHECK);
  return { ...headOf(row), body: row.body === null ? null : compiledBody.parse(JSON.parse(row.body)) };
}

export class Journal {
  constructor(
    private readonly sql: store.Sql,
    private readonly gameId: GameId,
  ) {}

  nextNumber(): EntryNumber {
    return store.nextEntryNumber(this.sql, this.gameId);
  }

  get(number: EntryNumber): Entry {
    const row = store.entryRow(this.sql, this.gameId, number);
    if (!row) throw new Refusal(`There is no entry ${number}. /log lists them.`);
    return entryOf(row);
  }

  /** Validates first, so that nothing is stored that could not be read back. */
  put({ number, undoneBy, messageId, body, ...head }: Entry): void {
    compiledHead.parse(head);
    if (body) compiledBody.parse(body);
    const json = { head: JSON.stringify(head), body: body && JSON.stringify(body) };
    store.putEntry(this.sql, this.gameId, { number, undoneBy, messageId, ...json });
    for (const userId of head.users) store.ensureSeat(this.sql, this.gameId, userId);
  }

  mark(number: EntryNumber, undoneBy: EntryNumber | null): void {
    store.setUndoneBy(this.sql, this.gameId, number, undoneBy);
  }

  *oldestFirst(): Generator<Entry> {
    for (const row of store.entryRows(this.sql, this.gameId)) yield entryOf(row);
  }

  *headsFrom(number: EntryNumber): Generator<Head> {
    for (const row of store.headsFrom(this.sql, this.gameId, number)) yield headOf(row);
  }

  /** Oldest first. Undone amendments are left out. */
  amendmentsAfter(number: EntryNumber): Head[] {
    return store.amendmentHeadsAfter(this.sql, this.gameId, number).map(headOf).filter(stands);
  }

  /** The entries that turned a player's character into an NPC. Undone ones are left out. */
  concealments(): Head[] {
    const heads = store.concealingHeads(this.sql, this.gameId).map(headOf);
    return heads.filter(({ undoneBy }) => undoneBy === null);
  }

  /** The entry as it was first made, before any amendment. */
  originOf(entry: Head): Head {
    let origin = entry;
    while (origin.amends !== undefined && origin.amends < origin.number) origin = this.get(origin.amends);
    return origin;
  }

  /** The last amendment of an entry, or else the entry itself. */
  latestVersion(number: EntryNumber): EntryNumber {
    let latest = number;
    for (const head of this.amendmentsAfter(number)) if (head.amends === latest) latest = head.number;
    return latest;
  }

  /** From entry `from` on: the amendments, and the entries that open or settle this kind of decision. */
  headsAbout(kind: string, from: number): Head[] {
    if (this.nextNumber() - from > MOST_SEARCHED_AT_ONCE) requireWorker();
    return Array.from(store.headsAboutDecisions(this.sql, this.gameId, kind, from), headOf);
  }

  /** The first entry with a decision whose time has not run out. Older entries than a replay can reach are ignored. */
  firstUnexpired(newest: number, clock: number): number | undefined {
    return store.firstUnexpiredOpening(this.sql, this.gameId, newest - MOST_REPLAYED, clock);
  }

  /** Newest first. */
  recent(most: number, test: (head: Head) => boolean, before = this.nextNumber()): Head[] {
    const found: Head[] = [];
    for (const row of store.headsBefore(this.sql, this.gameId, before)) {
      const head = headOf(row);
      if (!test(head)) continue;
      found.push(head);
      if (found.length >= most) break;
    }
    return found;
  }
}
