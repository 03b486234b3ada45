import type { GameId } from './ids.ts';
import type { Sql } from './sql.ts';

const ROWS_AT_ONCE = 50;
/** The tables that grow with play, each with its key. */
const LONG_TABLES = { entries: 'rowid', buttons: 'rowid', presses: 'game_id, button', rolls: 'game_id, series, n' };

/** Takes a game out of play and schedules its erasure. Linking the game to a channel cancels the erasure. */
export function discardGame(sql: Sql, id: GameId, at: number): void {
  for (const table of ['channels', 'waits', 'decisions', 'kept_calls', 'outbox'])
    sql.run(`DELETE FROM ${table} WHERE game_id = ?`, id);
  sql.run('UPDATE games SET erase_at = ?, board_channel_id = NULL, board_message_id = NULL WHERE id = ?', at, id);
}

export function gamesToErase(sql: Sql, now: number): GameId[] {
  return sql.all<{ id: GameId }>('SELECT id FROM games WHERE erase_at <= ?', now).map(({ id }) => id);
}

/** Erases in batches, so that other games can write meanwhile. An interrupted erasure is finished later. */
export function eraseGame(sql: Sql, id: GameId): void {
  for (const [table, key] of Object.entries(LONG_TABLES)) {
    const some = `DELETE FROM ${table} WHERE (${key}) IN (SELECT ${key} FROM ${table} WHERE game_id = ? LIMIT ?)`;
    sql.inSteps(() => sql.run(some, id, ROWS_AT_ONCE).changes > 0);
  }
  sql.run('DELETE FROM games WHERE id = ?', id);
  sql.commit();
}
