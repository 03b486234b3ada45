import { deflateRawSync, inflateRawSync } from 'node:zlib';
import { type EntryNumber, entryNumberSchema, type GameId } from './ids.ts';
import type { Sql } from './sql.ts';

export interface HeadRow {
  number: EntryNumber;
  undoneBy: EntryNumber | null;
  messageId: string | null;
  head: string;
}

export interface EntryRow extends HeadRow {
  body: string | null;
}

type Stored = HeadRow & { body: Buffer | null };

const ROWS_AT_ONCE = 16;
const HEAD = 'SELECT number, undone_by AS undoneBy, message_id AS messageId, head';
const ENTRY = `${HEAD}, deflated_body AS body FROM entries`;
/** zlib options for small inputs. With the defaults, setting up zlib takes longer than compressing an entry. */
const SMALL = { level: 1, windowBits: 12, memLevel: 5, chunkSize: 2048 };

export function deflated(body: string): Buffer {
  return deflateRawSync(body, SMALL);
}

function inflated({ body, ...row }: Stored): EntryRow {
  return { ...row, body: body && inflateRawSync(body, { chunkSize: 4096 }).toString() };
}

export function nextEntryNumber(sql: Sql, gameId: GameId): EntryNumber {
  const row = sql.get<{ last: number | null }>('SELECT max(number) AS last FROM entries WHERE game_id = ?', gameId);
  return entryNumberSchema.parse((row?.last ?? 0) + 1);
}

export function lastEntry(sql: Sql, gameId: GameId): { number: EntryNumber; tag: string | null } | undefined {
  return sql.get('SELECT number, tag FROM entries WHERE game_id = ? ORDER BY number DESC LIMIT 1', gameId);
}

export function hasEntryTagged(sql: Sql, gameId: GameId, number: number, tag: string | null): boolean {
  const query = 'SELECT 1 FROM entries WHERE game_id = ? AND number = ? AND tag IS ?';
  return sql.get(query, gameId, number, tag) !== undefined;
}

/** From entry `number` on, finds the amendments and the entries that open or settle this kind of decision. */
export function headsAboutDecisions(sql: Sql, gameId: GameId, kind: string, number: number): IterableIterator<HeadRow> {
  const where = `game_id = ? AND number >= ? AND (instr(head, ?) OR instr(head, '"amends":'))`;
  const ofKind = `"kind":${JSON.stringify(kind)}`;
  return sql.each(`${HEAD} FROM entries WHERE ${where} ORDER BY number`, gameId, number, ofKind);
}

/** From entry `number` on, finds the first entry that opened a decision whose time has not run out at `clock`. */
export function firstUnexpiredOpening(sql: Sql, gameId: GameId, number: number, clock: number): number | undefined {
  const query = `SELECT number FROM entries INDEXED BY timed_openings, json_each(head, '$.opens')
    WHERE game_id = ? AND number >= ? AND instr(head, '"until":') AND value ->> 'until' >= ? ORDER BY number LIMIT 1`;
  return sql.get<{ number: number }>(query, gameId, number, clock)?.number;
}

export function amendmentHeadsAfter(sql: Sql, gameId: GameId, number: EntryNumber): HeadRow[] {
  const where = `game_id = ? AND number > ? AND instr(head, '"amends":')`;
  return sql.all(`${HEAD} FROM entries INDEXED BY amendments WHERE ${where} ORDER BY number`, gameId, number);
}

export function concealingHeads(sql: Sql, gameId: GameId): HeadRow[] {
  const query = `${HEAD} FROM entries INDEXED BY concealments WHERE game_id = ? AND instr(head, '"conceals":')`;
  return sql.all(query, gameId);
}

export function entryRow(sql: Sql, gameId: GameId, number: EntryNumber): EntryRow | undefined {
  const row = sql.get<Stored>(`${ENTRY} WHERE game_id = ? AND number = ?`, gameId, number);
  return row && inflated(row);
}

export function headsFrom(sql: Sql, gameId: GameId, number: EntryNumber): IterableIterator<HeadRow> {
  return sql.each(`${HEAD} FROM entries WHERE game_id = ? AND number >= ? ORDER BY number`, gameId, number);
}

export function headsBefore(sql: Sql, gameId: GameId, number: EntryNumber): IterableIterator<HeadRow> {
  return sql.each(`${HEAD} FROM entries WHERE game_id = ? AND number < ? ORDER BY number DESC`, gameId, number);
}

export function* entryRows(sql: Sql, gameId: GameId): Generator<EntryRow> {
  const page = `${ENTRY} WHERE game_id = ? AND number > ? ORDER BY number`;
  for (const row of sql.paged<Stored>(page, ({ number }) => number, gameId)) yield inflated(row);
}

export function putEntry(sql: Sql, gameId: GameId, { number, undoneBy, messageId, head, body }: EntryRow): void {
  const upsert = `INSERT INTO entries (game_id, number, undone_by, message_id, head, deflated_body, tag)
    VALUES (?, ?, ?, ?, ?, ?, hex(randomblob(3)))
    ON CONFLICT DO UPDATE SET head = excluded.head, deflated_body = excluded.deflated_body`;
  sql.run(upsert, gameId, number, undoneBy, messageId, head, body && deflated(body));
}

export function setUndoneBy(sql: Sql, gameId: GameId, number: EntryNumber, undoneBy: EntryNumber | null): void {
  sql.run('UPDATE entries SET undone_by = ? WHERE game_id = ? AND number = ?', undoneBy, gameId, number);
}

export function setMessageId(sql: Sql, gameId: GameId, number: EntryNumber, messageId: string): void {
  const update = 'UPDATE entries SET message_id = ? WHERE game_id = ? AND number = ? AND deflated_body IS NOT NULL';
  sql.run(update, messageId, gameId, number);
}

export function entryRowsAfter(sql: Sql, gameId: GameId, number: number): EntryRow[] {
  const query = `${ENTRY} WHERE game_id = ? AND number > ? ORDER BY number LIMIT ?`;
  return sql.all<Stored>(query, gameId, number, ROWS_AT_ONCE).map(inflated);
}

export function deleteMessageId(sql: Sql, gameId: GameId, number: EntryNumber): void {
  sql.run('UPDATE entries SET message_id = NULL WHERE game_id = ? AND number = ?', gameId, number);
}
