// Tracks the awaited users, and the due time of the next reminder or standing order.

import { z } from 'zod';
import { entriesAsked } from '#rules/asking';
import { differs } from '#rules/differs';
import { awaitedIn, isInFight, turnOf } from '#rules/order-of-play';
import { type Character, type GameState, isHidden, isNpc, type Options } from '#rules/state';
import type { GameId } from '#store/ids';
import type { Sql } from '#store/sql';
import { deleteKeptCall, deleteWait, keptCalls, putWait, type WaitRow, waitRow } from '#store/waits';
import { gameAt } from '#table/game/channels';
import { delaysIn } from '#table/game/settings';
import type { OpenGame } from '#table/journal/open-game';
import { MOST_REQUESTS, requestsToGm } from '#table/journal/requests';
import { notifyGms } from './notices.ts';

const timerSchema = z.object({ since: z.number(), nudged: z.boolean().optional() });

const dataSchema = z.object({
  /** The channel for reminders. It is the channel of the latest fight command or request. */
  channelId: z.string(),
  parentId: z.string().optional(),
  turn: z.string(),
  players: z.array(timerSchema.extend({ id: z.int(), owner: z.string().nullable() })),
  /** The GM's timer, which runs while the fight waits for NPCs or for the GM to end the round. */
  gm: timerSchema.optional(),
  /** The entries that may need a reminder, because they wait for the GM's answer or for players' rolls. */
  requests: z.array(z.object({ entry: z.int(), since: z.number() })),
  /** The users who have already been pinged for the current turn. */
  pinged: z.array(z.object({ userId: z.string() })),
});

export type Wait = z.infer<typeof dataSchema> & Omit<WaitRow, 'data'>;

export function waitOf(sql: Sql, gameId: GameId): Wait | undefined {
  const row = waitRow(sql, gameId);
  return row && { dueAt: row.dueAt, obstacle: row.obstacle, ...dataSchema.parse(JSON.parse(row.data)) };
}

export function saveWait(sql: Sql, gameId: GameId, { obstacle, dueAt: _, ...data }: Wait, settings: Options): void {
  const { nudge, skip } = delaysIn(settings);
  const dueAt = Math.min(
    ...data.players.map(({ since, nudged }) => since + Math.min(skip, nudged ? Infinity : nudge)),
    ...data.requests.map(({ since }) => since + nudge),
    data.gm && !data.gm.nudged ? data.gm.since + nudge : Infinity,
  );
  const wakeAt = obstacle || dueAt === Infinity ? null : Math.ceil(dueAt);
  if (data.turn === '' && data.requests.length === 0) deleteWait(sql, gameId);
  else putWait(sql, gameId, { dueAt: wakeAt, data: JSON.stringify(data), obstacle });
}

export function awaitedPlayers({ fight, characters }: GameState): Character[] {
  const awaited = fight ? awaitedIn(fight) : [];
  return characters.filter((one) => !isNpc(one) && awaited.some(({ id }) => id === one.id));
}

/** If a player and a hidden NPC are both awaited, the GM is not pinged. The ping would reveal the NPC. */
function isGmAwaited({ fight, characters }: GameState): boolean {
  if (!fight) return false;
  const awaited = awaitedIn(fight);
  const shown = characters.filter((one) => !isHidden(one) && awaited.some(({ id }) => id === one.id));
  return shown.length === 0 || shown.some(isNpc);
}

/** A player is left out if the bot is about to play their character. */
export function awaitedUsers(state: GameState, playedByBot: readonly number[] = []): string[] {
  const players = awaitedPlayers(state).flatMap(({ id, owner }) => (owner && !playedByBot.includes(id) ? owner : []));
  return [...new Set([...players, ...(isGmAwaited(state) ? state.gms : [])])];
}

/**
 * The ids of the fight's members whose turns the bot plays at once, because their player missed a turn in this round.
 */
export function absentMembers({ fight, settings }: GameState): number[] {
  const absent = fight?.members.filter((member) => member.absent) ?? [];
  return absent.length > 0 && Number.isFinite(delaysIn(settings).skip) ? absent.map(({ id }) => id) : [];
}

export function cannotPost(obstacle: string): string {
  return `The bot cannot post for this game, so it sends no reminders and plays no turns. ${obstacle} They start again with the next command after that.`;
}

