import { NOBODY } from '../../src/rules/scene.ts';
import type { Ruleset } from '../../src/rules/state.ts';
import type { Aim, Caller } from '../../src/table/command/action.ts';
import { groupAim, meant } from '../../src/table/command/characters.ts';

export function byNobody(): Aim {
  return { actorId: NOBODY };
}

/** A plain check needs no character. */
export function byAnyone<R extends Ruleset>(caller: Caller<R>): Aim {
  const { characterId, options } = caller.call;
  return characterId !== NOBODY && (options.character !== undefined || meant(caller)) ? groupAim(caller) : byNobody();
}
