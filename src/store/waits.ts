import type { GameId } from './ids.ts';
import type { Sql } from './sql.ts';

export interface WaitRow {
  dueAt: number | null;
  data: string;
  obstacle: string | null;
}

export function waitRow(sql: Sql, gameId: GameId): WaitRow | undefined {
  return sql.get('SELECT due_at AS dueAt, data, obstacle FROM waits WHERE game_id = ?', gameId);
}

export function putWait(sql: Sql, gameId: GameId, row: WaitRow): void {
  const insert = 'INSERT OR REPLACE INTO waits (game_id, due_at, data, obstacle) VALUES (?, @dueAt, @data, @obstacle)';
  sql.run(insert, gameId, row);
}

export function deleteWait(sql: Sql, gameId: GameId): void {
  sql.run('DELETE FROM waits WHERE game_id = ?', gameId);
}

/** Has the bot check, at time `at`, whom the game is waiting for. */
export function wakeAt(sql: Sql, gameId: GameId, at: number): void {
  sql.run('UPDATE waits SET due_at = iif(obstacle IS NULL, ?, NULL) WHERE game_id = ?', at, gameId);
}

export function soonestDue(sql: Sql, most: number): { gameId: GameId; dueAt: number }[] {
  const query = 'SELECT game_id AS gameId, due_at AS dueAt FROM waits WHERE due_at IS NOT NULL ORDER BY due_at LIMIT ?';
  return sql.all(query, most);
}

export interface KeptRow {
  characterId: number;
  userId: string;
  call: string;
  /** The private thread in which the command was given, if any. */
  threadId: string | null;
}

export function keptCalls(sql: Sql, gameId: GameId): KeptRow[] {
  const columns = 'character_id AS characterId, user_id AS userId, call, thread_id AS threadId';
  return sql.all(`SELECT ${columns} FROM kept_calls WHERE game_id = ?`, gameId);
}

export function putKeptCall(sql: Sql, gameId: GameId, row: KeptRow): void {
  const insert = `INSERT OR REPLACE INTO kept_calls (game_id, character_id, user_id, call, thread_id)
    VALUES (?, @characterId, @userId, @call, @threadId)`;
  sql.run(insert, gameId, row);
}

export function deleteKeptCall(sql: Sql, gameId: GameId, characterId: number): boolean {
  return sql.run('DELETE FROM kept_calls WHERE game_id = ? AND character_id = ?', gameId, characterId).changes > 0;
}
