import { NOBODY } from '#rules/scene';
import type { Ruleset } from '#rules/state';
import { type Aim, askIfAmbiguous, type Caller, groupAim, namedOrCurrentCharacter, namesActor } from '#table';

export function byNobody(): Aim {
  return { actorId: NOBODY };
}

/** For a command whose rule looks up the characters that it names. */
export function byNobodyNamingCast(caller: Caller): Aim {
  askIfAmbiguous(caller, 'cast');
  return byNobody();
}

/** A plain check needs no character. */
export function byAnyone<R extends Ruleset>(caller: Caller<R>): Aim {
  if (caller.call.characterId === NOBODY) return byNobody();
  return namesActor(caller) || namedOrCurrentCharacter(caller) ? groupAim(caller) : byNobody();
}
