import { Refusal } from '../rules/refusal.ts';
import { channelsOf, deleteChannel, gameInChannel, insertChannel } from '../store/games.ts';
import type { Game } from './games.ts';
import type { Origin } from './protocol.ts';
import { channelMention } from './reply/markup.ts';
import type { House, Visit } from './visit.ts';

export function linkedChannels({ sql }: Visit, game: Game): string[] {
  return channelsOf(sql, game.id);
}

export function link(visit: Visit, game: Game, channelId: string): void {
  if (game.serverId !== visit.origin.serverId)
    throw new Refusal('A game stays on one server. Move it with /game export and /game import.');
  insertChannel(visit.sql, channelId, game.id);
}

export function unlink(visit: Visit, game: Game, channelId: string): void {
  const channels = linkedChannels(visit, game);
  if (!channels.includes(channelId)) {
    throw new Refusal(
      `${channelMention(channelId)} is not linked itself. The game’s channels are ${channels.map(channelMention).join(', ')}.`,
    );
  }
  if (channels.length === 1)
    throw new Refusal('That is the game’s only channel. Link another first, or use /game delete.');
  deleteChannel(visit.sql, channelId);
}

/** A thread shares its parent's game unless it has its own. */
export function visitAt({ sql, registry, now, newSecret }: House, origin: Origin): Visit {
  const game =
    gameInChannel(sql, origin.channelId) ?? (origin.parentId ? gameInChannel(sql, origin.parentId) : undefined);
  return { sql, registry, now, newSecret, origin, game, call: { command: '', options: {} }, entry: undefined };
}

/** The game that this very channel has, not one that it inherits. */
export function ownGame({ sql }: Visit, channelId: string): Game | undefined {
  return gameInChannel(sql, channelId);
}
