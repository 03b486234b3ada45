import { Client, GatewayIntentBits, Options, REST } from 'discord.js';
import { Agent } from 'undici';

export interface Sharding {
  ids: number[];
  count: number;
}

/** Enough to answer a thousand commands in three seconds at 150 ms each. Unpooled, a burst opens a socket per reply. */
const CONNECTIONS = 64;

/** A pool of its own, so that what Discord answers slowly there leaves no reply waiting for a connection. */
export function createRest({ token, api }: { token: string; api: string }): REST {
  return new REST({ api, agent: new Agent({ connections: CONNECTIONS }) }).setToken(token);
}

export function createClient(api: string, sharding?: Sharding): Client {
  const onlySelf = {
    maxSize: 0,
    keepOverLimit: ({ id, client }: { id: string; client: Client }): boolean => id === client.user?.id,
  };
  return new Client({
    intents: [GatewayIntentBits.Guilds],
    allowedMentions: { parse: [] },
    // Otherwise one unavailable server holds every interaction for 15 seconds.
    waitGuildTimeout: 0,
    ...(sharding ? { shards: sharding.ids, shardCount: sharding.count } : { shards: 'auto' }),
    rest: { api, agent: new Agent({ connections: CONNECTIONS }) },
    makeCache: Options.cacheWithLimits({
      UserManager: onlySelf,
      GuildMemberManager: onlySelf,
      MessageManager: 0,
      GuildMessageManager: 0,
      GuildEmojiManager: 0,
      GuildStickerManager: 0,
    }),
    sweepers: Options.DefaultSweeperSettings,
  });
}
