import type { Sql } from './sql.ts';

export interface OfferRow {
  id: string;
  gameId: number | null;
  channelId: string;
  userId: string;
  afterEntry: number;
  expiresAt: number;
  spent: string;
  buttons: string;
}

const OFFER = `SELECT id, game_id AS gameId, channel_id AS channelId, user_id AS userId, after_entry AS afterEntry,
  expires_at AS expiresAt, spent, buttons FROM offers`;

export function offerById(sql: Sql, id: string): OfferRow | undefined {
  return sql.get(`${OFFER} WHERE id = ?`, id);
}

/** Newest first. No index serves this, since only the terminal asks. */
export function offersInChannel(sql: Sql, channelId: string): IterableIterator<OfferRow> {
  return sql.each(`${OFFER} WHERE channel_id = ? ORDER BY rowid DESC`, channelId);
}

export function insertOffer(sql: Sql, offer: OfferRow): void {
  sql.run(
    `INSERT INTO offers (id, game_id, channel_id, user_id, after_entry, expires_at, spent, buttons)
     VALUES (@id, @gameId, @channelId, @userId, @afterEntry, @expiresAt, @spent, @buttons)`,
    offer,
  );
}

export function setSpent(sql: Sql, id: string, spent: string): void {
  sql.run('UPDATE offers SET spent = ? WHERE id = ?', spent, id);
}

/** The buttons that hold anything of a user: their id, one of `names`, a scrubbed entry's input, or an upload. */
export function offersMentioning(sql: Sql, gameId: number | null, userId: string, names: readonly string[]): string[] {
  const rows = sql.all<{ id: string }>(
    `SELECT id FROM offers WHERE game_id IS ? AND (
       user_id = ? OR instr(buttons, '"file":')
       OR EXISTS (SELECT 1 FROM json_each(?) WHERE instr(lower(spent || buttons), lower(json_quote(value))))
       OR EXISTS (SELECT 1 FROM entries WHERE game_id = offers.game_id AND number = after_entry AND body IS NULL))`,
    gameId,
    userId,
    JSON.stringify([userId, ...names]),
  );
  return rows.map(({ id }) => id);
}

export function deleteOffer(sql: Sql, id: string): void {
  sql.run('DELETE FROM offers WHERE id = ?', id);
}

export function deleteExpiredOffers(sql: Sql, now: number, most: number): void {
  sql.run('DELETE FROM offers WHERE rowid IN (SELECT rowid FROM offers WHERE expires_at < ? LIMIT ?)', now, most);
}
