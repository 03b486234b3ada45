import type { Sql } from './sql.ts';

export function serversWithGames(sql: Sql): string[] {
  const query = 'SELECT DISTINCT server_id AS id FROM games WHERE erase_at IS NULL';
  return sql.all<{ id: string }>(query).map(({ id }) => id);
}

export function insertDeparture(sql: Sql, serverId: string, at: number): void {
  sql.run('INSERT OR IGNORE INTO departures (server_id, at) VALUES (?, ?)', serverId, at);
}

/** With `commandsOnly`, the server has the commands but not the bot, and `at` is when it last used one. */
export function putDeparture(sql: Sql, serverId: string, at: number, commandsOnly = false): void {
  const insert = 'INSERT OR REPLACE INTO departures (server_id, at, commands_only) VALUES (?, ?, ?)';
  sql.run(insert, serverId, at, Number(commandsOnly));
}

export function lastHeard(sql: Sql, serverId: string): number | undefined {
  return sql.get<{ at: number }>('SELECT at FROM departures WHERE server_id = ? AND commands_only', serverId)?.at;
}

export function deleteDeparture(sql: Sql, serverId: string): void {
  sql.run('DELETE FROM departures WHERE server_id = ?', serverId);
}

/** The servers that removed the bot before `removed`, or that have only the commands and used none since `silent`. */
export function goneBefore(sql: Sql, removed: number, silent: number): string[] {
  const query = 'SELECT server_id AS id FROM departures WHERE at < iif(commands_only, ?, ?)';
  return sql.all<{ id: string }>(query, silent, removed).map(({ id }) => id);
}
