import type { GameId } from './ids.ts';
import type { Sql } from './sql.ts';

export interface ThreadRow {
  id: string;
  parentId: string | null;
  private: number;
  played: number;
}

export function putThread(sql: Sql, gameId: GameId, row: ThreadRow): void {
  const upsert = `INSERT INTO threads (game_id, id, parent_id, private, played) VALUES (?, @id, @parentId, @private, @played)
    ON CONFLICT DO UPDATE SET parent_id = @parentId, private = iif(assumed, @private, max(private, @private)), assumed = 0, played = max(played, @played)`;
  sql.run(upsert, gameId, row);
}

/** Marks a thread as private, unless an interaction from that thread has already told us whether it is. */
export function assumePrivate(sql: Sql, gameId: GameId, id: string): void {
  const upsert = `INSERT INTO threads (game_id, id, private, played, assumed) VALUES (?, ?, 1, 0, 1)
    ON CONFLICT DO UPDATE SET private = 1, assumed = 1 WHERE parent_id IS NULL AND NOT private`;
  sql.run(upsert, gameId, id);
}

export function threadRow(sql: Sql, gameId: GameId, id: string): (ThreadRow & { assumed: number }) | undefined {
  const query = 'SELECT id, parent_id AS parentId, private, played, assumed FROM threads WHERE game_id = ? AND id = ?';
  return sql.get(query, gameId, id);
}

export function privateThreadsOf(sql: Sql, gameId: GameId): string[] {
  return sql.all<{ id: string }>('SELECT id FROM threads WHERE game_id = ? AND private', gameId).map(({ id }) => id);
}

export function isPrivateThread(sql: Sql, gameId: GameId, id: string): boolean {
  return threadRow(sql, gameId, id)?.private === 1;
}

/** The channel that a thread belongs to. It is known only once a command has been used in the thread. */
export function parentOfThread(sql: Sql, id: string): string | undefined {
  return sql.get<{ id: string }>('SELECT parent_id AS id FROM threads WHERE id = ? AND parent_id IS NOT NULL', id)?.id;
}
