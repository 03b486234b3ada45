// How long a fight has waited for each player, and when that next calls for something.

import { z } from 'zod';
import { awaitedIn, turnOf } from '../../rules/fight.ts';
import type { Character, GameState, Options } from '../../rules/state.ts';
import { isNpc } from '../../rules/state.ts';
import type { GameId } from '../../store/ids.ts';
import type { Sql } from '../../store/sql.ts';
import type { WaitRow } from '../../store/waits.ts';
import { deleteKeptCall, deleteWait, keptCalls, putWait, waitRow } from '../../store/waits.ts';
import { gameAt } from '../channels.ts';
import type { RequestContext } from '../context.ts';
import { differs } from '../differs.ts';
import { secondsIn } from '../input/span.ts';

const dataSchema = z.object({
  /** Where the fight was last moved on, which is where the bot posts. */
  channelId: z.string(),
  parentId: z.string().optional(),
  turn: z.string(),
  players: z.array(z.object({ id: z.int(), since: z.number(), nudged: z.boolean().optional() })),
});

export type Wait = z.infer<typeof dataSchema> & Omit<WaitRow, 'data'>;

/** In milliseconds. One that is off never comes. */
export function delaysIn(settings: Options): { nudge: number; skip: number } {
  const delay = (span: Options[string] | undefined): number => 1000 * (secondsIn(String(span), Number.NaN) || Infinity);
  return { nudge: delay(settings.nudge), skip: delay(settings.skip) };
}

export function waitOf(sql: Sql, gameId: GameId): Wait | undefined {
  const row = waitRow(sql, gameId);
  return row && { ...row, ...dataSchema.parse(JSON.parse(row.data)) };
}

export function saveWait(
  sql: Sql,
  gameId: GameId,
  { obstacle, untold, channelId, parentId, turn, players }: Omit<Wait, 'dueAt'>,
  settings: Options,
): void {
  const { nudge, skip } = delaysIn(settings);
  const dueAt = Math.min(...players.map(({ since, nudged }) => since + Math.min(skip, nudged ? Infinity : nudge)));
  const data = JSON.stringify({ channelId, parentId, turn, players });
  putWait(sql, gameId, { dueAt: obstacle || dueAt === Infinity ? null : Math.ceil(dueAt), data, obstacle, untold });
}

export function awaitedPlayers({ fight, characters }: GameState): Character[] {
  const awaited = fight ? awaitedIn(fight) : [];
  return characters.filter((one) => !isNpc(one) && awaited.some(({ id }) => id === one.id));
}

/** After every entry of a fight. A wait goes on while its turn does. */
export function updateWait(
  { sql, origin, now, automatic }: RequestContext,
  gameId: GameId,
  before: GameState,
  state: GameState,
): void {
  const { fight, settings } = state;
  if (!fight) {
    deleteWait(sql, gameId);
    return;
  }
  const old = waitOf(sql, gameId);
  const moved = !old || differs(fight, before.fight) || gameAt({ sql }, old)?.id !== gameId;
  const { channelId, parentId } = moved ? origin : old;
  // A command tells of its own channel alone, and an obstacle stands until the GM has heard of it.
  const informed = !automatic && channelId === origin.channelId && !(old?.untold && channelId === old.channelId);
  const obstacle = informed ? (origin.obstacle ?? null) : (old?.obstacle ?? null);
  const timed = (of: Options): boolean => Object.values(delaysIn(of)).some(Number.isFinite);
  const isNews = timed(settings) && (!old?.obstacle || !timed(before.settings));

  const turn = turnOf(fight);
  const going = old?.turn === turn && !(old.obstacle && !obstacle) ? old.players : [];
  const players = awaitedPlayers(state).map(({ id }) => going.find((one) => one.id === id) ?? { id, since: now() });
  saveWait(
    sql,
    gameId,
    { channelId, parentId, turn, players, obstacle, untold: obstacle ? Number(Boolean(old?.untold) || isNews) : 0 },
    settings,
  );
  for (const { characterId } of keptCalls(sql, gameId))
    if (!fight.members.some(({ id }) => id === characterId)) deleteKeptCall(sql, gameId, characterId);
}
