import { actor } from '../../src/table/cast.ts';
import type { Character } from '../../src/table/state.ts';
import type { Ruleset } from '../../src/table/system.ts';
import type { Turn } from '../../src/table/turn.ts';

/** A character who was away rejoins at the scene clock, having been charged nothing. */
export function rejoin<R extends Ruleset>(turn: Turn<R>, character: Character<R>): Character<R> {
  if (!character.away) return character;
  return {
    ...character,
    away: false,
    sheet: { ...character.sheet, time: Math.max(character.sheet.time, turn.state.clock) },
  };
}

/** The character that a verb is for. To act is to be back. */
export function performer<R extends Ruleset>(turn: Turn<R>, name: string | undefined): Character<R> {
  const character = rejoin(turn, actor(turn, name));
  turn.save(character);
  return character;
}

/** Stands in for a user who rolls a plain check without a character. */
export function bystander<R extends Ruleset>(turn: Turn<R>): Character<R> {
  return {
    id: 0,
    name: turn.isGm ? 'The GM' : 'A player',
    owner: turn.userId,
    away: false,
    sheet: turn.system.mechanics.blank(turn.state.clock),
  };
}
