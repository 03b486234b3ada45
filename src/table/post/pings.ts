// Makes sure that an entry's pings arrive. A ping goes out with the reply, or else from the outbox.

import { differs } from '#rules/differs';
import type { GameState } from '#rules/state';
import type { GameId } from '#store/ids';
import { channelsOf, deletePost, gameById, isPrivateThread, releaseAllPosts, releasePost, seatOf } from '#store/index';
import type { Content, Outcome } from '#table/card/card';
import { botContext } from '#table/game/channels';
import type { RequestContext, Services } from '#table/game/context';
import type { OpenGame } from '#table/journal/open-game';
import { NEEDED } from '#table/prompts';
import type { Message, Reply } from '#table/protocol';
import { present } from '#table/reply/present';
import { identify } from '#table/reply/presses';
import { channelMention } from '#text';
import { notifyGms } from './notices.ts';
import { addPost, cannotPost, newNonce, type Post, saveWait, waitOf } from './outbox.ts';

/** If a reply with pings is not confirmed as sent within this time, the outbox posts its backup copy. */
const HOLD_MS = 120_000;

function playersToTell({ system, state: before }: OpenGame, state: GameState): string[] {
  const { isDead } = system.mechanics;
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
  const { context } = open;
  const concerned = posted ? [...(posted.pings ?? []), ...playersToTell(open, state)] : [];
  return [...concerned, ...others].filter((userId) => context.automatic || userId !== context.origin.userId);
}

function withPingPreferences({ sql }: RequestContext, gameId: GameId, message: Message): Message {
  if (!message.pings?.length) return message;
  const users = [...new Set(message.pings)].sort();
  const preferences = users.map((userId) => seatOf(sql, gameId, userId)?.pings);
  return Object.assign({}, message, {
    pings: users.filter((_, index) => preferences[index] !== 'off'),
    quiet: users.filter((_, index) => preferences[index] === 'quiet'),
  });
}

function barePing(context: RequestContext, { pings, quiet }: Message): Message {
  const buttons = identify(context, newNonce(), NEEDED.buttons).filter((button) => button !== undefined);
  return { card: NEEDED.card, buttons, events: [], private: false, pings, quiet };
}

/** A ping would add its user to a private thread. So this takes the pings out, and posts them in a public channel. */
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

/** Deletes the backup copy of a reply that has been sent, or posts it for the users that the reply failed to ping. */
export function settlePings({ sql }: Services, { gameId, owed, messages }: Reply, unheard: readonly string[]): void {
  const [message] = messages;
  if (!gameId || !owed || !message) return;
  if (unheard.length === 0) {
    deletePost(sql, gameId, owed);
    return;
  }
  const quiet = message.quiet?.filter((userId) => unheard.includes(userId));
  const rest = { ...message, events: [], pings: unheard, quiet };
  sql.atomically(() => releasePost(sql, gameId, owed, JSON.stringify(rest)));
}

/** Called at startup. Posts any reply with pings that the bot saved, but stopped before sending. */
export function releaseOwedPings({ sql }: Services): void {
  sql.atomically(() => releaseAllPosts(sql));
}

/** Gives up on a post that Discord refused, and tells the GMs. The pings still go in a bare message, if they can. */
export function giveUpPost(services: Services, gameId: GameId, post: Post, reason: string, isObstacle: boolean): void {
  const { sql } = services;
  sql.atomically(() => {
    deletePost(sql, gameId, post.nonce);
    const game = gameById(sql, gameId);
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
  const open = channelsOf(sql, gameId).filter((id) => id !== origin.channelId && !isPrivateThread(sql, gameId, id));
  return open.find((id) => id === origin.parentId) ?? open[0] ?? origin.channelId;
}
