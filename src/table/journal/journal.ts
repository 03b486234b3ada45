import { z } from 'zod';
import { Refusal } from '../../rules/refusal.ts';
import {
  type EntryRow,
  entryRow,
  entryRows,
  type HeadRow,
  headsAfter,
  headsBefore,
  insertEntry,
  lastEntryNumber,
  setUndoneBy,
} from '../../store/entries.ts';
import { ensureSeat } from '../../store/seats.ts';
import type { Sql } from '../../store/sql.ts';
import { checkDeadline } from '../deadline.ts';
import { bodySchema, type Entry, type Head, headSchema, stands } from './entry.ts';

/** More than this cannot be listed in one question. */
const MOST_IN_THE_WAY = 20;

const BYTES_PER_CHECK = 4000;
const [heads, bodies] = [z.compile(headSchema), z.compile(bodySchema)];

function headOf({ number, undoneBy, messageId, head }: HeadRow): Head {
  checkDeadline();
  return { number, undoneBy, messageId, ...heads.parse(JSON.parse(head)) };
}

function entryOf(row: EntryRow): Entry {
  checkDeadline(Math.floor((row.body?.length ?? 0) / BYTES_PER_CHECK));
  return { ...headOf(row), body: row.body === null ? null : bodies.parse(JSON.parse(row.body)) };
}

/** One game's history. Entries are appended, and marked when undone, but never rewritten. */
export class Journal {
  constructor(
    private readonly sql: Sql,
    private readonly gameId: number,
  ) {}

  lastNumber(): number {
    return lastEntryNumber(this.sql, this.gameId);
  }

  get(number: number): Entry {
    const row = entryRow(this.sql, this.gameId, number);
    if (!row) throw new Refusal(`There is no entry ${number}. /log lists them.`);
    return entryOf(row);
  }

  append({ number, undoneBy, messageId, body, ...head }: Entry): void {
    insertEntry(this.sql, this.gameId, {
      number,
      undoneBy,
      messageId,
      head: JSON.stringify(head),
      body: body && JSON.stringify(body),
    });
    for (const userId of head.users) ensureSeat(this.sql, this.gameId, userId);
  }

  mark(number: number, undoneBy: number | null): void {
    setUndoneBy(this.sql, this.gameId, number, undoneBy);
  }

  *oldestFirst(): Generator<Entry> {
    for (const row of entryRows(this.sql, this.gameId)) yield entryOf(row);
  }

  /** Up to `most` heads that pass the test, newest first. */
  recent(most: number, test: (head: Head) => boolean, before = Number.MAX_SAFE_INTEGER): Head[] {
    const found: Head[] = [];
    for (const row of headsBefore(this.sql, this.gameId, before)) {
      const head = headOf(row);
      if (test(head) && found.push(head) >= most) break;
    }
    return found;
  }

  touchedSince(number: number, keys: readonly string[]): boolean {
    for (const row of headsAfter(this.sql, this.gameId, number)) {
      if (headOf(row).touched.some((key) => keys.includes(key))) return true;
    }
    return false;
  }

  /** The later entries that build on this one, directly or through each other, oldest first, until there are `enough`. */
  inTheWay(entry: Head, enough = Infinity): Head[] {
    const keys = new Set(entry.touched);
    const chain = [entry];
    for (const row of headsAfter(this.sql, this.gameId, entry.number)) {
      const later = headOf(row);
      const builds = later.touched.some((key) => keys.has(key)) || chain.some(({ number }) => number === later.amends);
      if (builds && later.kind === 'note')
        throw new Refusal(
          `Entry ${later.number}, which cannot be undone, has built on entry ${entry.number}. Name another entry with entry:.`,
        );
      if (!stands(later) || !builds) continue;
      if (chain.push(later) > MOST_IN_THE_WAY + 1) {
        throw new Refusal(
          `More than ${MOST_IN_THE_WAY} later entries build on entry ${entry.number}. Undo newer ones first, or set the numbers with /character adjust.`,
        );
      }
      if (chain.length > enough) break;
      for (const key of later.touched) keys.add(key);
    }
    return chain.slice(1);
  }
}
