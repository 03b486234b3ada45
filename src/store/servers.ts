import type { Sql } from './sql.ts';

export function serversWithGames(sql: Sql): string[] {
  const query = 'SELECT DISTINCT server_id AS id FROM games WHERE erase_at IS NULL';
  return sql.all<{ id: string }>(query).map(({ id }) => id);
}

export function insertDeparture(sql: Sql, serverId: string, at: number): void {
  sql.run('INSERT OR IGNORE INTO departures (server_id, at) VALUES (?, ?)', serverId, at);
}

export function putLastHeard(sql: Sql, serverId: string, at: number): void {
  sql.run('INSERT OR REPLACE INTO departures (server_id, at, commands_only) VALUES (?, ?, 1)', serverId, at);
}

export function lastHeard(sql: Sql, serverId: string): number | undefined {
  return sql.get<{ at: number }>('SELECT at FROM departures WHERE server_id = ? AND commands_only', serverId)?.at;
}

export function deleteDeparture(sql: Sql, serverId: string): void {
  sql.run('DELETE FROM departures WHERE server_id = ?', serverId);
}

/**
 * Finds the servers that removed the bot before the time `removed`.
 * Also finds servers that installed only the slash commands and have used none since the time `silent`.
 */
export function goneBefore(sql: Sql, removed: number, silent: number): string[] {
  const query = 'SELECT server_id AS id FROM departures WHERE at < iif(commands_only, ?, ?)';
  return sql.all<{ id: string }>(query, silent, removed).map(({ id }) => id);
}
