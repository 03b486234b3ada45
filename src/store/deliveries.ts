import type { Sql } from './sql.ts';

/** False if this request has been seen before. */
export function claimDelivery(sql: Sql, id: string, at: number): boolean {
  return sql.run('INSERT OR IGNORE INTO deliveries (id, at) VALUES (?, ?)', id, at).changes > 0;
}

export function deleteDeliveriesBefore(sql: Sql, at: number): void {
  sql.run('DELETE FROM deliveries WHERE at < ?', at);
}
