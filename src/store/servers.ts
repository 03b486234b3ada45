import type { Sql } from './sql.ts';

export function serversWithGames(sql: Sql): string[] {
  return sql.all<{ id: string }>('SELECT DISTINCT server_id AS id FROM games').map(({ id }) => id);
}

/** The earliest departure stands. */
export function insertDeparture(sql: Sql, serverId: string, at: number): void {
  sql.run('INSERT OR IGNORE INTO departures (server_id, at) VALUES (?, ?)', serverId, at);
}

export function deleteDeparture(sql: Sql, serverId: string): void {
  sql.run('DELETE FROM departures WHERE server_id = ?', serverId);
}

export function departedBefore(sql: Sql, at: number): string[] {
  return sql.all<{ id: string }>('SELECT server_id AS id FROM departures WHERE at < ?', at).map(({ id }) => id);
}

export function purgeServer(sql: Sql, serverId: string): void {
  sql.run('DELETE FROM games WHERE server_id = ?', serverId);
  deleteDeparture(sql, serverId);
}
