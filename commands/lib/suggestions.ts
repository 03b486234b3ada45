import { type Character, isHidden, isNpc, type Ruleset } from '#rules/state';
import { actor, actors, type Caller, type Choice, type Known, playable, type View } from '#table';
import { groupOf, groupWith, type Named } from '#text';

export type Suggester = (caller: Caller, typed: string) => Named[];

export function knownPowers<R extends Ruleset>(caller: Caller<R>): Named[] {
  return caller.view.system.mechanics.known(actor(caller).sheet, caller.view.settings);
}

export function plain(...names: readonly string[]): Named[] {
  return names.map((name) => ({ name }));
}

/** Suggests lengths of time. The user's own text comes first, because Discord's phone app picks the top suggestion. */
export function spans(...usual: string[]): (caller: unknown, typed: string) => Named[] {
  return (_, typed) => plain(...new Set([typed, ...usual].filter(Boolean)));
}

export function entries({ log }: Caller): Choice[] {
  return log.recent(25).map(({ number, card }) => ({ name: `${number}: ${card.title}`, value: number }));
}

/** Suggests names for a list. After a comma, each suggestion starts with the names that were already typed. */
export function several(among: (caller: Caller) => readonly Named[]): Suggester {
  return (caller, typed) => {
    const all = among(caller);
    // A group's name is suggested just before its first member.
    const names = all.flatMap((one) => {
      const group = groupOf(one.name);
      const members = groupWith(all, one);
      return group && members.length > 1 && members[0] === one ? [group, one.name] : one.name;
    });
    const [earlier] = /^.*,/.exec(typed) ?? [];
    return [...new Set(names)].map((name) => ({ name: earlier ? `${earlier} ${name}` : name }));
  };
}

/** Sorts characters: fighters, then players' characters, then visible NPCs, hidden NPCs and NPCs who are down. */
export function inPlayFirst<One extends Character | Known>({ fight, known }: View, all: readonly One[]): One[] {
  const fighting = new Set(fight?.members.map(({ id }) => id));
  const down = new Set(known.filter(({ health }) => health === 'down').map(({ id }) => id));
  const rank = (one: One): number => {
    if (isNpc(one) && down.has(one.id)) return 4;
    if (fighting.has(one.id)) return 0;
    if (!isNpc(one)) return 1;
    return isHidden(one) ? 3 : 2;
  };
  return all.toSorted((a, b) => rank(a) - rank(b));
}

export function playableInOrder(caller: Caller): Named[] {
  return inPlayFirst(caller.view, playable(caller));
}

export const targets = several(({ view }) => inPlayFirst(view, view.known));

export const playableGroups = several(playableInOrder);

export function readableCharacters({ view }: Caller): Named[] {
  return inPlayFirst(view, view.characters);
}

export function firstActor<R extends Ruleset>(caller: Caller<R>): Character<R> {
  return actors(caller)[0] ?? actor(caller);
}
