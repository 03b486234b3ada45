// Whom a game is waiting for, since when, and when that next calls for a reminder or a standing order.

import { z } from 'zod';
import { differs } from '../../rules/differs.ts';
import { awaitedIn, turnOf } from '../../rules/order-of-play.ts';
import type { Character, GameState, Options } from '../../rules/state.ts';
import { isHidden, isNpc } from '../../rules/state.ts';
import type { GameId } from '../../store/ids.ts';
import type { Sql } from '../../store/sql.ts';
import type { WaitRow } from '../../store/waits.ts';
import { deleteKeptCall, deleteWait, keptCalls, putWait, waitRow } from '../../store/waits.ts';
import { secondsIn } from '../../text/span.ts';
import { gameAt } from '../game/channels.ts';
import type { OpenGame } from '../journal/open-game.ts';
import { MOST_REQUESTS, requestsToGm } from '../journal/requests.ts';
import { notifyGms } from './notices.ts';

const timerSchema = z.object({ since: z.number(), nudged: z.boolean().optional() });

const dataSchema = z.object({
  /** Where the bot posts: where the fight was last moved on, or else where the GM was last asked. */
  channelId: z.string(),
  parentId: z.string().optional(),
  turn: z.string(),
  players: z.array(timerSchema.extend({ id: z.int(), owner: z.string().nullable() })),
  /** While the fight waits for NPCs, or for its round to be ended. */
  gm: timerSchema.optional(),
  /** The entries that wait for the GM's answer, until each has been nudged. */
  requests: z.array(z.object({ entry: z.int(), since: z.number() })),
  /** Those of the awaited who know of this turn. */
  pinged: z.array(z.object({ userId: z.string() })),
});

export type Wait = z.infer<typeof dataSchema> & Omit<WaitRow, 'data'>;

/** In milliseconds. One that is off never comes. */
export function delaysIn(settings: Options): { nudge: number; skip: number } {
  const delay = (span: Options[string] | undefined): number =>
    span === undefined ? Infinity : 1000 * (secondsIn(String(span), Number.NaN) || Infinity);
  return { nudge: delay(settings.nudge), skip: delay(settings.skip) };
}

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
  if (data.turn === '' && data.requests.length === 0) deleteWait(sql, gameId);
  else
    putWait(sql, gameId, {
      dueAt: obstacle || dueAt === Infinity ? null : Math.ceil(dueAt),
      data: JSON.stringify(data),
      obstacle,
    });
}

export function awaitedPlayers({ fight, characters }: GameState): Character[] {
  const awaited = fight ? awaitedIn(fight) : [];
  return characters.filter((one) => !isNpc(one) && awaited.some(({ id }) => id === one.id));
}

/** As far as players can tell: a ping beside their own would tell them of a hidden NPC. */
function isGmAwaited({ fight, characters }: GameState): boolean {
  if (!fight) return false;
  const awaited = awaitedIn(fight);
  const shown = characters.filter((one) => !isHidden(one) && awaited.some(({ id }) => id === one.id));
  return shown.length === 0 || shown.some(isNpc);
}

/** The users whom the fight waits for, but for the players of those characters that the bot is about to play. */
export function awaitedUsers(state: GameState, playedByBot: readonly number[] = []): string[] {
  const players = awaitedPlayers(state).flatMap(({ id, owner }) => (owner && !playedByBot.includes(id) ? owner : []));
  return [...new Set([...players, ...(isGmAwaited(state) ? state.gms : [])])];
}

/** The members whose standing order has begun this round's turns, and finishes them. */
export function absentMembers({ fight, settings }: GameState): number[] {
  const absent = fight?.members.filter((member) => member.absent) ?? [];
  return absent.length > 0 && Number.isFinite(delaysIn(settings).skip) ? absent.map(({ id }) => id) : [];
}

export function cannotPost(obstacle: string): string {
  return `The bot cannot post for this game, so it sends no reminders and plays no turns. ${obstacle} They start again with the next command after that.`;
}

interface Change {
  state: GameState;
  /** The entry, as it was first made, that now waits for the GM's answer. */
  request?: number;
  /** A GM who takes entries back may not have finished, so the bot plays no turn straight after. */
  undoes?: boolean;
}

/** After an entry. A wait goes on while its turn and its settings do. Returns the users who are now to be pinged. */
export function updateWait(
  { context, game, journal, state: before }: OpenGame,
  { state, request, undoes }: Change,
): string[] {
  const { sql, origin, automatic, call } = context;
  const { fight, settings } = state;
  const isTimed = (of: Options): boolean => Object.values(delaysIn(of)).some(Number.isFinite);
  const isReset =
    context.imported ||
    'nudge' in call.options ||
    'skip' in call.options ||
    settings.nudge !== before.settings.nudge ||
    settings.skip !== before.settings.skip;
  const nudges = Number.isFinite(delaysIn(settings).nudge);
  if (!fight && !before.fight && !isReset && !(request && nudges)) return [];

  const [old, now] = [waitOf(sql, game.id), context.now()];
  const moved = !old || (fight ? differs(fight, before.fight) : request) || gameAt({ sql }, old)?.id !== game.id;
  const { channelId, parentId } = moved ? origin : old;
  // A command tells of its own channel alone.
  const obstacle =
    (automatic === undefined && channelId === origin.channelId ? origin.obstacle : old?.obstacle) ?? null;
  if (obstacle && isTimed(settings) && (fight || request) && !(old?.obstacle && isTimed(before.settings)))
    notifyGms(sql, game, cannotPost(obstacle));

  const turn = fight ? turnOf(fight) : '';
  const going = isReset || (old?.obstacle && !obstacle) ? undefined : old;
  const sameTurn = going?.turn === turn ? going : undefined;
  const players = awaitedPlayers(state).map(
    ({ id, owner }) =>
      sameTurn?.players.find((one) => one.id === id && one.owner === owner) ?? { id, owner, since: now },
  );
  const asked =
    isReset || (old && !going) ? requestsToGm(journal, state).map(({ origin }) => origin) : [request ?? []].flat();
  const requests = nudges
    ? [...(going?.requests ?? []), ...asked.map((entry) => ({ entry, since: now }))].slice(-MOST_REQUESTS)
    : [];

  const kept = keptCalls(sql, game.id).map(({ characterId }) => characterId);
  for (const id of kept) if (!fight?.members.some((member) => member.id === id)) deleteKeptCall(sql, game.id, id);
  const awaited = awaitedUsers(state);
  const knowing =
    old?.turn === turn ? old.pinged.map(({ userId }) => userId).filter((userId) => awaited.includes(userId)) : [];
  const pings = awaitedUsers(state, undoes || obstacle ? [] : [...kept, ...absentMembers(state)]).filter(
    (userId) => !knowing.includes(userId),
  );

  const gm = isGmAwaited(state) ? (sameTurn?.gm ?? { since: now }) : undefined;
  const pinged = [...knowing, ...pings].map((userId) => ({ userId }));
  saveWait(sql, game.id, { channelId, parentId, turn, players, gm, requests, pinged, obstacle, dueAt: null }, settings);
  return pings;
}
