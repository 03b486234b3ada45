import { type Client, GatewayDispatchEvents as Event, ShardClientUtil } from 'discord.js';
import type { Logger } from 'pino';
import type { Services } from '#table/game/context';
import { heardFrom, reconcileServers, serverJoined, serverLeft } from '#table/pipeline/housekeeping';
import { attempt } from './log.ts';

/** Tracks the servers that the bot is in. discord.js's own list misses a removal during an outage. */
export class Servers {
  readonly #byShard = new Map<number, Set<string>>();

  constructor(
    private readonly client: Client,
    private readonly services: Services,
    private readonly log: Logger,
  ) {
    client.ws.on(Event.Ready, ({ guilds }: { guilds: { id: string }[] }, shard) => {
      this.#byShard.set(shard, new Set(guilds.map(({ id }) => id)));
      attempt(log, 'checking for removals', () => reconcileServers(services, (id) => this.hasBot(id)));
    });
    client.ws.on(Event.GuildCreate, ({ id }: { id: string }, shard) => {
      if (this.hasBot(id)) return;
      this.#byShard.get(shard)?.add(id);
      attempt(log, 'noting an invitation', () => serverJoined(services, id));
    });
    client.ws.on(Event.GuildDelete, ({ id, unavailable }: { id: string; unavailable?: boolean }, shard) => {
      if (unavailable) return;
      this.#byShard.get(shard)?.delete(id);
      attempt(log, 'noting a removal', () => serverLeft(services, id));
    });
  }

  /** Returns undefined if the server's shard runs on another host, or has not logged in yet. */
  hasBot(serverId: string): boolean | undefined {
    if (!/^\d+$/.test(serverId)) return undefined;
    const shard = ShardClientUtil.shardIdForGuildId(serverId, this.client.options.shardCount ?? 1);
    return this.#byShard.get(shard)?.has(serverId);
  }

  heardFrom(serverId: string): void {
    if (this.hasBot(serverId) === false) attempt(this.log, 'noting a server', () => heardFrom(this.services, serverId));
  }
}
