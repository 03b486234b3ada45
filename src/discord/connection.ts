// Keeps discord.js connected to the gateway through any outage, even one during startup.

import { Collection } from '@discordjs/collection';
import {
  type IShardingStrategy,
  managerToFetchingStrategyOptions,
  type WebSocketManager,
  WebSocketShardEvents,
  type WebSocketShardStatus,
} from '@discordjs/ws';
import { type APIGatewayBotInfo, type Client, GatewayCloseCodes, type GatewaySendPayload } from 'discord.js';
import type { Logger } from 'pino';
import { readyToLogIn } from './gateway.ts';
import { LoginThrottler } from './logins.ts';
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
class Shards implements IShardingStrategy {
  readonly #shards = new Collection<number, Shard>();

  constructor(
    private readonly manager: WebSocketManager,
    private readonly log: Logger,
    private readonly onLost: (cause: Disconnected) => void,
  ) {}

  async spawn(shardIds: number[]): Promise<void> {
    const options = await managerToFetchingStrategyOptions(this.manager);
    const throttler = new LoginThrottler(options.gatewayInformation, this.log);
    for (const shardId of shardIds) {
      const shard = new Shard(shardId, options, throttler, this.log);
      shard.socket.on(WebSocketShardEvents.Closed, ({ code }) => {
        if (FINAL_CLOSE_CODES.includes(code)) this.onLost(new Disconnected(code));
        else shard.reconnecting(code);
      });
      for (const event of Object.values(WebSocketShardEvents))
        shard.socket.on(event, (payload?: object) => this.manager.emit<string>(event, { shardId, ...payload }));
      this.#shards.set(shardId, shard);
    }
  }

  async connect(): Promise<void> {
    await Promise.all(this.#shards.map((shard) => shard.connect()));
  }

  async destroy(): Promise<void> {
    await Promise.all(this.#shards.map((shard) => shard.stop()));
  }

  async send(shardId: number, payload: GatewaySendPayload): Promise<void> {
    await this.#shards.get(shardId)?.socket.send(payload);
  }

  fetchStatus(): Collection<number, WebSocketShardStatus> {
    return this.#shards.mapValues(({ socket }) => socket.status);
  }
}

/** Call this before `login`, so that `login` survives outages. Resolves only if Discord refuses the bot for good. */
export function keepConnected(client: Client, log: Logger): Promise<Disconnected> {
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
        return new Shards(manager, log, resolve);
      },
    };
  });
}
