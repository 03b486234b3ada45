// The commands that players have queued for their turns. They wait for nobody, so they are not open decisions.

import { isInFight } from '#rules/order-of-play';
import type { GameState } from '#rules/state';
import { deleteKeptCall, type KeptRow, keptCalls } from '#store/index';
import { delaysIn } from '#table/game/state';
import type { OpenGame } from '#table/journal/journal';
import { type News, nameIn, tell } from './endings.ts';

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

/** Drops the queued commands that can no longer be played. */
export function pruneKept(open: OpenGame, state: GameState): News[] {
  if (!state.fight && !open.state.fight) return [];
  return keptCalls(open.context.sql, open.game.id).flatMap((row) => {
    const reason = obstacleTo(row, state);
    return reason ? dropKept(open, state, row, reason) : [];
  });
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
