import type { Sql } from './sql.ts';

export interface HeadRow {
  number: number;
  undoneBy: number | null;
  messageId: string | null;
  head: string;
}

export interface EntryRow extends HeadRow {
  body: string | null;
}

const SCRUBBED_AT_ONCE = 50;
const HEAD = 'number, undone_by AS undoneBy, message_id AS messageId, head';

export function lastEntryNumber(sql: Sql, gameId: number): number {
  return (
    sql.get<{ last: number | null }>('SELECT max(number) AS last FROM entries WHERE game_id = ?', gameId)?.last ?? 0
  );
}

export function entryRow(sql: Sql, gameId: number, number: number): EntryRow | undefined {
  return sql.get(`SELECT ${HEAD}, body FROM entries WHERE game_id = ? AND number = ?`, gameId, number);
}

/** Oldest first. */
export function headsAfter(sql: Sql, gameId: number, number: number): IterableIterator<HeadRow> {
  return sql.each(`SELECT ${HEAD} FROM entries WHERE game_id = ? AND number > ? ORDER BY number`, gameId, number);
}

/** Newest first. */
export function headsBefore(sql: Sql, gameId: number, number: number): IterableIterator<HeadRow> {
  return sql.each(`SELECT ${HEAD} FROM entries WHERE game_id = ? AND number < ? ORDER BY number DESC`, gameId, number);
}

/** Oldest first. */
export function entryRows(sql: Sql, gameId: number): IterableIterator<EntryRow> {
  return sql.paged<EntryRow>(
    `SELECT ${HEAD}, body FROM entries WHERE game_id = ? AND number > ? ORDER BY number`,
    ({ number }) => number,
    gameId,
  );
}

export function insertEntry(sql: Sql, gameId: number, row: EntryRow): void {
  sql.run(
    'INSERT INTO entries (game_id, number, undone_by, message_id, head, body) VALUES (?, @number, @undoneBy, @messageId, @head, @body)',
    gameId,
    row,
  );
}

export function setUndoneBy(sql: Sql, gameId: number, number: number, undoneBy: number | null): void {
  sql.run('UPDATE entries SET undone_by = ? WHERE game_id = ? AND number = ?', undoneBy, gameId, number);
}

export function setMessageId(sql: Sql, gameId: number, number: number, messageId: string): void {
  sql.run(
    'UPDATE entries SET message_id = ? WHERE game_id = ? AND number = ? AND body IS NOT NULL',
    messageId,
    gameId,
    number,
  );
}

/**
 * Of the next few entries after `after`, empties those that name the user or one of these characters. What each touched
 * stays, to hold its place. Returns the last number looked at, unless there was none.
 */
export function scrubEntries(
  sql: Sql,
  gameId: number,
  userId: string,
  characterIds: readonly number[],
  after: number,
): number | undefined {
  const last = sql.get<{ last: number | null }>(
    'SELECT max(number) AS last FROM (SELECT number FROM entries WHERE game_id = ? AND number > ? ORDER BY number LIMIT ?)',
    gameId,
    after,
    SCRUBBED_AT_ONCE,
  )?.last;
  if (!last) return undefined;
  sql.run(
    `UPDATE entries SET body = NULL, message_id = NULL,
       head = json_set(head, '$.userId', NULL, '$.channelId', NULL, '$.users', json('[]'), '$.chances', json('[]'))
     WHERE game_id = ? AND number > ? AND number <= ? AND json_valid(head) AND (
       EXISTS (SELECT 1 FROM json_each(head, '$.users') WHERE value = ?)
       OR EXISTS (SELECT 1 FROM json_each(head, '$.involved') WHERE value IN (SELECT value FROM json_each(?))))`,
    gameId,
    after,
    last,
    userId,
    JSON.stringify(characterIds),
  );
  return last;
}
