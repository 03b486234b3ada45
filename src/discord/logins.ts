// Paces logins to the gateway. Connecting is free, but Discord resets the token after 1,000 logins in a day.

import { setTimeout as sleep } from 'node:timers/promises';
import { type IIdentifyThrottler, SimpleIdentifyThrottler } from '@discordjs/ws';
import type { APIGatewayBotInfo } from 'discord.js';
import type { Logger } from 'pino';

/** A shard gets this many logins an hour with no extra wait. After that, the wait doubles with each login. */
const FREE_LOGINS = 3;
const [FIRST_LOGIN_WAIT_MS, LONGEST_LOGIN_WAIT_MS] = [10_000, 15 * 60_000];
const HOUR_MS = 3_600_000;

export function loginDelay(logins: number): number {
  return logins < FREE_LOGINS ? 0 : Math.min(LONGEST_LOGIN_WAIT_MS, FIRST_LOGIN_WAIT_MS * 2 ** (logins - FREE_LOGINS));
}

/**
 * How long to wait at startup. A crash loop could use up the day's logins. So once half are gone, each start waits
 * long enough to make the remaining logins last until Discord resets the count.
 */
export function startDelay({ shards, session_start_limit: limit }: APIGatewayBotInfo): number {
  if (limit.remaining >= limit.total / 2) return 0;
  return Math.ceil(limit.reset_after / Math.max(1, limit.remaining / (2 * shards)));
}

export class LoginThrottler implements IIdentifyThrottler {
  readonly #loginsByShard = new Map<number, number[]>();
  readonly #discordsOwn: SimpleIdentifyThrottler;

  constructor(
    { session_start_limit: limit }: APIGatewayBotInfo,
    private readonly log: Logger,
  ) {
    this.#discordsOwn = new SimpleIdentifyThrottler(limit.max_concurrency);
  }

  async waitForIdentify(shard: number, signal: AbortSignal): Promise<void> {
    const recent = (this.#loginsByShard.get(shard) ?? []).filter((at) => at > performance.now() - HOUR_MS);
    const waitMs = Math.ceil((recent.at(-1) ?? 0) + loginDelay(recent.length) - performance.now());
    if (recent.length >= FREE_LOGINS && waitMs > 0) {
      this.log.warn({ shard, logins: recent.length, waitMs }, 'waiting to log in again');
      await sleep(waitMs, undefined, { signal });
    }
    await this.#discordsOwn.waitForIdentify(shard, signal);
    // discord.js's throttler ignores the signal. If the connection closed during the wait, logging in would throw.
    signal.throwIfAborted();
    this.#loginsByShard.set(shard, [...recent, performance.now()]);
  }
}
