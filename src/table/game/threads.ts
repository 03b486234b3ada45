// Threads share their channel's game. Players see a private thread's entries only from inside that thread.

import { gameInChannel } from '#store/games';
import { parentOfThread, putThread, threadRow } from '#store/threads';
import { Refusal } from '#text';
import type { RequestContext } from './context.ts';
import { gmsOf } from './games.ts';

/** Records the thread if it is private, or if the request made an entry there (`played`). */
export function noteThread({ sql, game, origin, readOnly }: RequestContext, played: boolean): void {
  const { channelId: id, parentId = null, privateThread = false } = origin;
  if (!game || readOnly) return;
  const known = threadRow(sql, game.id, id);
  // Store only threads that are private or have been played in.
  // Also update a row whose privacy an upgrade had to guess.
  if (!(privateThread || (parentId && played) || known?.assumed)) return;
  const row = { id, parentId, private: Number(privateThread), played: Number(played) };
  const isUpToDate = known?.parentId === parentId && known.private >= row.private && known.played >= row.played;
  if (!isUpToDate || known.assumed) putThread(sql, game.id, row);
}

/** The same request, as though it had been made in this private thread. */
export function inPrivateThread(context: RequestContext, channelId: string): RequestContext {
  const parentId = parentOfThread(context.sql, channelId);
  return { ...context, origin: { ...context.origin, channelId, parentId, privateThread: true } };
}

/** A thread that is being used for its parent channel's game can be given a new game only by that game's GM. */
export function requireFreeThread({ sql, origin }: RequestContext, channelId: string): void {
  const parentId = channelId === origin.channelId ? origin.parentId : parentOfThread(sql, channelId);
  const game = parentId ? gameInChannel(sql, parentId) : undefined;
  if (game && threadRow(sql, game.id, channelId)?.played && !gmsOf(game).includes(origin.userId))
    throw new Refusal(
      'Its channel’s game is being played in that thread, and only that game’s GM can give it another. Use a new thread.',
    );
}
