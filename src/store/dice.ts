import type { Sql } from './sql.ts';

export interface SecretRow {
  series: number;
  stream: 'open' | 'hidden';
  state: 'live' | 'retired' | 'revealed';
  commitment: string;
  secret: string | null;
  /** How many rolls it has made. */
  count: number;
}

export interface RollRow {
  n: number;
  sizes: number[];
  faces: number[];
}

const SECRET = 'SELECT series, stream, state, commitment, secret, count FROM secrets';

export function secretsOf(sql: Sql, gameId: number): SecretRow[] {
  return sql.all(`${SECRET} WHERE game_id = ? ORDER BY series`, gameId);
}

export function liveSecret(
  sql: Sql,
  gameId: number,
  stream: SecretRow['stream'],
): (SecretRow & { secret: string }) | undefined {
  return sql.get(`${SECRET} WHERE game_id = ? AND stream = ? AND state = 'live'`, gameId, stream);
}

export function insertSecret(sql: Sql, gameId: number, row: SecretRow): void {
  sql.run(
    'INSERT INTO secrets (game_id, series, stream, state, commitment, secret, count) VALUES (?, @series, @stream, @state, @commitment, @secret, @count)',
    gameId,
    row,
  );
}

export function markRevealed(sql: Sql, gameId: number, series: number): void {
  sql.run("UPDATE secrets SET state = 'revealed' WHERE game_id = ? AND series = ?", gameId, series);
}

export function insertRoll(sql: Sql, gameId: number, series: number, { n, sizes, faces }: RollRow): void {
  sql.run(
    'INSERT INTO rolls (game_id, series, n, sizes, faces) VALUES (?, ?, ?, ?, ?)',
    gameId,
    series,
    n,
    JSON.stringify(sizes),
    JSON.stringify(faces),
  );
}

/** One statement, since an import may bring a hundred thousand. */
export function insertRolls(sql: Sql, gameId: number, series: number, rolls: readonly RollRow[]): void {
  sql.run(
    `INSERT INTO rolls (game_id, series, n, sizes, faces)
     SELECT ?, ?, value ->> 'n', value -> 'sizes', value -> 'faces' FROM json_each(?)`,
    gameId,
    series,
    JSON.stringify(rolls),
  );
}

export function setRollCount(sql: Sql, gameId: number, series: number, count: number): void {
  sql.run('UPDATE secrets SET count = ? WHERE game_id = ? AND series = ?', count, gameId, series);
}

export function rollsOf(sql: Sql, gameId: number, series: number, most: number = Number.MAX_SAFE_INTEGER): RollRow[] {
  return sql
    .all<{ n: number; sizes: string; faces: string }>(
      'SELECT n, sizes, faces FROM rolls WHERE game_id = ? AND series = ? ORDER BY n LIMIT ?',
      gameId,
      series,
      most,
    )
    .map(({ n, sizes, faces }) => ({ n, sizes: JSON.parse(sizes), faces: JSON.parse(faces) }));
}

/** How often each face of one size of die has come up in a stream. Like rolls are grouped first, so few are parsed. */
export function faceCounts(sql: Sql, gameId: number, stream: SecretRow['stream'], sides: number): Map<number, number> {
  const rows = sql.all<{ face: number; count: number }>(
    `SELECT die.value AS face, sum(times) AS count
     FROM (SELECT sizes, faces, count(*) AS times FROM rolls JOIN secrets USING (game_id, series)
           WHERE game_id = ? AND stream = ? GROUP BY sizes, faces), json_each(faces) AS die
     WHERE sizes ->> die.key = ? GROUP BY face`,
    gameId,
    stream,
    sides,
  );
  return new Map(rows.map(({ face, count }) => [face, count]));
}
