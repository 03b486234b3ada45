import { deleteDeliveriesBefore } from '../store/deliveries.ts';
import { deleteExpiredOffers } from '../store/offers.ts';
import { deleteDeparture, departedBefore, insertDeparture, purgeServer, serversWithGames } from '../store/servers.ts';
import type { Table } from './table.ts';

const MINUTE_MS = 60_000;
/** Discord never redelivers an interaction that is older than its token. */
const DELIVERY_MEMORY_MS = 15 * MINUTE_MS;
const PURGE_AFTER_MS = 30 * 24 * 60 * MINUTE_MS;
const OFFERS_PER_SWEEP = 5000;

export function serverLeft({ house }: Table, serverId: string): void {
  insertDeparture(house.sql, serverId, house.now());
}

export function serverJoined({ house }: Table, serverId: string): void {
  deleteDeparture(house.sql, serverId);
}

/** Catches up with servers that removed or invited the bot while it was off. `undefined` means that it cannot tell. */
export function reconcileServers(table: Table, hasBot: (serverId: string) => boolean | undefined): void {
  table.house.sql.atomically(() => {
    for (const serverId of serversWithGames(table.house.sql)) {
      const present = hasBot(serverId);
      if (present !== undefined) (present ? serverJoined : serverLeft)(table, serverId);
    }
  });
}

/** A small, bounded share of the tidying. Returns the server that it purged, if any: never one that is back. */
export function sweep(table: Table, isAbsent: (serverId: string) => boolean): string | undefined {
  const { sql } = table.house;
  const now = table.house.now();
  const purged = sql.atomically(() => {
    table.saveLinks();
    deleteDeliveriesBefore(sql, now - DELIVERY_MEMORY_MS);
    deleteExpiredOffers(sql, now, OFFERS_PER_SWEEP);
    const serverId = departedBefore(sql, now - PURGE_AFTER_MS).find(isAbsent);
    if (serverId) purgeServer(sql, serverId);
    return serverId;
  });
  if (purged) sql.emptyLog();
  return purged;
}
