import { NOBODY } from '#rules/scene';
import { type Aim, askIfAmbiguous, type Caller, groupAim, namedOrCurrentCharacter, namesActor } from '#table';

export function byNobody(): Aim {
  return { actorId: NOBODY };
}

/** For a command with no actor, such as /fight add. If a typed name fits several characters, asks which was meant. */
export function byNobodyNamingCast(caller: Caller): Aim {
  askIfAmbiguous(caller, 'cast');
  return byNobody();
}

/** Acts for the named or current character, or for nobody if the user has no character. */
export function byAnyone(caller: Caller): Aim {
  if (caller.call.characterId === NOBODY) return byNobody();
  return namesActor(caller) || namedOrCurrentCharacter(caller) ? groupAim(caller) : byNobody();
}
