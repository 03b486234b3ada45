import type { RESTOptions } from '@discordjs/rest';
import { Client, GatewayIntentBits, Options, Routes } from 'discord.js';

export type Sharding = { ids: number[]; count: number };

export function createClient(rest: Partial<RESTOptions>, sharding?: Sharding): Client {
  const onlySelf = {
    maxSize: 0,
    keepOverLimit: ({ id, client }: { id: string; client: Client }): boolean => id === client.user?.id,
  };
  return new Client({
    intents: [GatewayIntentBits.Guilds],
    allowedMentions: { parse: [] },
    // Without this, one unavailable server would delay every interaction for 15 seconds.
    waitGuildTimeout: 0,
    ...(sharding ? { shards: sharding.ids, shardCount: sharding.count } : { shards: 'auto' }),
    // A rate limit during login must throw, so that it is logged. Otherwise discord.js would wait silently.
    rest: { ...rest, rejectOnRateLimit: [Routes.gatewayBot()] },
    makeCache: Options.cacheWithLimits({
      UserManager: onlySelf,
      GuildMemberManager: onlySelf,
      MessageManager: 0,
      GuildMessageManager: 0,
      GuildEmojiManager: 0,
      GuildStickerManager: 0,
    }),
  });
}
