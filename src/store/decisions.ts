import type { GameId } from './ids.ts';
import type { Sql } from './sql.ts';

export interface DecisionRow {
  kind: string;
  entry: number;
  key: string;
  secret: number;
  since: number;
  reminded: number;
  data: string;
}

const COLUMNS = 'SELECT kind, entry, key, secret, since, reminded, data FROM decisions';
const DECISIONS = `${COLUMNS} WHERE game_id = ?`;

export function decisionRows(sql: Sql, gameId: GameId): DecisionRow[] {
  return sql.all(DECISIONS, gameId);
}

export function decisionRowsOfKind(sql: Sql, gameId: GameId, kind: string, fromEntry: number): DecisionRow[] {
  return sql.all(`${DECISIONS} AND kind = ? AND entry >= ?`, gameId, kind, fromEntry);
}

export function secretDecisionRows(sql: Sql, gameId: GameId): DecisionRow[] {
  return sql.all(`${COLUMNS} INDEXED BY secret_decisions WHERE game_id = ? AND secret`, gameId);
}

export function putDecisionRow(sql: Sql, gameId: GameId, row: DecisionRow): void {
  const insert = `INSERT OR REPLACE INTO decisions (game_id, kind, entry, key, secret, since, reminded, data)
    VALUES (?, @kind, @entry, @key, @secret, @since, @reminded, @data)`;
  sql.run(insert, gameId, row);
}

export function deleteDecision(sql: Sql, gameId: GameId, one: Pick<DecisionRow, 'kind' | 'entry' | 'key'>): void {
  const where = 'game_id = ? AND kind = ? AND entry = ? AND key = ?';
  sql.run(`DELETE FROM decisions WHERE ${where}`, gameId, one.kind, one.entry, one.key);
}

export function restartTimers(sql: Sql, gameId: GameId, now: number): void {
  sql.run('UPDATE decisions SET since = ?, reminded = 0 WHERE game_id = ?', now, gameId);
}

/** When the longest wait that has had no reminder began. */
export function oldestUnreminded(sql: Sql, gameId: GameId): number | undefined {
  const query = 'SELECT min(since) AS since FROM decisions WHERE game_id = ? AND NOT reminded';
  return sql.get<{ since: number | null }>(query, gameId)?.since ?? undefined;
}
