import type { GameId } from './ids.ts';
import type { Sql } from './sql.ts';

export function insertNotice(sql: Sql, gameId: GameId, userId: string, text: string): void {
  sql.run('INSERT OR IGNORE INTO notices (game_id, user_id, text) VALUES (?, ?, ?)', gameId, userId, text);
}

/** Oldest first. */
export function noticesFor(sql: Sql, gameId: GameId, userId: string): string[] {
  return sql
    .all<{ text: string }>('SELECT text FROM notices WHERE game_id = ? AND user_id = ? ORDER BY rowid', gameId, userId)
    .map(({ text }) => text);
}

export function deleteNotices(sql: Sql, gameId: GameId, userId: string): void {
  sql.run('DELETE FROM notices WHERE game_id = ? AND user_id = ?', gameId, userId);
}
