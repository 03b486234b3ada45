import type { REST } from '@discordjs/rest';
import { DefaultWebSocketManagerOptions, WebSocketShard, WebSocketShardEvents } from '@discordjs/ws';
import { type APIGatewayBotInfo, GatewayIntentBits, Routes } from 'discord.js';
import type { Logger } from 'pino';
import { z } from 'zod';
import { isTemporary, rateLimitMs } from './failures.ts';
import { describeError, isWorthLogging } from './log.ts';
import { startDelay } from './logins.ts';
import { describeClose, redialDelay } from './shard.ts';

const TRIAL_TIMEOUT_MS = 10_000;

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

function pause(ms: number): Promise<void> {
  return new Promise((resolve) => setTimeout(resolve, ms));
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
      await pause(retryMs);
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
    await pause(waitMs);
  }
}

/** Tests the gateway, and returns any fault. It disconnects before logging in, since Discord limits daily logins. */
export async function tryGateway(gatewayInformation: APIGatewayBotInfo): Promise<string | undefined> {
  const never = new Promise<never>(() => undefined);
  let dials = 0;
  const socket = new WebSocketShard(
    {
      options: {
        ...DefaultWebSocketManagerOptions,
        gatewayInformation,
        token: '',
        intents: GatewayIntentBits.Guilds,
        shardCount: 1,
        handshakeTimeout: TRIAL_TIMEOUT_MS,
        helloTimeout: null,
      },
      retrieveSessionInfo: () => (dials++ === 0 ? null : never),
      updateSessionInfo: () => undefined,
      waitForIdentify: () => never,
    },
    0,
  );
  const fault = await new Promise<string | undefined>((resolve) => {
    setTimeout(() => resolve('it sent no greeting'), 2 * TRIAL_TIMEOUT_MS).unref();
    socket.on(WebSocketShardEvents.Hello, () => resolve(undefined));
    socket.on(WebSocketShardEvents.Error, ({ error }) => resolve(error.message));
    socket.on(WebSocketShardEvents.Closed, ({ code }) => resolve(describeClose(code)));
    socket.connect().catch(() => undefined);
  });
  await socket.destroy();
  return fault;
}
