import { NOBODY } from '../../src/rules/scene.ts';
import type { Ruleset } from '../../src/rules/state.ts';
import { type Aim, type Caller, groupAim, namedOrCurrentCharacter } from '../../src/table/index.ts';

export function byNobody(): Aim {
  return { actorId: NOBODY };
}

/** A plain check needs no character. */
export function byAnyone<R extends Ruleset>(caller: Caller<R>): Aim {
  const { characterId, options } = caller.call;
  return characterId !== NOBODY && (options.character !== undefined || namedOrCurrentCharacter(caller))
    ? groupAim(caller)
    : byNobody();
}
