import type { Sql } from './sql.ts';

export function wasDelivered(sql: Sql, id: string): boolean {
  return sql.get('SELECT 1 FROM deliveries WHERE id = ?', id) !== undefined;
}

export function insertDelivery(sql: Sql, id: string, at: number): void {
  sql.run('INSERT INTO deliveries (id, at) VALUES (?, ?)', id, at);
}

export function deleteDeliveriesBefore(sql: Sql, at: number): void {
  sql.run('DELETE FROM deliveries WHERE at < ?', at);
}
