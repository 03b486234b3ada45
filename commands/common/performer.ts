import { actor, meant } from '../../src/table/characters.ts';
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

/** The id of a user who rolls a plain check without a character. */
export const BYSTANDER = 0;

/** Who makes a plain check. The call keeps a bystander too, or a rerun would take the presser's own character. */
export function roller<R extends Ruleset>(turn: Turn<R>, name: string | undefined): Character<R> {
  if (turn.call.characterId !== BYSTANDER && meant(turn, name)) return actor(turn, name);
  turn.call = { ...turn.call, characterId: BYSTANDER };
  const sheet = turn.system.mechanics.blank(turn.state.clock);
  return { id: BYSTANDER, name: 'Someone', owner: turn.userId, away: false, sheet };
}

export function checkName({ id, name }: Character): string {
  return id === BYSTANDER ? 'a plain check' : `${name}’s check`;
}
