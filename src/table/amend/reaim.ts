import { differs } from '../../rules/differs.ts';
import type { Character, GameState } from '../../rules/state.ts';
import { isHidden } from '../../rules/state.ts';
import { lookUp } from '../../text/lookup.ts';
import { namedAmong } from '../../text/name-lists.ts';
import { Refusal } from '../../text/refusal.ts';
import type { StoredCall } from '../call.ts';
import { actorsIn, targetsIn, withCharacters } from '../call.ts';
import type { OptionRole, RoleSpec } from '../option-roles.ts';
import { valueInRole } from '../option-roles.ts';

// A correction can change who is in a group. A later command that named the group then means its new members.

/** The ids that a list of names means to this user, or nothing if it has a name that is not whole. */
function idsNamed({ characters, fight, gms }: GameState, typed: string, userId: string | null): number[] | undefined {
  const known = characters.filter((one) => !isHidden(one) || gms.includes(userId ?? ''));
  const inFight = ({ id }: Character): boolean => fight?.members.some((member) => member.id === id) === true;
  const find = (name: string): Character => lookUp(known, name, { what: 'character' });
  try {
    return namedAmong(known, typed, find, inFight).map(({ id }) => id);
  } catch (error) {
    if (error instanceof Refusal) return undefined;
    throw error;
  }
}

/** The call for the game as it `now` is at that step. Names count only where they gave the call its ids `then`. */
export function reaimed(
  call: StoredCall,
  specs: readonly RoleSpec[],
  then: GameState,
  now: GameState,
  userId: string | null,
): StoredCall {
  const meant = (role: OptionRole, ids: number[] | undefined): number[] | undefined => {
    const typed = valueInRole(specs, call.options, role)?.toString();
    if (typed === undefined || differs(idsNamed(then, typed, userId), ids)) return ids;
    // A name that now means nobody, or somebody else, keeps its ids. The rules then say if the step can stand.
    const members = idsNamed(now, typed, userId);
    return members?.some((id) => ids?.includes(id)) ? members : ids;
  };
  return withCharacters(call, meant('actor', actorsIn(call)), meant('target', targetsIn(call)));
}
