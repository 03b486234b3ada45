import * as store from '#store/index';
import type { Services } from '#table/game/context';

const MINUTE_MS = 60_000;
const DAY_MS = 24 * 60 * MINUTE_MS;
/** An interaction's token lasts 15 minutes, and Discord never redelivers the interaction after that. */
const DELIVERY_MEMORY_MS = 15 * MINUTE_MS;
const PURGE_AFTER_MS = 30 * DAY_MS;
/** Discord never reports that a server with only the commands has removed them, so long disuse is the only sign. */
const PURGE_AFTER_SILENCE_MS = 365 * DAY_MS;
const BUTTONS_PER_SWEEP = 1000;

export function serverLeft({ sql, now }: Services, serverId: string): void {
  sql.atomically(() => store.putDeparture(sql, serverId, now()));
}

export function serverJoined({ sql }: Services, serverId: string): void {
  sql.atomically(() => store.deleteDeparture(sql, serverId));
}

/** Records that the server is in use, so that it is not purged as idle. Writes at most once a day. */
export function heardFrom({ sql, now }: Services, serverId: string): void {
  const at = store.lastHeard(sql, serverId);
  if (at === undefined || at < now() - DAY_MS) sql.atomically(() => store.putDeparture(sql, serverId, now(), true));
}

/** Records which servers added or removed the bot while it was offline. `hasBot` returns undefined if unsure. */
export function reconcileServers({ sql, now }: Services, hasBot: (serverId: string) => boolean | undefined): void {
  sql.atomically(() => {
    for (const serverId of store.serversWithGames(sql)) {
      const present = hasBot(serverId);
      if (present) store.deleteDeparture(sql, serverId);
      else if (present === false) store.insertDeparture(sql, serverId, now());
    }
  });
}

/** Does a small batch of clean-up. Purges at most one departed or idle server, and returns that server's id. */
export function sweep({ sql, now: clock }: Services, isAbsent: (serverId: string) => boolean): string | undefined {
  // If the disk was full, the database was opened in exclusive mode. There may be room now, so reconnect normally.
  if (sql.exclusive || !sql.db.open) sql.reconnect();
  const now = clock();
  return sql.atomically(() => {
    store.deleteDeliveriesBefore(sql, now - DELIVERY_MEMORY_MS);
    store.deleteExpiredButtons(sql, now, BUTTONS_PER_SWEEP);
    const gone = store.goneBefore(sql, now - PURGE_AFTER_MS, now - PURGE_AFTER_SILENCE_MS - DAY_MS);
    const serverId = gone.find(isAbsent);
    if (!serverId) return undefined;
    for (const { id } of store.gamesInServer(sql, serverId)) store.discardGame(sql, id, now);
    store.deleteDeparture(sql, serverId);
    return serverId;
  });
}

export function hasGamesToErase({ sql, now }: Services): boolean {
  return store.gamesToErase(sql, now()).length > 0;
}
