import type { GameId } from './ids.ts';
import type { Sql } from './sql.ts';

interface NoticeRow {
  text: string;
  button: string | null;
}

export function insertNotice(sql: Sql, gameId: GameId, userId: string, { text, button }: NoticeRow): void {
  sql.run(
    'INSERT OR IGNORE INTO notices (game_id, user_id, text, button) VALUES (?, ?, ?, ?)',
    gameId,
    userId,
    text,
    button,
  );
}

/** Oldest first. */
export function noticesFor(sql: Sql, gameId: GameId, userId: string): NoticeRow[] {
  return sql.all<NoticeRow>(
    'SELECT text, button FROM notices WHERE game_id = ? AND user_id = ? ORDER BY rowid',
    gameId,
    userId,
  );
}

export function deleteNotices(sql: Sql, gameId: GameId, userId: string): void {
  sql.run('DELETE FROM notices WHERE game_id = ? AND user_id = ?', gameId, userId);
}
