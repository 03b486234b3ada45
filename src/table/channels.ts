import { Refusal } from '../rules/refusal.ts';
import { channelsOf, deleteChannel, gameInChannel, gamesInServer, insertChannel, setBoard } from '../store/games.ts';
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

/** The game leaves `from` for this channel, and keeps any others that it has. */
export function move(visit: Visit, game: Game, from: string): void {
  deleteChannel(visit.sql, from);
  link(visit, game, visit.origin.channelId);
  if (game.boardChannelId === from) setBoard(visit.sql, game.id, null, null);
}

/** A thread shares its parent's game unless it has its own. */
export function gameAt({ sql }: House, { channelId, parentId }: Origin): Game | undefined {
  return gameInChannel(sql, channelId) ?? (parentId ? gameInChannel(sql, parentId) : undefined);
}

export function visitAt(house: House, origin: Origin): Visit {
  return { ...house, origin, game: gameAt(house, origin), call: { command: '', options: {} }, entry: undefined };
}

/** The game that this very channel has, not one that it inherits. */
export function ownGame({ sql }: Visit, channelId: string): Game | undefined {
  return gameInChannel(sql, channelId);
}

export function gamesHere({ sql, origin }: Visit): Game[] {
  return gamesInServer(sql, origin.serverId);
}
