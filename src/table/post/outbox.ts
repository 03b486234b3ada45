// What the bot owes a channel beyond its replies. It is written with the change that it tells of, and sent afterwards.

import { randomBytes } from 'node:crypto';
import { setMessageId } from '../../store/entries.ts';
import { channelsOf, gameById } from '../../store/games.ts';
import type { GameId } from '../../store/ids.ts';
import type { PostRow } from '../../store/outbox.ts';
import { deletePost, deletePosts, gamesWithPosts, insertPost, postRows } from '../../store/outbox.ts';
import { putWait, soonestDue, waitRow } from '../../store/waits.ts';
import { gameAt } from '../channels.ts';
import type { RequestContext, Services } from '../context.ts';
import { gmsOf } from '../games.ts';
import type { Message, Request } from '../protocol.ts';
import type { Outcome } from '../reply/content.ts';
import { present } from '../reply/present.ts';
import { waitOf } from './waits.ts';

export type Post = Omit<PostRow, 'message'> & { message: Message };

/** Discord takes 25 characters, and a front end may add one. */
const NONCE_BYTES = 12;

export function enqueue(context: RequestContext, gameId: GameId, outcome: Outcome): void {
  const nonce = randomBytes(NONCE_BYTES).toString('hex');
  const [message] = present(context, nonce, { ...outcome, private: undefined }).messages;
  const { channelId } = context.origin;
  if (message)
    insertPost(context.sql, gameId, {
      channelId,
      nonce,
      entry: outcome.entry ?? null,
      message: JSON.stringify(message),
    });
}

export function postsOf({ sql }: Services, gameId: GameId): Post[] {
  return postRows(sql, gameId).map((row) => ({ ...row, message: JSON.parse(row.message) }));
}

export function markPosted({ sql }: Services, gameId: GameId, post: Post, messageId?: string): void {
  sql.atomically(() => {
    deletePost(sql, post);
    if (post.entry && messageId) setMessageId(sql, gameId, post.entry, messageId);
  });
}

/** Up to `most` of each kind, with the time at which each game needs the bot. */
export function agenda({ sql }: Services, most: number): { gameId: GameId; dueAt: number }[] {
  return [...gamesWithPosts(sql, most).map((gameId) => ({ gameId, dueAt: 0 })), ...soonestDue(sql, most)];
}

/** The clock's request for a game, if something has fallen due in it. */
export function dueRequest({ sql, now }: Services, gameId: GameId): Omit<Request, 'id'> | undefined {
  const [wait, game] = [waitOf(sql, gameId), gameById(sql, gameId)];
  if (!game || !wait?.dueAt || wait.dueAt > now()) return undefined;
  const { channelId, parentId } =
    gameAt({ sql }, wait)?.id === gameId ? wait : { channelId: channelsOf(sql, gameId)[0] ?? '', parentId: undefined };
  return { serverId: game.serverId, channelId, parentId, userId: '', input: { due: gameId } };
}

/** Gives up on a game's posts and its timers, until its GM has heard why and play has gone on. */
export function silence({ sql }: Services, gameId: GameId, obstacle: string): void {
  sql.atomically(() => {
    const row = waitRow(sql, gameId);
    if (row) putWait(sql, gameId, { ...row, dueAt: null, obstacle, untold: 1 });
    deletePosts(sql, gameId);
  });
}

/** For a GM, once. */
export function untoldObstacle({ sql, game, origin, readOnly }: RequestContext): string | undefined {
  const row = game?.fight && !readOnly ? waitRow(sql, game.id) : undefined;
  if (!game || !row?.untold || !gmsOf(game).includes(origin.userId)) return undefined;
  putWait(sql, game.id, { ...row, untold: 0 });
  return `The bot cannot post for this game, so it sends no reminders and plays no turns. ${row.obstacle} They start again with the next turn after that.`;
}
