import * as store from '#store/index';
import type { Origin } from '#table/protocol';
import { channelMention, Refusal } from '#text';
import type { Game, RequestContext, Services } from './context.ts';
import { gmsOf } from './roles.ts';

type Place = Pick<Origin, 'channelId' | 'parentId'>;

export function linkedChannels({ sql }: RequestContext, game: Game): string[] {
  return store.channelsOf(sql, game.id);
}

export function link(context: RequestContext, game: Game, channelId: string): void {
  if (game.serverId !== context.origin.serverId)
    throw new Refusal('A game stays on one server. Move it with /game export and /game import.');
  requireFreeThread(context, channelId);
  store.insertChannel(context.sql, channelId, game.id);
}

export function unlink(context: RequestContext, game: Game, channelId: string): void {
  const channels = linkedChannels(context, game);
  const all = channels.map(channelMention).join(', ');
  if (!channels.includes(channelId))
    throw new Refusal(`${channelMention(channelId)} is not linked itself. The game’s channels are ${all}.`);
  if (channels.length === 1)
    throw new Refusal('That is the game’s only channel. Link another first, or use /game delete.');
  store.deleteChannel(context.sql, channelId);
}

/** Moves the game from the channel `from` to the request's channel. The game's other channels stay linked. */
export function move(context: RequestContext, game: Game, from: string): void {
  store.deleteChannel(context.sql, from);
  link(context, game, context.origin.channelId);
  if (game.boardChannelId === from) store.setBoard(context.sql, game.id, null, null);
}

/** A thread uses its parent channel's game, unless the thread has a game of its own. */
export function gameAt({ sql }: Pick<Services, 'sql'>, { channelId, parentId }: Place): Game | undefined {
  return store.gameInChannel(sql, channelId) ?? (parentId ? store.gameInChannel(sql, parentId) : undefined);
}

export function gameIdAt({ sql }: Services, { channelId, parentId }: Origin): store.GameId | undefined {
  return store.gameIdInChannel(sql, channelId) ?? (parentId ? store.gameIdInChannel(sql, parentId) : undefined);
}

export function contextAt(services: Services, origin: Origin): RequestContext {
  return { origin, game: gameAt(services, origin), call: { command: '', options: {} }, draws: [], ...services };
}

/** The context for work that the bot starts by itself, with no user. */
export function botContext(services: Services, game: Game, channelId: string): RequestContext {
  return { ...contextAt(services, { serverId: game.serverId, channelId, userId: '' }), game };
}

/** Unlike `gameAt`, this ignores the parent channel's game. */
export function ownGame({ sql }: RequestContext, channelId: string): Game | undefined {
  return store.gameInChannel(sql, channelId);
}

export function gamesHere({ sql, origin }: RequestContext): Game[] {
  return store.gamesInServer(sql, origin.serverId);
}

// Threads share their channel's game. Players see a private thread's entries only from inside that thread.

/** Records the thread if it is private, or if the request made an entry there (`played`). */
export function noteThread({ sql, game, origin, readOnly }: RequestContext, played: boolean): void {
  const { channelId: id, parentId = null, privateThread = false } = origin;
  if (!game || readOnly) return;
  const known = store.threadRow(sql, game.id, id);
  // Store only threads that are private or have been played in.
  // Also update a row whose privacy an upgrade had to guess.
  if (!(privateThread || (parentId && played) || known?.assumed)) return;
  const row = { id, parentId, private: Number(privateThread), played: Number(played) };
  const isUpToDate = known?.parentId === parentId && known.private >= row.private && known.played >= row.played;
  if (!isUpToDate || known.assumed) store.putThread(sql, game.id, row);
}

/** The same request, as though it had been made in this private thread. */
export function inPrivateThread(context: RequestContext, channelId: string): RequestContext {
  const parentId = store.parentOfThread(context.sql, channelId);
  return { ...context, origin: { ...context.origin, channelId, parentId, privateThread: true } };
}

/** A thread that is being used for its parent channel's game can be given a new game only by that game's GM. */
export function requireFreeThread({ sql, origin }: RequestContext, channelId: string): void {
  const parentId = channelId === origin.channelId ? origin.parentId : store.parentOfThread(sql, channelId);
  const game = parentId ? store.gameInChannel(sql, parentId) : undefined;
  if (game && store.threadRow(sql, game.id, channelId)?.played && !gmsOf(game).includes(origin.userId))
    throw new Refusal(
      'Its channel’s game is being played in that thread, and only that game’s GM can give it another. Use a new thread.',
    );
}

/** The request's game, if it has a board that must now be edited. */
export function ownBoard({ game }: RequestContext): store.GameId[] {
  return game?.boardMessageId ? [game.id] : [];
}
