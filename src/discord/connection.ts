// Keeps the gateway connection through any outage. Dialling is free, but 1,000 logins in a day reset the token.

import { setTimeout as sleep } from 'node:timers/promises';
import type { REST } from '@discordjs/rest';
import {
  type Client,
  Events,
  GatewayCloseCodes,
  GatewayDispatchEvents,
  Routes,
  SimpleIdentifyThrottler,
  SimpleShardingStrategy,
} from 'discord.js';
import type { Logger } from 'pino';
import { z } from 'zod';
import { apiErrorOf, describeError } from './log.ts';

const LONGEST_REDIAL_MS = 15_000;
/** So many logins in an hour wait only for Discord's own five seconds. Each further one waits twice as long. */
const FREE_LOGINS = 3;
const [FIRST_LOGIN_WAIT_MS, LONGEST_LOGIN_WAIT_MS] = [10_000, 15 * 60_000];
const HOUR_MS = 3_600_000;

/** Discord closed the connection for good. discord.js would let the process end as if all were well. */
export class Disconnected extends Error {
  constructor(readonly code: number) {
    super(`close code ${code}, ${GatewayCloseCodes[code] ?? 'unknown'}`);
  }
}

export function redialDelay(failures: number): number {
  return failures < 2 ? 0 : Math.min(LONGEST_REDIAL_MS, 250 * 2 ** failures);
}

/** How long after its last login a shard may log in again, given how many it has had in the past hour. */
export function loginDelay(logins: number): number {
  return logins < FREE_LOGINS ? 0 : Math.min(LONGEST_LOGIN_WAIT_MS, FIRST_LOGIN_WAIT_MS * 2 ** (logins - FREE_LOGINS));
}

/** An hour's outage makes a few lines, and not hundreds. */
function isWorthLogging(tries: number): boolean {
  return Number.isInteger(Math.log2(tries));
}

const gatewaySchema = z.object({
  shards: z.number(),
  session_start_limit: z.object({ total: z.number(), remaining: z.number(), reset_after: z.number() }),
});

/**
 * Waits until Discord answers. A process that is restarted again and again remembers nothing, so once half of the day's
 * logins are spent, this also spreads the rest over the time that is left.
 */
export async function readyToLogIn(rest: REST, log: Logger): Promise<void> {
  for (let tries = 1; ; tries++) {
    try {
      const { shards, session_start_limit: limit } = gatewaySchema.parse(await rest.get(Routes.gatewayBot()));
      if (limit.remaining >= limit.total / 2) return;
      const waitMs = Math.ceil(limit.reset_after / Math.max(1, limit.remaining / (2 * shards)));
      log.warn({ remaining: limit.remaining, waitMs }, 'waiting, since most of the day’s logins are spent');
      return await sleep(waitMs);
    } catch (error) {
      const status = apiErrorOf(error)?.status;
      if (status !== undefined && status < 500) throw error;
      if (isWorthLogging(tries))
        log.warn({ error: describeError(error), tries }, 'cannot reach Discord, and will keep trying');
      await sleep(redialDelay(tries + 1));
    }
  }
}

/** Slows discord.js's redialling and its logins. Settles only if Discord refuses for good. Call it before logging in. */
export function keepConnected(client: Client, log: Logger): Promise<Disconnected> {
  const failures = new Map<number, number>();
  const pauses = new Map<number, Promise<void>>();
  const logins = new Map<number, number[]>();

  client.on(Events.ShardReconnecting, (shard) => {
    const tries = (failures.get(shard) ?? 0) + 1;
    failures.set(shard, tries);
    pauses.set(
      shard,
      sleep(redialDelay(tries)).then(() => void pauses.delete(shard)),
    );
    if (isWorthLogging(tries)) log.warn({ shard, tries }, 'reconnecting to the gateway');
  });
  for (const event of [GatewayDispatchEvents.Ready, GatewayDispatchEvents.Resumed])
    client.ws.on(event, (_, shard) => failures.delete(shard) && log.info({ shard }, 'connected to the gateway again'));

  client.options.ws = {
    ...client.options.ws,
    // A shard asks for its session just before it dials, and that is the only step that can be made to wait.
    buildStrategy(manager) {
      const { retrieveSessionInfo } = manager.options;
      manager.options.retrieveSessionInfo = (shard) =>
        pauses.get(shard)?.then(() => retrieveSessionInfo(shard)) ?? retrieveSessionInfo(shard);
      return new SimpleShardingStrategy(manager);
    },
    async buildIdentifyThrottler(manager) {
      const { session_start_limit: limit } = await manager.fetchGatewayInformation();
      const throttler = new SimpleIdentifyThrottler(limit.max_concurrency);
      return {
        async waitForIdentify(shard, signal) {
          const recent = (logins.get(shard) ?? []).filter((at) => at > performance.now() - HOUR_MS);
          const waitMs = Math.ceil((recent.at(-1) ?? 0) + loginDelay(recent.length) - performance.now());
          if (recent.length >= FREE_LOGINS && waitMs > 0) {
            log.warn({ shard, logins: recent.length, waitMs }, 'waiting to log in again');
            await sleep(waitMs, undefined, { signal });
          }
          await throttler.waitForIdentify(shard, signal);
          logins.set(shard, [...recent, performance.now()]);
        },
      };
    },
  };
  return new Promise((resolve) => client.once(Events.ShardDisconnect, ({ code }) => resolve(new Disconnected(code))));
}
