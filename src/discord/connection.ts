// Keeps discord.js connected to the gateway through any outage, even one during startup.

import { Collection } from '@discordjs/collection';
import {
  type IShardingStrategy,
  managerToFetchingStrategyOptions,
  type WebSocketManager,
  WebSocketShardEvents,
} from '@discordjs/ws';
import { type APIGatewayBotInfo, type Client, Events, GatewayCloseCodes } from 'discord.js';
import type { Logger } from 'pino';
import { describeError } from './log.ts';
import { loginThrottler, readyToLogIn } from './logins.ts';
import { describeClose, Shard } from './shard.ts';

/** discord.js does not reconnect after these close codes. */
const FINAL_CLOSE_CODES = [
  GatewayCloseCodes.AuthenticationFailed,
  GatewayCloseCodes.InvalidShard,
  GatewayCloseCodes.ShardingRequired,
  GatewayCloseCodes.InvalidAPIVersion,
  GatewayCloseCodes.InvalidIntents,
  GatewayCloseCodes.DisallowedIntents,
];

/** Discord closed the connection permanently. */
export class Disconnected extends Error {
  constructor(readonly code: number) {
    super(describeClose(code));
  }
}

/** Replaces discord.js's strategy, which gives up if the first connection fails and retries a dead session forever. */
function shardingStrategy(manager: WebSocketManager, log: Logger, onLost: (cause: Error) => void): IShardingStrategy {
  const shards = new Collection<number, Shard>();
  return {
    async spawn(shardIds: number[]): Promise<void> {
      const options = await managerToFetchingStrategyOptions(manager);
      const throttler = loginThrottler(options.gatewayInformation, log);
      for (const shardId of shardIds) {
        const shard = new Shard(shardId, options, throttler, log);
        shard.socket.on(WebSocketShardEvents.Closed, ({ code }) => {
          if (FINAL_CLOSE_CODES.includes(code)) onLost(new Disconnected(code));
          else shard.reconnecting(code);
        });
        for (const event of Object.values(WebSocketShardEvents))
          shard.socket.on(event, (payload?: object) => manager.emit<string>(event, { shardId, ...payload }));
        shards.set(shardId, shard);
      }
    },
    async connect(): Promise<void> {
      await Promise.all(shards.map((shard) => shard.connect()));
    },
    async destroy(): Promise<void> {
      await Promise.all(shards.map((shard) => shard.stop()));
    },
    send: (shardId, payload) => shards.get(shardId)?.socket.send(payload),
    fetchStatus: () => shards.mapValues(({ socket }) => socket.status),
  };
}

/**
 * discord.js throws if an event has an unexpected shape. The error is safe to catch, because psibot has already
 * received the raw event. `handlePacket` is private to discord.js, so an upgrade may break this wrapper.
 */
function surviveOddEvents(client: Client, log: Logger): void {
  const handlePacket = Reflect.get(client.ws, 'handlePacket').bind(client.ws);
  Reflect.set(client.ws, 'handlePacket', (packet: { t: string }, shard: unknown): boolean => {
    try {
      return handlePacket(packet, shard);
    } catch (error) {
      log.warn({ event: packet.t, error: describeError(error) }, 'discord.js could not read an event');
      return false;
    }
  });
}

/** Call this before `login`, so that `login` survives outages. Resolves only if Discord refuses the bot for good. */
export function keepConnected(client: Client, log: Logger): Promise<Error> {
  client.on(Events.Error, (error) => log.error({ error: describeError(error) }, 'client error'));
  surviveOddEvents(client, log);
  return new Promise((resolve) => {
    client.options.ws = {
      ...client.options.ws,
      buildStrategy(manager) {
        const { shards } = client.options;
        let gateway: Promise<APIGatewayBotInfo> | undefined;
        // discord.js asks for the gateway's details several times, and one failure ends the login. So fetch them once.
        manager.fetchGatewayInformation = () => {
          gateway ??= readyToLogIn(client.rest, log, Array.isArray(shards) ? shards.length : undefined);
          return gateway;
        };
        return shardingStrategy(manager, log, resolve);
      },
    };
  });
}
