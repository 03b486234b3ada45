import type { Mechanics } from '#rules/mechanics';
import { type RollDie, Scene } from '#rules/scene';
import type { Character, Position, Ruleset } from '#rules/state';
import type { Action, Caller } from '#table/action/action';
import { actor, targetsOf } from '#table/action/characters';
import { checkDeadline } from '#table/deadline';
import { Refusal } from '#text';
import { watchingDeadline } from './perform.ts';

type Roll = (sides: number, purpose: string, own: boolean) => number;
type Affected<R extends Ruleset> = { before: R['sheet']; after: R['sheet']; events: R['event'][] };

export interface Simulation<R extends Ruleset, Choices> {
  who: Character<R>;
  /** Missing if no target was named, or if the user may not see the target's sheet. */
  target?: Character<R>;
  hidden: boolean;
  /** The target's cover and range, which everyone can see. */
  position?: Position;
  advance: Mechanics<R>['advance'];
  /** Runs the action with `sheet` as the actor's sheet. `roll` is passed `own: true` for the actor's dice. */
  play(sheet: R['sheet'], choices: Choices, roll: Roll): { own: R['event'][]; target?: Affected<R> };
}

/**
 * Resolves the real action on the user's view of the game, so a player's odds cannot reveal an NPC's numbers. With
 * `withStandIn`, a target whose sheet is hidden is replaced by a blank sheet in the same position.
 */
export function simulate<R extends Ruleset, Choices>(
  caller: Caller<R>,
  { resolve }: Action<R, Choices>,
  withStandIn = false,
): Simulation<R, Choices> {
  const { view, userId, number: entry } = caller;
  const present = actor(caller);
  // A character with no action left will next roll in a new round, so work the odds out as if this round had ended.
  const member = view.fight?.members.find(({ id }) => id === present.id);
  const whenRolled = (one: Character<R>): Character<R> => {
    if (!member || member.awaited || (member.actions ?? 0) > 0) return one;
    const inputs = { dice: { roll: () => 1 }, settings: view.settings };
    return { ...one, sheet: view.system.mechanics.fight.endRound(one.sheet, 0, inputs).sheet };
  };
  const who = whenRolled(present);
  const [aimed, another] = targetsOf(caller).filter(({ id }) => id !== who.id);
  if (another) throw new Refusal('/odds weighs one target at a time. Name one.');
  const [target] = view.characters.filter(({ id }) => id === aimed?.id).map(whenRolled);
  const standIn = aimed && withStandIn ? { ...aimed, sheet: view.system.mechanics.blank(view.clock) } : undefined;
  const foe = target ?? standIn;
  const targetIds = foe ? [foe.id] : [];
  return {
    who,
    target,
    position: aimed?.position,
    hidden: aimed !== undefined && !target,
    advance: watchingDeadline(view.system.mechanics).advance,
    play(sheet, choices, roll) {
      checkDeadline(1 + sheet.active.length);
      const state = { ...view, fight: null, characters: [{ ...who, sheet }, ...(foe ? [foe] : [])] };
      const intent = { userId, entry, actorId: who.id, targetIds, secret: false, choices, reactions: [] };
      // If there is no real target, the other side's dice do not affect the odds, so they all show 1.
      const rollDie: RollDie = ({ sides, purpose, characterId }) =>
        characterId === who.id || target ? roll(sides, purpose, characterId === who.id) : 1;
      const { events, targets } = Scene.resolve(view.system.mechanics, resolve, state, intent, rollDie);
      const [after] = targets;
      return {
        own: events.get(who.id) ?? [],
        target: target && after && { before: target.sheet, after: after.sheet, events: events.get(after.id) ?? [] },
      };
    },
  };
}
