// The outbox holds the bot's posts other than replies. A post is saved in the same transaction as its cause.

import { randomUUID } from 'node:crypto';
import { z } from 'zod';
import type { GameId } from '#store/ids';
import * as store from '#store/index';
import type { Sql } from '#store/sql';
import { gameAt } from '#table/game/channels';
import type { Services } from '#table/game/context';
import type { Message, Request } from '#table/protocol';

export type Post = Omit<store.PostRow, 'message'> & { message: Message };

/** Discord allows 25 characters in a nonce, and poster.ts adds one. */
const NONCE_LENGTH = 24;

export function newNonce(): string {
  return randomUUID().replaceAll('-', '').slice(0, NONCE_LENGTH);
}

/** Returns the post's nonce. */
export function addPost(sql: Sql, gameId: GameId, post: Partial<Post> & Pick<Post, 'channelId' | 'message'>): string {
  const { channelId, entry = null, heldUntil = 0, receipt = null } = post;
  const message = JSON.stringify(heldUntil ? { ...post.message, events: [] } : post.message);
  const nonce = newNonce();
  store.insertPost(sql, gameId, { channelId, nonce, entry, heldUntil, receipt, message });
  return nonce;
}

/** The game's posts that are ready to send, oldest first. */
export function postsOf({ sql, now }: Services, gameId: GameId): Post[] {
  const ready = store.postRows(sql, gameId).filter(({ heldUntil }) => heldUntil <= now());
  return ready.map((row) => ({ ...row, message: JSON.parse(row.message) }));
}

export function markPosted({ sql }: Services, gameId: GameId, post: Post, messageId?: string): void {
  sql.atomically(() => {
    store.deletePost(sql, gameId, post.nonce);
    if (post.entry && messageId) store.setMessageId(sql, gameId, post.entry, messageId);
  });
}

/** A game's timer is stored as a wait: when it is next due, and where the bot then posts. */
const placeSchema = z.object({ channelId: z.string(), parentId: z.string().optional() });

export type Wait = z.infer<typeof placeSchema> & Omit<store.WaitRow, 'data'>;

export function waitOf(sql: Sql, gameId: GameId): Wait | undefined {
  const row = store.waitRow(sql, gameId);
  return row && { dueAt: row.dueAt, obstacle: row.obstacle, ...placeSchema.parse(JSON.parse(row.data)) };
}

/** While the bot cannot post, nothing falls due. */
export function saveWait(sql: Sql, gameId: GameId, { obstacle, dueAt, channelId, parentId }: Wait): void {
  const data = JSON.stringify({ channelId, parentId });
  store.putWait(sql, gameId, { obstacle, dueAt: obstacle ? null : dueAt, data });
}

export function cannotPost(obstacle: string): string {
  return `The bot cannot post for this game, so it sends no reminders and plays no turns. ${obstacle} They start again with the next command after that.`;
}

export function agenda({ sql }: Services, most: number): { gameId: GameId; dueAt: number }[] {
  return [...store.gamesWithPosts(sql, most), ...store.soonestDue(sql, most)];
}

export function dueRequest({ sql, now }: Services, gameId: GameId): Omit<Request, 'id'> | undefined {
  const wait = waitOf(sql, gameId);
  const game = store.gameById(sql, gameId);
  if (!game || !wait?.dueAt || wait.dueAt > now()) return undefined;
  const isStillLinked = gameAt({ sql }, wait)?.id === gameId;
  const { channelId = '', parentId } = isStillLinked ? wait : { channelId: store.channelsOf(sql, gameId)[0] };
  const privateThread = store.isPrivateThread(sql, gameId, channelId);
  return { serverId: game.serverId, channelId, parentId, privateThread, userId: '', input: { due: gameId } };
}
