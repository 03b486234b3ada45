import type { EntryNumber, GameId } from './ids.ts';
import type { Sql } from './sql.ts';

/** The stored buttons of one reply. A button is stored when its call does not fit in its Discord id. */
export interface ButtonsRow {
  id: string;
  gameId: GameId | null;
  channelId: string;
  userId: string;
  afterEntry: EntryNumber | 0;
  expiresAt: number;
  spent: string;
  buttons: string;
}

const BUTTONS = `SELECT id, game_id AS gameId, channel_id AS channelId, user_id AS userId, after_entry AS afterEntry,
  expires_at AS expiresAt, spent, buttons FROM buttons`;

export function buttonsById(sql: Sql, id: string): ButtonsRow | undefined {
  return sql.get(`${BUTTONS} WHERE id = ?`, id);
}

/** Newest first. This query has no index, since only the terminal uses it. */
export function buttonsInChannel(sql: Sql, channelId: string): IterableIterator<ButtonsRow> {
  return sql.each(`${BUTTONS} WHERE channel_id = ? ORDER BY rowid DESC`, channelId);
}

export function buttonRowsOf(sql: Sql, gameId: GameId): string[] {
  return sql.all<{ id: string }>('SELECT id FROM buttons WHERE game_id = ?', gameId).map(({ id }) => id);
}

export function setButtonsColumn(sql: Sql, id: string, column: 'buttons' | 'spent', json: string): void {
  sql.run(`UPDATE buttons SET ${column} = ? WHERE id = ?`, json, id);
}

export function putButtons(sql: Sql, row: ButtonsRow): void {
  const insert = `INSERT OR REPLACE INTO buttons (id, game_id, channel_id, user_id, after_entry, expires_at, spent, buttons)
    VALUES (@id, @gameId, @channelId, @userId, @afterEntry, @expiresAt, @spent, @buttons)`;
  sql.run(insert, row);
}

export function wasPressed(sql: Sql, gameId: GameId, button: string): boolean {
  return sql.get('SELECT 1 FROM presses WHERE game_id = ? AND button = ?', gameId, button) !== undefined;
}

export function insertPress(sql: Sql, gameId: GameId, button: string, expiresAt: number): void {
  sql.run('INSERT INTO presses (game_id, button, expires_at) VALUES (?, ?, ?)', gameId, button, expiresAt);
}

/**
 * Finds the rows that belong to a user or contain the user's id.
 * Rows with an uploaded file or terminal scrollback also match, because they may hold anyone's data.
 */
export function buttonsOfUser(sql: Sql, gameId: GameId | null, userId: string): string[] {
  const query = `SELECT id FROM buttons WHERE game_id IS @gameId AND (
    user_id = @userId OR instr(buttons, json_quote(@userId)) OR instr(buttons, '"file":') OR id LIKE 'scrollback %')`;
  return sql.all<{ id: string }>(query, { gameId, userId }).map(({ id }) => id);
}

export function deleteButtons(sql: Sql, id: string): void {
  sql.run('DELETE FROM buttons WHERE id = ?', id);
}

export function deleteExpiredButtons(sql: Sql, now: number, most: number): void {
  sql.run('DELETE FROM buttons WHERE rowid IN (SELECT rowid FROM buttons WHERE expires_at < ? LIMIT ?)', now, most);
  const expired = 'SELECT game_id, button FROM presses WHERE expires_at < ? LIMIT ?';
  sql.run(`DELETE FROM presses WHERE (game_id, button) IN (${expired})`, now, most);
}