interface Change {
  state: GameState;
  /** The entry that now needs the GM's answer. For an amendment, this is the original entry. */
  request?: number;
  /** The entry is an undo. The bot plays no turn straight after it, because the GM may have more to undo. */
  undoes?: boolean;
  restarts?: boolean;
}

function isTimed(settings: Options): boolean {
  return Object.values(delaysIn(settings)).some(Number.isFinite);
}

function placeOf(
  { context: { sql, origin, automatic }, game, state: before }: OpenGame,
  { state: { fight }, request }: Change,
  old: Wait | undefined,
): Pick<Wait, 'channelId' | 'parentId' | 'obstacle'> {
  const playMovedOn = fight ? differs(fight, before.fight) : request !== undefined;
  const keepsPlace = old && !playMovedOn && gameAt({ sql }, old)?.id === game.id;
  const { channelId, parentId } = keepsPlace ? old : origin;
  const isHere = automatic === undefined && channelId === origin.channelId;
  return { channelId, parentId, obstacle: (isHere ? origin.obstacle : old?.obstacle) ?? null };
}

function timersOf(
  state: GameState,
  running: Wait | undefined,
  asked: number[],
  now: number,
): Pick<Wait, 'turn' | 'players' | 'gm' | 'requests'> {
  const turn = state.fight ? turnOf(state.fight) : '';
  const { players = [], gm = { since: now } } = running?.turn === turn ? running : {};
  const requests = [...(running?.requests ?? []), ...asked.map((entry) => ({ entry, since: now }))];
  return {
    turn,
    players: awaitedPlayers(state).map(
      ({ id, owner }) => players.find((one) => one.id === id && one.owner === owner) ?? { id, owner, since: now },
    ),
    gm: isGmAwaited(state) ? gm : undefined,
    requests: Number.isFinite(delaysIn(state.settings).nudge) ? requests.slice(-MOST_REQUESTS) : [],
  };
}

/** Deletes the queued commands of characters who have left the fight. Returns the ids of those who still have one. */
function pruneKeptCalls(sql: Sql, gameId: GameId, { fight }: GameState): number[] {
  const ids = keptCalls(sql, gameId).map(({ characterId }) => characterId);
  const fighting = ids.filter((id) => isInFight(fight, id));
  for (const id of ids) if (!fighting.includes(id)) deleteKeptCall(sql, gameId, id);
  return fighting;
}

/** Returns the awaited users who still need a ping. */
export function updateWait(open: OpenGame, change: Change): string[] {
  const { context, game, journal, state: before } = open;
  const { state, undoes } = change;
  const { fight, settings } = state;
  const askedBefore = entriesAsked(before.characters);
  const request = change.request ?? entriesAsked(state.characters).find((entry) => !askedBefore.includes(entry));
  const restarts = change.restarts || differs(delaysIn(settings), delaysIn(before.settings));
  const needsReminder = request && Number.isFinite(delaysIn(settings).nudge);
  if (!fight && !before.fight && !restarts && !needsReminder) return [];

  const old = waitOf(context.sql, game.id);
  const { obstacle, ...place } = placeOf(open, { state, request }, old);
  const needsToPost = isTimed(settings) && (fight || request);
  const gmsWereWarned = old?.obstacle && isTimed(before.settings);
  if (obstacle && needsToPost && !gmsWereWarned) notifyGms(context.sql, game, cannotPost(obstacle));

  const startsAfresh = restarts || (old?.obstacle && !obstacle);
  const newRequests = request ? [request] : [];
  const requestsToTime = startsAfresh
    ? [...requestsToGm(journal, state).map(({ origin }) => origin), ...entriesAsked(state.characters)]
    : newRequests;
  const timers = timersOf(state, startsAfresh ? undefined : old, requestsToTime, context.now());

  const withKeptCalls = pruneKeptCalls(context.sql, game.id, state);
  const playedByBot = undoes || obstacle ? [] : [...withKeptCalls, ...absentMembers(state)];
  const pingedThisTurn = old?.turn === timers.turn ? old.pinged.map(({ userId }) => userId) : [];
  const aware = awaitedUsers(state).filter((userId) => pingedThisTurn.includes(userId));
  const unaware = awaitedUsers(state, playedByBot).filter((userId) => !aware.includes(userId));
  const pinged = [...aware, ...unaware].map((userId) => ({ userId }));
  saveWait(context.sql, game.id, { ...place, ...timers, pinged, obstacle, dueAt: null }, settings);
  return unaware;
}
