import type { GameId } from './ids.ts';
import type { Sql } from './sql.ts';

export interface ThreadRow {
  id: string;
  parentId: string | null;
  private: number;
  played: number;
}

export function putThread(sql: Sql, gameId: GameId, row: ThreadRow): void {
  sql.run(
    `INSERT INTO threads (game_id, id, parent_id, private, played) VALUES (?, @id, @parentId, @private, @played)
     ON CONFLICT DO UPDATE SET parent_id = @parentId, private = max(private, @private), played = max(played, @played)`,
    gameId,
    row,
  );
}

export function threadRow(sql: Sql, gameId: GameId, id: string): ThreadRow | undefined {
  return sql.get(
    'SELECT id, parent_id AS parentId, private, played FROM threads WHERE game_id = ? AND id = ?',
    gameId,
    id,
  );
}

export function privateThreadsOf(sql: Sql, gameId: GameId): string[] {
  return sql.all<{ id: string }>('SELECT id FROM threads WHERE game_id = ? AND private', gameId).map(({ id }) => id);
}

/** The channel that a thread belongs to, if a command there has ever said. */
export function parentOfThread(sql: Sql, id: string): string | undefined {
  return sql.get<{ id: string }>('SELECT parent_id AS id FROM threads WHERE id = ? AND parent_id IS NOT NULL', id)?.id;
}
