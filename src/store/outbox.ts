import type { EntryNumber, GameId } from './ids.ts';
import type { Sql } from './sql.ts';

export interface PostRow {
  id: number;
  channelId: string;
  nonce: string;
  entry: EntryNumber | null;
  message: string;
}

export function insertPost(sql: Sql, gameId: GameId, row: Omit<PostRow, 'id'>): void {
  sql.run(
    'INSERT INTO outbox (game_id, channel_id, nonce, entry, message) VALUES (?, @channelId, @nonce, @entry, @message)',
    gameId,
    row,
  );
}

/** Oldest first. */
export function postRows(sql: Sql, gameId: GameId): PostRow[] {
  return sql.all(
    'SELECT id, channel_id AS channelId, nonce, entry, message FROM outbox WHERE game_id = ? ORDER BY id',
    gameId,
  );
}

export function gamesWithPosts(sql: Sql, most: number): GameId[] {
  return sql.all<{ id: GameId }>('SELECT DISTINCT game_id AS id FROM outbox LIMIT ?', most).map(({ id }) => id);
}

export function deletePost(sql: Sql, { id, nonce }: Pick<PostRow, 'id' | 'nonce'>): void {
  sql.run('DELETE FROM outbox WHERE id = ? AND nonce = ?', id, nonce);
}

export function deletePosts(sql: Sql, gameId: GameId): void {
  sql.run('DELETE FROM outbox WHERE game_id = ?', gameId);
}

/** Those that mention the user, or that tell of an entry which has been emptied. */
export function deletePostsMentioning(sql: Sql, gameId: GameId, userId: string): void {
  sql.run(
    `DELETE FROM outbox WHERE game_id = @gameId AND (instr(message, @userId) OR entry IN
       (SELECT number FROM entries WHERE game_id = @gameId AND number = outbox.entry AND deflated_body IS NULL))`,
    { gameId, userId },
  );
}
