// Tells people of whatever a command has closed or dropped, so that nothing of theirs ends in silence.

import { isInFight } from '#rules/order-of-play';
import type { GameState } from '#rules/state';
import { deleteKeptCall, isPrivateThread, type KeptRow, keptCalls, seatOf } from '#store/index';
import { type Call, valueInRole } from '#table/call';
import type { Decision } from '#table/decision';
import type { DecisionKind } from '#table/decision-kind';
import type { Entry } from '#table/journal/entry';
import type { OpenGame } from '#table/journal/open-game';
import { notify, notifyGms } from '#table/post/notices';
import { channelMention, speech } from '#text';
import { type Listed, ownersOf } from './list.ts';

export interface Change {
  state: GameState;
  /** The entry that has just been stored, if the command made one. */
  entry?: Entry;
  /** A new request to the GM. */
  request?: Decision;
  /** The key of a request that has been answered or withdrawn. */
  requestKey?: string;
  /** Every wait starts afresh, and the whole journal is searched. */
  restarts?: boolean;
}

/** Whom to ping, and what the channel is told. */
export interface News {
  pings: string[];
  lines: string[];
}

export interface Update extends News {
  /** The open decisions that belong to the entry that has just been made. */
  ofEntry: Listed[];
}

/** The post that a user wrote with a command, as lines that give it back to them. */
function postIn({ context, game }: OpenGame, { command, options }: Call): string[] {
  const post = valueInRole(context.specsOf(command, game.system), options, 'note');
  return post ? ['This is the post that you wrote:', speech(String(post))] : [];
}

export function givePostBack(open: OpenGame, userId: string, reason: string, call: Call): void {
  const post = postIn(open, call);
  if (post.length > 0) notify(open.context.sql, open.game.id, userId, [reason, ...post].join('\n'));
}

export function nameIn({ state: before }: OpenGame, { characters }: GameState, id: number | undefined): string {
  return [...characters, ...before.characters].find((one) => one.id === id)?.name ?? 'Someone';
}

/**
 * Tells a user in the channel, if `isPublic`. They also get a private notice if the channel's card may not reach them.
 * `call` is the command that will not be played now, whose post is given back in private.
 */
export function tell(open: OpenGame, userId: string, line: string, isPublic: boolean, call?: Call): News {
  const { sql, origin } = open.context;
  const post = call ? postIn(open, call) : [];
  const mayMiss = !isPublic || origin.privateThread || seatOf(sql, open.game.id, userId)?.pings === 'off';
  if (mayMiss || post.length > 0) notify(sql, open.game.id, userId, [line, ...post].join('\n'));
  const said = post.length > 0 ? `${line} Its post comes back with /act.` : line;
  return { pings: [userId], lines: isPublic ? [said] : [] };
}

/** The user who gave the command. A turn that the bot plays is nobody's doing. */
function authorOf({ context }: OpenGame): string | undefined {
  return context.automatic === undefined ? context.origin.userId : undefined;
}

/** An answer in a private thread pings people outside it, on a card that cannot say why. So they get a notice too. */
function pointToThread(open: OpenGame, userIds: readonly string[], line: string): void {
  const { sql, call } = open.context;
  const others = userIds.filter((userId) => userId !== authorOf(open));
  if (call.thread)
    for (const userId of others) notify(sql, open.game.id, userId, `${line} See ${channelMention(call.thread)}.`);
}

/** A request that is approved, declined or withdrawn needs no explanation, but one that is not played has a post. */
function endRequest(open: OpenGame, { entry, state }: Change, { askerId = '', request, characterId }: Listed): News {
  const isWithdrawn = !open.isGm;
  const refusal = isWithdrawn ? 'withdrawn' : 'declined';
  const line = `${nameIn(open, state, characterId)}’s request is ${entry ? 'approved' : refusal}.`;
  if (!isWithdrawn) pointToThread(open, [askerId], line);
  if (!entry && request) givePostBack(open, askerId, line, request.call);
  if (isWithdrawn) notifyGms(open.context.sql, open.game, line);
  return { pings: [askerId], lines: [] };
}

export function endDecision(open: OpenGame, change: Change, kind: DecisionKind, old: Listed): News {
  const { context, game, system } = open;
  const { state, entry } = change;
  const { key, owner, askerId, channelId } = old;
  if (key === change.requestKey) return endRequest(open, change, old);
  const author = authorOf(open);
  const isByOwner = author !== undefined && ownersOf(old, open.state.gms).includes(author);
  const line = kind.ended(old, {
    state,
    isByOwner,
    mechanics: system.mechanics,
    // An amendment stores the call of the entry that it amends.
    call: entry?.body && !entry.amends ? entry.body.call : context.call,
    name: nameIn(open, state, old.characterId),
    isByAsker: author !== undefined && author === askerId,
    amendsIt: entry?.amends !== undefined && open.journal.originOf(entry).number === old.entry,
    rewinds: entry?.kind === 'undo' || entry?.kind === 'redo',
  });
  // A player whose turn the bot played at once was never told that it had come. An absent one has had their ping.
  const wasAbsent = open.state.fight?.members.some(({ id, absent }) => absent && old.turn && id === old.characterId);
  const player = owner !== null && old.heard.includes(owner) && !(wasAbsent && context.automatic) ? owner : undefined;
  const pings = [player, askerId].filter((userId) => userId !== undefined);
  if (!line) {
    if (channelId) pointToThread(open, pings, `What waited for ${nameIn(open, state, old.characterId)} is settled.`);
    return { pings, lines: [] };
  }

  const isInThread = channelId !== undefined && isPrivateThread(context.sql, game.id, channelId);
  const isPublic = !isInThread && pings.some((userId) => userId !== author);
  const news = pings.map((userId) => tell(open, userId, line, isPublic, old.request?.call));
  // The GM is not pinged, and so gets a notice, unless they agreed to this or can read it under their own command.
  const gmKnows = context.call.closes?.includes(key) || (isByOwner && isPublic);
  if (owner === null && !gmKnows) notifyGms(context.sql, game, line);
  return { pings, lines: news.flatMap(({ lines }) => lines) };
}

/** Deletes a queued command, tells its player why, and gives back its post. */
export function dropKept(open: OpenGame, state: GameState, row: KeptRow, reason: string): News {
  deleteKeptCall(open.context.sql, open.game.id, row.characterId);
  const line = `${nameIn(open, state, row.characterId)}’s kept command is dropped. ${reason}`;
  const isPublic = !row.threadId || row.threadId === open.context.origin.channelId;
  return tell(open, row.userId, line, isPublic, JSON.parse(row.call));
}

function obstacleTo({ characterId, userId }: KeptRow, { fight, characters, gms }: GameState): string | undefined {
  if (!fight) return 'The fight is over.';
  if (!isInFight(fight, characterId)) return 'They have left the fight.';
  const isTheirs = gms.includes(userId) || characters.some(({ id, owner }) => id === characterId && owner === userId);
  return isTheirs ? undefined : 'They have a new player.';
}

/** Drops the queued commands that can no longer be played. They wait for nobody, so they are not open decisions. */
export function pruneKept(open: OpenGame, state: GameState): News[] {
  if (!state.fight && !open.state.fight) return [];
  return keptCalls(open.context.sql, open.game.id).flatMap((row) => {
    const reason = obstacleTo(row, state);
    return reason ? dropKept(open, state, row, reason) : [];
  });
}
