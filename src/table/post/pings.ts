// Who is pinged, and how a ping is sure to arrive. waits.ts says who has come to be awaited.

import { differs } from '../../rules/differs.ts';
import type { Mechanics } from '../../rules/mechanics.ts';
import type { GameState, Ruleset } from '../../rules/state.ts';
import { gameById } from '../../store/games.ts';
import type { GameId } from '../../store/ids.ts';
import { deletePost, releaseAllPosts, releasePost } from '../../store/outbox.ts';
import { putWait, waitRow } from '../../store/waits.ts';
import { channelMention } from '../../text/markup.ts';
import type { Card } from '../card/card.ts';
import type { Outcome } from '../card/content.ts';
import { contextAt } from '../game/channels.ts';
import type { RequestContext, Services } from '../game/context.ts';
import { channelForPings } from '../game/threads.ts';
import { RECAP_BUTTON } from '../prompts.ts';
import type { Message, Reply } from '../protocol.ts';
import { present } from '../reply/present.ts';
import { identify } from '../reply/presses.ts';
import { notifyGms } from './notices.ts';
import type { Post } from './outbox.ts';
import { addPost, newNonce } from './outbox.ts';
import { cannotPost, waitOf } from './waits.ts';

/** Longer than a reply can take, with its retries. */
const HOLD_MS = 120_000;

/** The players whose characters have just died, had a turn played by the bot, or left the fight. */
export function playersToTell({ isDead }: Mechanics<Ruleset>, before: GameState, state: GameState): string[] {
  return before.characters.flatMap((old) => {
    const now = state.characters.find(({ id }) => id === old.id);
    const [was, is] = [before, state].map(({ fight }) => fight?.members.find(({ id }) => id === old.id));
    const died = now && now !== old && isDead(now.sheet) && !isDead(old.sheet);
    const owner = (now ?? old).owner;
    return owner && (died || (was && state.fight && !is) || (is?.absent && !was?.absent)) ? owner : [];
  });
}

/** A ping that says nothing of what it is for. */
export function barePing(context: RequestContext, { pings, quiet }: Message): Message {
  const card: Card = { title: 'The game needs you', tone: 'info', lines: ['/recap shows what is awaited of you.'] };
  const buttons = identify(context, newNonce(), [RECAP_BUTTON]).filter((button) => button !== undefined);
  return { card, buttons, events: [], private: false, pings, quiet };
}

/**
 * A mention adds its user to a private thread. So the pings of a message for one go to the game's own channel, with
 * nothing of what was said. Returns the message as it can be shown.
 */
export function withSafePings(context: RequestContext, gameId: GameId, message: Message): Message {
  const channelId = message.pings?.length ? channelForPings(context, gameId) : context.origin.channelId;
  if (channelId === context.origin.channelId) return message;
  addPost(context.sql, gameId, { channelId, message: barePing(context, message) });
  return { ...message, pings: undefined, quiet: undefined };
}

/** Posts what the bot has done unasked. */
export function enqueue(context: RequestContext, gameId: GameId, outcome: Outcome): void {
  const [message] = present(context, newNonce(), { ...outcome, private: undefined }).messages;
  if (!message) return;
  const { channelId } = context.origin;
  addPost(context.sql, gameId, { channelId, entry: outcome.entry, message: withSafePings(context, gameId, message) });
}

/** A reply can be lost. So one that pings is owed to the channel too, until the front end says that it was shown. */
export function owePings(context: RequestContext, reply: Reply): Reply {
  const { sql, game, origin, readOnly } = context;
  const [first, ...rest] = reply.messages;
  if (!game || readOnly || !first?.pings?.length) return reply;
  const message = withSafePings(context, game.id, first);
  if (message !== first) return { ...reply, gameId: game.id, rescheduled: true, messages: [message, ...rest] };
  const post = {
    channelId: origin.channelId,
    entry: reply.entry,
    message,
    heldUntil: context.now() + HOLD_MS,
    receipt: origin.receipt,
  };
  return { ...reply, gameId: game.id, owed: addPost(sql, game.id, post) };
}

/** `unheard` are the users whose ping may not have been shown. */
export function settlePings(
  { sql }: Services,
  { gameId, owed, messages: [message] }: Reply,
  unheard: readonly string[],
): void {
  if (!gameId || !owed || !message) return;
  const rest = {
    ...message,
    events: [],
    pings: unheard,
    quiet: message.quiet?.filter((userId) => unheard.includes(userId)),
  };
  sql.atomically(() =>
    unheard.length > 0 ? releasePost(sql, gameId, owed, JSON.stringify(rest)) : deletePost(sql, gameId, owed),
  );
}

/** At a start, no reply is under way any more. */
export function releaseOwedPings({ sql }: Services): void {
  sql.atomically(() => releaseAllPosts(sql));
}

/** Discord has refused a post for good. The GM hears, and its pings are tried without what was said. */
export function giveUpPost(services: Services, gameId: GameId, post: Post, reason: string, isObstacle: boolean): void {
  const { sql } = services;
  sql.atomically(() => {
    deletePost(sql, gameId, post.nonce);
    const [game, wait] = [gameById(sql, gameId), waitOf(sql, gameId)];
    const row = isObstacle && wait?.channelId === post.channelId ? waitRow(sql, gameId) : undefined;
    if (!game) return;
    if (row) putWait(sql, gameId, { ...row, dueAt: null, obstacle: reason });
    const what = post.entry ? `entry ${post.entry}, which /log has,` : 'a reminder or a ping';
    notifyGms(
      sql,
      game,
      row ? cannotPost(reason) : `The bot could not post ${what} in ${channelMention(post.channelId)}. ${reason}`,
    );
    const context = {
      ...contextAt(services, { serverId: game.serverId, channelId: post.channelId, userId: '' }),
      game,
    };
    const bare = barePing(context, post.message);
    if (!isObstacle && bare.pings?.length && differs(bare.card, post.message.card))
      addPost(sql, gameId, { channelId: post.channelId, message: bare });
  });
}
