// A correction can change a group's members. Later commands that named the group must use the new members.

import { differs } from '#rules/differs';
import { isInFight } from '#rules/order-of-play';
import { type Character, type GameState, isHidden } from '#rules/state';
import { actorsIn, type StoredCall, targetsIn, withCharacters } from '#table/call';
import { type OptionRole, type RoleSpec, valueInRole } from '#table/option-roles';
import { lookUp, namedAmong, Refusal } from '#text';

/** Looks up the typed names as this user would. Returns undefined if any lookup fails. */
function idsNamed({ characters, fight, gms }: GameState, typed: string, userId: string | null): number[] | undefined {
  const known = characters.filter((one) => !isHidden(one) || gms.includes(userId ?? ''));
  const inFight = ({ id }: Character): boolean => isInFight(fight, id);
  const find = (name: string): Character => lookUp(known, name, { what: 'character' });
  try {
    return namedAmong(known, typed, find, inFight).map(({ id }) => id);
  } catch (error) {
    if (error instanceof Refusal) return undefined;
    throw error;
  }
}

/**
 * A correction can change who is in a group, such as “Guards”. This looks a call's typed names up again in the
 * corrected state, and returns the call with the new ids. Ids that did not come from those names are left alone.
 */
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
    // Keep the old ids if the name now matches none of the original characters.
    const members = idsNamed(now, typed, userId);
    return members?.some((id) => ids?.includes(id)) ? members : ids;
  };
  return withCharacters(call, meant('actor', actorsIn(call)), meant('target', targetsIn(call)));
}
