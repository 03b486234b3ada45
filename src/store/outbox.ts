import type { EntryNumber, GameId } from './ids.ts';
import type { Sql } from './sql.ts';

export interface PostRow {
  id: number;
  channelId: string;
  nonce: string;
  entry: EntryNumber | null;
  message: string;
  /** The message is not posted before this time. */
  heldUntil: number;
  /** Set if the post is a fallback for a reply that may get lost. This Discord route shows if the reply arrived. */
  receipt: string | null;
}

export function insertPost(sql: Sql, gameId: GameId, row: Omit<PostRow, 'id'>): void {
  const insert = `INSERT INTO outbox (game_id, channel_id, nonce, entry, message, held_until, receipt)
    VALUES (?, @channelId, @nonce, @entry, @message, @heldUntil, @receipt)`;
  sql.run(insert, gameId, row);
}

export function postRows(sql: Sql, gameId: GameId): PostRow[] {
  const columns = 'id, channel_id AS channelId, nonce, entry, message, held_until AS heldUntil, receipt';
  return sql.all(`SELECT ${columns} FROM outbox WHERE game_id = ? ORDER BY id`, gameId);
}

export function gamesWithPosts(sql: Sql, most: number): { gameId: GameId; dueAt: number }[] {
  const columns = 'game_id AS gameId, min(held_until) AS dueAt';
  return sql.all(`SELECT ${columns} FROM outbox GROUP BY game_id ORDER BY dueAt LIMIT ?`, most);
}

export function deletePost(sql: Sql, gameId: GameId, nonce: string): void {
  sql.run('DELETE FROM outbox WHERE game_id = ? AND nonce = ?', gameId, nonce);
}

export function releasePost(sql: Sql, gameId: GameId, nonce: string, message: string): void {
  const update = 'UPDATE outbox SET held_until = 0, receipt = NULL, message = ? WHERE game_id = ? AND nonce = ?';
  sql.run(update, message, gameId, nonce);
}

export function setPostMessage(sql: Sql, id: number, message: string): void {
  sql.run('UPDATE outbox SET message = ? WHERE id = ?', message, id);
}

export function releaseAllPosts(sql: Sql): void {
  sql.run('UPDATE outbox SET held_until = 0 WHERE held_until > 0');
}

/** Deletes the posts that mention the user, or that belong to an erased entry. */
export function deletePostsMentioning(sql: Sql, gameId: GameId, userId: string): void {
  const deletion = `DELETE FROM outbox WHERE game_id = @gameId AND (instr(message, @userId) OR entry IN
    (SELECT number FROM entries WHERE game_id = @gameId AND number = outbox.entry AND deflated_body IS NULL))`;
  sql.run(deletion, { gameId, userId });
}
