import type { GameId } from './ids.ts';
import type { Sql } from './sql.ts';

export function charactersOf(sql: Sql, gameId: GameId): string[] {
  const query = 'SELECT data FROM characters WHERE game_id = ? ORDER BY id';
  return sql.all<{ data: string }>(query, gameId).map(({ data }) => data);
}

export function putCharacter(sql: Sql, gameId: GameId, id: number, data: string): void {
  const upsert = `INSERT INTO characters (game_id, id, data) VALUES (?, ?, ?)
    ON CONFLICT DO UPDATE SET data = excluded.data`;
  sql.run(upsert, gameId, id, data);
}

export function deleteCharacter(sql: Sql, gameId: GameId, id: number): void {
  sql.run('DELETE FROM characters WHERE game_id = ? AND id = ?', gameId, id);
}

/** Sheets are not validated here, so this works even on a damaged game. */
export function namesAndOwners(sql: Sql, gameId: GameId): { id: number; name: string; owner: string | null }[] {
  const columns = "id, data ->> 'name' AS name, data ->> 'owner' AS owner";
  return sql.all(`SELECT ${columns} FROM characters WHERE game_id = ? AND json_valid(data) ORDER BY id`, gameId);
}
