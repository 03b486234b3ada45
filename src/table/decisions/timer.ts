// Each game has one timer, for its next reminder or skipped turn, and one channel in which the bot posts those.

import { differs } from '#rules/differs';
import type { GameState } from '#rules/state';
import { deleteWait, keptCalls, oldestUnreminded } from '#store/index';
import { gameAt } from '#table/game/channels';
import { delaysIn } from '#table/game/state';
import type { OpenGame } from '#table/journal/open-game';
import { notifyGms } from '#table/post/notices';
import { cannotPost, saveWait, type Wait, waitOf } from '#table/post/outbox';
import { channelForPings } from '#table/post/pings';
import { isPlayersTurn, type Listed } from './list.ts';

export interface Timer extends Omit<Wait, 'dueAt'> {
  /** The bot could not post before this command, and now it can. */
  resumes?: boolean;
}

function isTimed({ settings }: GameState): boolean {
  return Object.values(delaysIn(settings)).some(Number.isFinite);
}

/** The bot posts where the fight last moved on, or else where a decision last opened. A game may need no timer. */
export function timerAfter(open: OpenGame, state: GameState, opensDecision: () => boolean): Timer | undefined {
  const { context, game, state: before } = open;
  const { sql, origin, automatic } = context;
  if (!state.fight && !before.fight && !isTimed(state) && !isTimed(before)) return undefined;
  const old = waitOf(sql, game.id);
  const playMovedOn = state.fight ? differs(state.fight, before.fight) : !origin.privateThread && opensDecision();
  const keepsPlace = old && !playMovedOn && gameAt({ sql }, old)?.id === game.id;
  // Outside a fight, one player's private thread is no place for everyone's reminders.
  const isAside = !state.fight && origin.privateThread;
  const outside = isAside ? { channelId: channelForPings(context, game.id), parentId: undefined } : origin;
  const { channelId, parentId } = keepsPlace ? old : outside;
  const isHere = automatic === undefined && channelId === origin.channelId;
  const obstacle = (isHere ? origin.obstacle : old?.obstacle) ?? null;
  const gmsWereWarned = old?.obstacle && isTimed(before);
  if (obstacle && isTimed(state) && (state.fight || playMovedOn) && !gmsWereWarned)
    notifyGms(sql, game, cannotPost(obstacle));
  return { channelId, parentId, obstacle, resumes: Boolean(old?.obstacle) && !obstacle };
}

/** `decisions` must include the turns that are open. */
export function saveTimer(open: OpenGame, state: GameState, timer: Timer, decisions: readonly Listed[]): void {
  const { sql } = open.context;
  const { nudge, skip } = delaysIn(state.settings);
  const unreminded = Number.isFinite(nudge) ? oldestUnreminded(sql, open.game.id) : undefined;
  const skips = decisions.filter(isPlayersTurn).map(({ since }) => since + skip);
  const dueAt = Math.min((unreminded ?? Infinity) + nudge, ...skips);
  if (!state.fight && dueAt === Infinity) deleteWait(sql, open.game.id);
  else saveWait(sql, open.game.id, { ...timer, dueAt: dueAt === Infinity ? null : Math.ceil(dueAt) });
}

/**
 * The ids of the fight's members whose turns the bot plays at once, because their player missed a turn in this round.
 * If the GM has undone the last turn that the bot played for a member, that member gets the whole wait again.
 */
export function absentMembers({ journal }: OpenGame, { fight, settings }: GameState): number[] {
  const absent = fight?.members.flatMap(({ id, absent }) => (absent ? id : [])) ?? [];
  if (absent.length === 0 || !Number.isFinite(delaysIn(settings).skip)) return [];
  return absent.filter((id) => {
    const [last] = journal.recent(1, ({ automatic, involved }) => automatic === true && involved[0] === id);
    return last?.undoneBy === null;
  });
}

/** The ids of the characters whose turns the bot plays as soon as they come. */
export function playedAtOnce(open: OpenGame, state: GameState): number[] {
  if (!state.fight) return [];
  const kept = keptCalls(open.context.sql, open.game.id);
  return [...kept.map(({ characterId }) => characterId), ...absentMembers(open, state)];
}
