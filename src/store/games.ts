import { type GameId, gameIdSchema } from './ids.ts';
import type { Sql } from './sql.ts';

/** The columns that change during play. All except `clock` hold JSON. */
export interface GameColumns {
  clock: number;
  gms: string;
  settings: string;
  catalogue: string;
  fight: string | null;
}

export interface GameRow extends GameColumns {
  id: GameId;
  serverId: string;
  system: string;
  /** The format version of the game's JSON. */
  format: number;
  boardChannelId: string | null;
  boardMessageId: string | null;
  /** The number of the first entry after the last GM left the game. */
  gmLeftAt: number | null;
  commitmentsOwed: number;
}

const GAME = `SELECT games.id, server_id AS serverId, system, format, clock, gms, settings, catalogue, fight,
  board_channel_id AS boardChannelId, board_message_id AS boardMessageId, gm_left_at AS gmLeftAt,
  commitments_owed AS commitmentsOwed FROM games`;

export function gameById(sql: Sql, id: GameId): GameRow | undefined {
  return sql.get(`${GAME} WHERE id = ?`, id);
}

export function gameInChannel(sql: Sql, channelId: string): GameRow | undefined {
  return sql.get(`${GAME} JOIN channels ON game_id = games.id WHERE channels.id = ?`, channelId);
}

export function gameIdInChannel(sql: Sql, channelId: string): GameId | undefined {
  return sql.get<{ id: GameId }>('SELECT game_id AS id FROM channels WHERE id = ?', channelId)?.id;
}

export function allGames(sql: Sql): GameRow[] {
  return sql.all(`${GAME} WHERE id IN (SELECT game_id FROM channels)`);
}

export function gamesWithBoards(sql: Sql): Pick<GameRow, 'id' | 'serverId'>[] {
  return sql.all('SELECT id, server_id AS serverId FROM games WHERE board_message_id IS NOT NULL AND erase_at IS NULL');
}

export function hasGameOf(sql: Sql, system: string): boolean {
  return sql.get('SELECT 1 FROM games WHERE system = ? AND id IN (SELECT game_id FROM channels)', system) !== undefined;
}

export function gamesInServer(sql: Sql, serverId: string): GameRow[] {
  return sql.all(`${GAME} WHERE server_id = ? AND erase_at IS NULL ORDER BY id DESC`, serverId);
}

/** An imported game that has not yet been given a channel. */
export function stagedGame(sql: Sql, id: GameId, now: number): GameRow | undefined {
  return sql.get(`${GAME} WHERE id = ? AND erase_at > ?`, id, now);
}

export function countGames(sql: Sql): number {
  return sql.get<{ count: number }>('SELECT count(*) AS count FROM games WHERE erase_at IS NULL')?.count ?? 0;
}

export function gamesOfUser(sql: Sql, userId: string): GameRow[] {
  return sql.all(`${GAME} JOIN seats ON game_id = games.id WHERE user_id = ?`, userId);
}

export function insertGame(sql: Sql, game: GameColumns & Pick<GameRow, 'serverId' | 'system' | 'format'>): GameRow {
  const insert = `INSERT INTO games (server_id, system, format, clock, gms, settings, catalogue, fight)
    VALUES (@serverId, @system, @format, @clock, @gms, @settings, @catalogue, @fight)`;
  const id = gameIdSchema.parse(sql.run(insert, game).lastInsertRowid);
  return { ...game, id, boardChannelId: null, boardMessageId: null, gmLeftAt: null, commitmentsOwed: 0 };
}

export function updateGame(sql: Sql, id: GameId, columns: GameColumns): void {
  const changes = 'clock = @clock, gms = @gms, settings = @settings, catalogue = @catalogue, fight = @fight';
  sql.run(`UPDATE games SET ${changes} WHERE id = ?`, columns, id);
}

export function setBoard(sql: Sql, id: GameId, channelId: string | null, messageId: string | null): void {
  sql.run('UPDATE games SET board_channel_id = ?, board_message_id = ? WHERE id = ?', channelId, messageId, id);
}

type LoneColumn = 'system' | 'format' | 'gm_left_at' | 'commitments_owed';

export function setGameColumn(sql: Sql, id: GameId, column: LoneColumn, value: string | number): void {
  sql.run(`UPDATE games SET ${column} = ? WHERE id = ?`, value, id);
}

export function gamesBeforeFormat(sql: Sql, format: number): GameId[] {
  return sql.all<{ id: GameId }>('SELECT id FROM games WHERE format < ?', format).map(({ id }) => id);
}

export function channelsOf(sql: Sql, gameId: GameId): string[] {
  return sql.all<{ id: string }>('SELECT id FROM channels WHERE game_id = ?', gameId).map(({ id }) => id);
}

export function insertChannel(sql: Sql, channelId: string, gameId: GameId): void {
  sql.run('INSERT INTO channels (id, game_id) VALUES (?, ?)', channelId, gameId);
  sql.run('UPDATE games SET erase_at = NULL WHERE id = ?', gameId);
}

export function deleteChannel(sql: Sql, channelId: string): void {
  sql.run('DELETE FROM channels WHERE id = ?', channelId);
}

const ROWS_AT_ONCE = 50;
/** The tables that grow with play, each with its key. */
const LONG_TABLES = { entries: 'rowid', buttons: 'rowid', presses: 'game_id, button', rolls: 'game_id, series, n' };

/** Takes a game out of play and schedules its erasure. Linking the game to a channel cancels the erasure. */
export function discardGame(sql: Sql, id: GameId, at: number): void {
  for (const table of ['channels', 'waits', 'decisions', 'kept_calls', 'outbox'])
    sql.run(`DELETE FROM ${table} WHERE game_id = ?`, id);
  sql.run('UPDATE games SET erase_at = ?, board_channel_id = NULL, board_message_id = NULL WHERE id = ?', at, id);
}

export function gamesToErase(sql: Sql, now: number): GameId[] {
  return sql.all<{ id: GameId }>('SELECT id FROM games WHERE erase_at <= ?', now).map(({ id }) => id);
}

/** Erases in batches, so that other games can write meanwhile. An interrupted erasure is finished later. */
export function eraseGame(sql: Sql, id: GameId): void {
  for (const [table, key] of Object.entries(LONG_TABLES)) {
    const some = `DELETE FROM ${table} WHERE (${key}) IN (SELECT ${key} FROM ${table} WHERE game_id = ? LIMIT ?)`;
    sql.inSteps(() => sql.run(some, id, ROWS_AT_ONCE).changes > 0);
  }
  sql.run('DELETE FROM games WHERE id = ?', id);
  sql.commit();
}
