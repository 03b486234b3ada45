import type { GameId } from './ids.ts';
import type { Sql } from './sql.ts';

/** Each character's JSON, in order of creation. */
export function charactersOf(sql: Sql, gameId: GameId): string[] {
  return sql
    .all<{ data: string }>('SELECT data FROM characters WHERE game_id = ? ORDER BY id', gameId)
    .map(({ data }) => data);
}

export function putCharacter(sql: Sql, gameId: GameId, id: number, data: string): void {
  sql.run(
    'INSERT INTO characters (game_id, id, data) VALUES (?, ?, ?) ON CONFLICT DO UPDATE SET data = excluded.data',
    gameId,
    id,
    data,
  );
}

export function deleteCharacter(sql: Sql, gameId: GameId, id: number): void {
  sql.run('DELETE FROM characters WHERE game_id = ? AND id = ?', gameId, id);
}

export function charactersOwnedBy(sql: Sql, gameId: GameId, userId: string): { id: number; name: string }[] {
  return sql.all(
    `SELECT id, data ->> 'name' AS name FROM characters
     WHERE game_id = ? AND iif(json_valid(data), data ->> 'owner', NULL) = ?`,
    gameId,
    userId,
  );
}

export function playerCharacters(sql: Sql, gameId: GameId): { name: string }[] {
  return sql.all(
    `SELECT data ->> 'name' AS name FROM characters
     WHERE game_id = ? AND iif(json_valid(data), data ->> 'owner', NULL) IS NOT NULL ORDER BY id`,
    gameId,
  );
}
