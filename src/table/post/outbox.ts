// The outbox holds the bot's posts other than replies. A post is saved in the same transaction as its cause.
// It also makes sure that an entry's pings arrive. A ping goes out with the reply, or else from the outbox.

import { randomUUID } from 'node:crypto';
import { z } from 'zod';
import { differs } from '#rules/differs';
import type { Mechanics } from '#rules/mechanics';
import type { GameState, Ruleset } from '#rules/state';
import type { GameId } from '#store/ids';
import * as store from '#store/index';
import type { Content, Outcome } from '#table/card/card';
import { botContext, gameAt } from '#table/game/channels';
import type { RequestContext, Services } from '#table/game/context';
import type { OpenGame } from '#table/journal/journal';
import { NEEDED } from '#table/prompts';
import type { Message, Reply, Request } from '#table/protocol';
import { present } from '#table/reply/present';
import { identify } from '#table/reply/presses';
import { channelMention } from '#text';
import { notifyGms } from './notices.ts';

export type Post = Omit<store.PostRow, 'message'> & { message: Message };

/** Discord allows 25 characters in a nonce, and poster.ts adds one. */
const NONCE_LENGTH = 24;

export function newNonce(): string {
  return randomUUID().replaceAll('-', '').slice(0, NONCE_LENGTH);
}

/** Returns the post's nonce. */
export function addPost(
  sql: store.Sql,
  gameId: GameId,
  post: Partial<Post> & Pick<Post, 'channelId' | 'message'>,
): string {
  const { channelId, entry = null, heldUntil = 0, receipt = null } = post;
  const message = JSON.stringify(heldUntil ? { ...post.message, events: [] } : post.message);
  const nonce = newNonce();
  store.insertPost(sql, gameId, { channelId, nonce, entry, heldUntil, receipt, message });
  return nonce;
}

