// Paces logins to the gateway. Connecting is free, but Discord resets the token after 1,000 logins in a day.

import { setTimeout as sleep } from 'node:timers/promises';
import type { REST } from '@discordjs/rest';
import { type IIdentifyThrottler, SimpleIdentifyThrottler } from '@discordjs/ws';
import { type APIGatewayBotInfo, Routes } from 'discord.js';
import type { Logger } from 'pino';
import { z } from 'zod';
import { isTemporary, rateLimitMs } from './failures.ts';
import { describeError, isWorthLogging } from './log.ts';
import { redialDelay } from './shard.ts';

/** A shard gets this many logins an hour with no extra wait. After that, the wait doubles with each login. */
const FREE_LOGINS = 3;
const [FIRST_LOGIN_WAIT_MS, LONGEST_LOGIN_WAIT_MS] = [10_000, 15 * 60_000];
const HOUR_MS = 3_600_000;

const gatewaySchema = z.object({
  url: z.url(),
  shards: z.number(),
  session_start_limit: z.object({
    total: z.number(),
    remaining: z.number(),
    reset_after: z.number(),
    max_concurrency: z.number(),
  }),
});

export function loginDelay(logins: number): number {
  return logins < FREE_LOGINS ? 0 : Math.min(LONGEST_LOGIN_WAIT_MS, FIRST_LOGIN_WAIT_MS * 2 ** (logins - FREE_LOGINS));
}

/**
 * How long to wait at startup. A crash loop could use up the day's logins. So once half are gone, each start waits
 * long enough to make the remaining logins last until Discord resets the count.
 */
function startDelay({ shards, session_start_limit: limit }: APIGatewayBotInfo): number {
  if (limit.remaining >= limit.total / 2) return 0;
  return Math.ceil(limit.reset_after / Math.max(1, limit.remaining / (2 * shards)));
}

export async function fetchGateway(rest: REST): Promise<APIGatewayBotInfo> {
  return gatewaySchema.parse(await rest.get(Routes.gatewayBot()));
}

async function fetchGatewayUntilAnswered(rest: REST, log: Logger): Promise<APIGatewayBotInfo> {
  for (let tries = 1; ; tries++) {
    try {
      return await fetchGateway(rest);
    } catch (error) {
      if (!isTemporary(error)) throw error;
      const retryMs = Math.max(rateLimitMs(error) ?? 0, redialDelay(tries + 1));
      if (isWorthLogging(tries))
        log.warn({ error: describeError(error), tries, retryMs }, 'cannot reach Discord, and will keep trying');
      await sleep(retryMs);
    }
  }
}

/** Waits until Discord is reachable and the day's login allowance covers every shard. */
export async function readyToLogIn(rest: REST, log: Logger, shardCount?: number): Promise<APIGatewayBotInfo> {
  for (let hasWaited = false; ; hasWaited = true) {
    const gateway = await fetchGatewayUntilAnswered(rest, log);
    const { remaining, reset_after: resetMs } = gateway.session_start_limit;
    const hasEnough = remaining >= (shardCount ?? gateway.shards);
    const waitMs = hasEnough ? startDelay(gateway) : Math.max(resetMs, 1000);
    if (hasEnough && (hasWaited || waitMs === 0)) return gateway;
    log.warn({ remaining, waitMs }, 'waiting, since most of the day’s logins are spent');
    await sleep(waitMs);
  }
}

/** Discord's own limit on logins, and a growing wait for a shard that logs in often. */
export function loginThrottler({ session_start_limit: limit }: APIGatewayBotInfo, log: Logger): IIdentifyThrottler {
  const loginsByShard = new Map<number, number[]>();
  const discordsOwn = new SimpleIdentifyThrottler(limit.max_concurrency);
  return {
    async waitForIdentify(shard: number, signal: AbortSignal): Promise<void> {
      const recent = (loginsByShard.get(shard) ?? []).filter((at) => at > performance.now() - HOUR_MS);
      const waitMs = Math.ceil((recent.at(-1) ?? 0) + loginDelay(recent.length) - performance.now());
      if (recent.length >= FREE_LOGINS && waitMs > 0) {
        log.warn({ shard, logins: recent.length, waitMs }, 'waiting to log in again');
        await sleep(waitMs, undefined, { signal });
      }
      await discordsOwn.waitForIdentify(shard, signal);
      // discord.js's throttler ignores the signal. If the connection closed during the wait, logging in would throw.
      signal.throwIfAborted();
      loginsByShard.set(shard, [...recent, performance.now()]);
    },
  };
}
