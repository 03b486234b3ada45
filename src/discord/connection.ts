import { type Client, Events, GatewayCloseCodes, SimpleIdentifyThrottler } from 'discord.js';
import type { Logger } from 'pino';

const WINDOW_MS = 30_000;
const MOST_TRIES = 5;
/** A shorter outage is ridden out, however often it is redialled. */
const PATIENCE_MS = 20_000;

/** Discord closed the connection for good. discord.js would let the process end as if all were well. */
export class Disconnected extends Error {
  constructor(readonly code: number) {
    super(`close code ${code}, ${GatewayCloseCodes[code] ?? 'unknown'}`);
  }
}

/** discord.js would redial for ever, and could spend the day's logins in two hours. */
export class Unreachable extends Error {}

/** Settles when the process should end, so that whatever restarts it can back off. Call it before logging in. */
export function connectionLost(client: Client, log: Logger): Promise<Disconnected | Unreachable> {
  const recent = new Map<string, number[]>();
  return new Promise((resolve) => {
    const count = (what: 'reconnecting' | 'logging in', shard: number): void => {
      const [key, now] = [`${what} ${shard}`, performance.now()];
      const times = [...(recent.get(key) ?? []).filter((at) => at > now - WINDOW_MS), now];
      recent.set(key, times);
      if (what === 'reconnecting' || times.length > 1)
        log.warn({ shard, tries: times.length }, `${what} to the gateway`);
      if (times.length >= MOST_TRIES && now - (times[0] ?? now) >= PATIENCE_MS)
        resolve(new Unreachable(`${what} ${times.length} times in half a minute`));
    };
    client.once(Events.ShardDisconnect, ({ code }) => resolve(new Disconnected(code)));
    client.on(Events.ShardReconnecting, (shard) => count('reconnecting', shard));
    // A login that Discord invalidates at once raises no event, so logins are counted where they queue.
    client.options.ws = {
      ...client.options.ws,
      async buildIdentifyThrottler(manager) {
        const { session_start_limit: limit } = await manager.fetchGatewayInformation();
        const throttler = new SimpleIdentifyThrottler(limit.max_concurrency);
        return {
          waitForIdentify: (shard, signal) =>
            throttler.waitForIdentify(shard, signal).then(() => count('logging in', shard)),
        };
      },
    };
  });
}