/** The game's posts that are ready to send, oldest first. */
export function postsOf({ sql, now }: Services, gameId: GameId): Post[] {
  return store
    .postRows(sql, gameId)
    .filter(({ heldUntil }) => heldUntil <= now())
    .map((row) => ({ ...row, message: JSON.parse(row.message) }));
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

export function waitOf(sql: store.Sql, gameId: GameId): Wait | undefined {
  const row = store.waitRow(sql, gameId);
  return row && { dueAt: row.dueAt, obstacle: row.obstacle, ...placeSchema.parse(JSON.parse(row.data)) };
}

/** While the bot cannot post, nothing falls due. */
export function saveWait(sql: store.Sql, gameId: GameId, { obstacle, dueAt, channelId, parentId }: Wait): void {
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

/** If a reply with pings is not confirmed as sent within this time, the outbox posts its backup copy. */
const HOLD_MS = 120_000;

function playersToTell({ isDead }: Mechanics<Ruleset>, before: GameState, state: GameState): string[] {
  return before.characters.flatMap((old) => {
    const now = state.characters.find(({ id }) => id === old.id);
    const oldMember = before.fight?.members.find(({ id }) => id === old.id);
    const member = state.fight?.members.find(({ id }) => id === old.id);
    const died = now && now !== old && isDead(now.sheet) && !isDead(old.sheet);
    const leftFight = oldMember && state.fight && !member;
    const becameAbsent = member?.absent && !oldMember?.absent;
    const { owner } = now ?? old;
    return owner && (died || leftFight || becameAbsent) ? owner : [];
  });
}

/** `others` are pinged for decisions. The entry's author is not pinged, unless the bot played the turn for them. */
export function pingsFor(open: OpenGame, state: GameState, posted: Content | undefined, others: string[]): string[] {
  const { context, system, state: before } = open;
  const concerned = posted ? [...(posted.pings ?? []), ...playersToTell(system.mechanics, before, state)] : [];
  return [...concerned, ...others].filter((userId) => context.automatic || userId !== context.origin.userId);
}

function withPingPreferences({ sql }: RequestContext, gameId: GameId, message: Message): Message {
  if (!message.pings?.length) return message;
  const users = [...new Set(message.pings)].sort();
  const preferences = users.map((userId) => store.pingsOf(sql, gameId, userId));
  return Object.assign({}, message, {
    pings: users.filter((_, index) => preferences[index] !== 'off'),
    quiet: users.filter((_, index) => preferences[index] === 'quiet'),
  });
}

function barePing(context: RequestContext, { pings, quiet }: Message): Message {
  const buttons = identify(context, newNonce(), NEEDED.buttons).filter((button) => button !== undefined);
  return { card: NEEDED.card, buttons, events: [], private: false, pings, quiet };
}

/**
 * A ping in a private thread would add the user to that thread. So this posts the pings in a public channel, and
 * returns the message without them.
 */
function withSafePings(context: RequestContext, gameId: GameId, message: Message): Message {
  const channelId = message.pings?.length ? channelForPings(context, gameId) : context.origin.channelId;
  if (channelId === context.origin.channelId) return message;
  addPost(context.sql, gameId, { channelId, message: barePing(context, message) });
  return { ...message, pings: undefined, quiet: undefined };
}

/** Queues a post about something that the bot did on its own. */
export function enqueue(context: RequestContext, gameId: GameId, outcome: Outcome): void {
  const { channelId } = context.origin;
  const [presented, dropped] = present(context, newNonce(), { ...outcome, private: undefined }).messages;
  if (!presented) return;
  const message = withSafePings(context, gameId, withPingPreferences(context, gameId, presented));
  addPost(context.sql, gameId, { channelId, entry: outcome.entry, message });
  if (dropped) addPost(context.sql, gameId, { channelId, message: dropped });
}

/** Puts a backup copy of a reply with pings in the outbox, in case the reply gets lost on its way to Discord. */
export function holdPingsUntilShown(context: RequestContext, reply: Reply): Reply {
  const { sql, game, origin, readOnly } = context;
  const [given, ...rest] = reply.messages;
  if (!game || !given?.pings?.length) return reply;
  const first = withPingPreferences(context, game.id, given);
  if (readOnly || !first.pings?.length) return { ...reply, messages: [first, ...rest] };
  const message = withSafePings(context, game.id, first);
  if (message !== first) return { ...reply, gameId: game.id, rescheduled: true, messages: [message, ...rest] };
  const { channelId, receipt } = origin;
  const post = { channelId, entry: reply.entry, message, heldUntil: context.now() + HOLD_MS, receipt };
  return Object.assign({}, reply, { gameId: game.id, messages: [message, ...rest], owed: addPost(sql, game.id, post) });
}

/**
 * Called after a reply is sent, to delete its backup copy. If the reply failed to ping some users (`unheard`), the
 * backup is posted for them instead.
 */
export function settlePings({ sql }: Services, { gameId, owed, messages }: Reply, unheard: readonly string[]): void {
  const [message] = messages;
  if (!gameId || !owed || !message) return;
  const quiet = message.quiet?.filter((userId) => unheard.includes(userId));
  const rest = { ...message, events: [], pings: unheard, quiet };
  if (unheard.length === 0) store.deletePost(sql, gameId, owed);
  else sql.atomically(() => store.releasePost(sql, gameId, owed, JSON.stringify(rest)));
}

/** Called at startup. Posts any reply with pings that the bot saved, but stopped before sending. */
export function releaseOwedPings({ sql }: Services): void {
  sql.atomically(() => store.releaseAllPosts(sql));
}

/** Gives up on a post that Discord refused, and tells the GMs. The pings still go in a bare message, if they can. */
export function giveUpPost(services: Services, gameId: GameId, post: Post, reason: string, isObstacle: boolean): void {
  const { sql } = services;
  sql.atomically(() => {
    store.deletePost(sql, gameId, post.nonce);
    const game = store.gameById(sql, gameId);
    if (!game) return;
    const wait = waitOf(sql, gameId);
    const stopsTimers = isObstacle && wait?.channelId === post.channelId;
    if (stopsTimers) saveWait(sql, gameId, { ...wait, obstacle: reason });
    const what = post.entry ? `entry ${post.entry}, which /log has,` : 'a reminder or a ping';
    const failure = `The bot could not post ${what} in ${channelMention(post.channelId)}. ${reason}`;
    notifyGms(sql, game, stopsTimers ? cannotPost(reason) : failure);
    const bare = barePing(botContext(services, game, post.channelId), post.message);
    if (!isObstacle && bare.pings?.length && differs(bare.card, post.message.card))
      addPost(sql, gameId, { channelId: post.channelId, message: bare });
  });
}

/** The request's own channel or, from a private thread, one of the game's public channels. */
export function channelForPings({ sql, origin }: RequestContext, gameId: GameId): string {
  if (!origin.privateThread) return origin.channelId;
  const open = store
    .channelsOf(sql, gameId)
    .filter((id) => id !== origin.channelId && !store.isPrivateThread(sql, gameId, id));
  return open.find((id) => id === origin.parentId) ?? open[0] ?? origin.channelId;
}
