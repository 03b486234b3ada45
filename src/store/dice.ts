import type { GameId } from './ids.ts';
import type { Sql } from './sql.ts';

type Stream = 'open' | 'hidden';

export interface SecretRow {
  series: number;
  stream: Stream;
  state: 'live' | 'retired' | 'revealed';
  commitment: string;
  secret: string | null;
  /** How many rolls have been drawn from the secret. */
  count: number;
}

export interface RollRow {
  n: number;
  sizes: number[];
  faces: number[];
}

/** A secret's `count` is not updated on each roll, so this takes the higher of it and the last roll's number. */
const SECRET = `SELECT series, stream, state, commitment, secret,
  max(count, coalesce((SELECT max(n) FROM rolls WHERE game_id = secrets.game_id AND series = secrets.series), 0)) AS count
  FROM secrets`;

export function secretsOf(sql: Sql, gameId: GameId): SecretRow[] {
  return sql.all(`${SECRET} WHERE game_id = ? ORDER BY series`, gameId);
}

export function liveSecret(sql: Sql, gameId: GameId, stream: Stream): (SecretRow & { secret: string }) | undefined {
  return sql.get(`${SECRET} WHERE game_id = ? AND stream = ? AND state = 'live'`, gameId, stream);
}

export function putSecret(sql: Sql, gameId: GameId, row: SecretRow): void {
  const upsert = `INSERT INTO secrets (game_id, series, stream, state, commitment, secret, count)
    VALUES (?, @series, @stream, @state, @commitment, @secret, @count)
    ON CONFLICT DO UPDATE SET stream = @stream, state = @state, commitment = @commitment, secret = @secret, count = @count`;
  sql.run(upsert, gameId, row);
}

export function insertRoll(sql: Sql, gameId: GameId, series: number, { n, sizes, faces }: RollRow): void {
  const insert = 'INSERT INTO rolls (game_id, series, n, sizes, faces) VALUES (?, ?, ?, ?, ?)';
  sql.run(insert, gameId, series, n, JSON.stringify(sizes), JSON.stringify(faces));
}

export function* rollsOf(sql: Sql, gameId: GameId, series: number): Generator<RollRow> {
  const page = 'SELECT n, sizes, faces FROM rolls WHERE game_id = ? AND series = ? AND n > ? ORDER BY n';
  const rows = sql.paged<{ n: number; sizes: string; faces: string }>(page, ({ n }) => n, gameId, series);
  for (const { n, sizes, faces } of rows) yield { n, sizes: JSON.parse(sizes), faces: JSON.parse(faces) };
}
