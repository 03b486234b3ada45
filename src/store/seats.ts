import type { GameId } from './ids.ts';
import type { Sql } from './sql.ts';

interface SeatRow {
  userId: string;
  characterId: number | null;
  /** When this is not set, pings are on. */
  pings?: 'quiet' | 'off' | null;
}

const SEATS = 'SELECT user_id AS userId, character_id AS characterId, pings FROM seats WHERE game_id = ?';
const SEAT = `${SEATS} AND user_id = ?`;

export function seatsOf(sql: Sql, gameId: GameId): SeatRow[] {
  return sql.all(SEATS, gameId);
}

export function seatOf(sql: Sql, gameId: GameId, userId: string): SeatRow | undefined {
  return sql.get(SEAT, gameId, userId);
}

/** `/forget-me` finds a user's games by their seats, so any game with data about the user needs a seat. */
export function ensureSeat(sql: Sql, gameId: GameId, userId: string): void {
  sql.run('INSERT OR IGNORE INTO seats (game_id, user_id) VALUES (?, ?)', gameId, userId);
}

export function putSeat(sql: Sql, gameId: GameId, { userId, characterId }: SeatRow): void {
  const upsert = `INSERT INTO seats (game_id, user_id, character_id) VALUES (?, ?, ?)
    ON CONFLICT DO UPDATE SET character_id = excluded.character_id`;
  sql.run(upsert, gameId, userId, characterId);
}

export function putPings(sql: Sql, gameId: GameId, userId: string, pings: SeatRow['pings']): void {
  ensureSeat(sql, gameId, userId);
  sql.run('UPDATE seats SET pings = ? WHERE game_id = ? AND user_id = ?', pings ?? null, gameId, userId);
}

export function deleteSeat(sql: Sql, gameId: GameId, userId: string): void {
  sql.run('DELETE FROM seats WHERE game_id = ? AND user_id = ?', gameId, userId);
}
