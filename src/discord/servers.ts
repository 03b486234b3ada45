import { type Client, Events, ShardClientUtil } from 'discord.js';
import type { Logger } from 'pino';
import { reconcileServers, serverJoined, serverLeft } from '../table/housekeeping.ts';
import type { Table } from '../table/table.ts';
import { attempt } from './log.ts';

/** Whether the bot is in a server. One that is having an outage stays in the cache; one on another host's shard is unknown. */
function presence(client: Client, serverId: string): boolean | undefined {
  if (!/^\d+$/.test(serverId)) return undefined;
  const shard = ShardClientUtil.shardIdForGuildId(serverId, client.options.shardCount ?? 1);
  return client.ws.shards.has(shard) ? client.guilds.cache.has(serverId) : undefined;
}

/** Starts and stops the countdown to a server's purge. discord.js reports an outage as another event, which is ignored. */
export function watchServers(client: Client, table: Table, log: Logger): void {
  client.on(Events.GuildDelete, ({ id }) => attempt(log, 'noting a removal', () => serverLeft(table, id)));
  client.on(Events.GuildCreate, ({ id }) => attempt(log, 'noting an invitation', () => serverJoined(table, id)));
}

export function reconcile(client: Client, table: Table): void {
  reconcileServers(table, (serverId) => presence(client, serverId));
}

export function isAbsent(client: Client, serverId: string): boolean {
  return presence(client, serverId) === false;
}
