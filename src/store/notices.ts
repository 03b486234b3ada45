import type { GameId } from './ids.ts';
import type { Sql } from './sql.ts';

type NoticeRow = { text: string; button: string | null; forGm: number };

export function insertNotice(sql: Sql, gameId: GameId, userId: string, row: NoticeRow): void {
  const insert = `INSERT OR IGNORE INTO notices (game_id, user_id, text, button, for_gm)
    VALUES (?, ?, @text, @button, @forGm)`;
  sql.run(insert, gameId, userId, row);
}

/** Oldest first. */
export function noticesFor(sql: Sql, gameId: GameId, userId: string): NoticeRow[] {
  const query = 'SELECT text, button, for_gm AS forGm FROM notices WHERE game_id = ? AND user_id = ? ORDER BY rowid';
  return sql.all(query, gameId, userId);
}

/** The notices that may hold a player's post, oldest first. */
export function playersNotices(sql: Sql, gameId: GameId): { userId: string; text: string }[] {
  return sql.all('SELECT user_id AS userId, text FROM notices WHERE game_id = ? AND NOT for_gm ORDER BY rowid', gameId);
}

export function deleteNotice(sql: Sql, gameId: GameId, userId: string, text: string): void {
  sql.run('DELETE FROM notices WHERE game_id = ? AND user_id = ? AND text = ?', gameId, userId, text);
}

export function rewordNotices(sql: Sql, gameId: GameId, reword: (text: string) => string): void {
  const all = sql.all<{ id: number; text: string }>('SELECT rowid AS id, text FROM notices WHERE game_id = ?', gameId);
  for (const { id, text } of all) sql.run('UPDATE OR REPLACE notices SET text = ? WHERE rowid = ?', reword(text), id);
}

export function deleteNotices(sql: Sql, gameId: GameId, userId: string): void {
  sql.run('DELETE FROM notices WHERE game_id = ? AND user_id = ?', gameId, userId);
}
