import { type Character, isHidden, isNpc, type Ruleset } from '#rules/state';
import { actor, actors, type Caller, type Choice, type Known, playable, type View } from '#table';
import { groupOf, groupWith } from '#text/name-lists';
import type { Named } from '#text/names';

export function knownPowers<R extends Ruleset>(caller: Caller<R>): Named[] {
  return caller.view.system.mechanics.known(actor(caller).sheet);
}

export function activePowers<R extends Ruleset>(caller: Caller<R>): Named[] {
  return actor(caller).sheet.active;
}

export function plain(...names: readonly string[]): Named[] {
  return names.map((name) => ({ name }));
}

/** Offers what was typed too, so that a phone's keyboard does not swap it for a suggestion. */
export function spans(...usual: string[]): (caller: unknown, typed: string) => Named[] {
  return (_, typed) => plain(...new Set([typed, ...usual].filter(Boolean)));
}

export function entries({ log }: Pick<Caller, 'log'>): Choice[] {
  return log.recent(25).map(({ number, card }) => ({ name: `${number}: ${card.title}`, value: number }));
}

/** After a comma each name is offered behind those already typed. */
export function several(among: (caller: Caller) => readonly Named[]): (caller: Caller, typed: string) => Named[] {
  return (caller, typed) => {
    const all = among(caller);
    // A group stands before its first member.
    const names = all.flatMap((one) => {
      const [group, members] = [groupOf(one.name), groupWith(all, one)];
      return group && members.length > 1 && members[0] === one ? [group, one.name] : one.name;
    });
    const [earlier] = /^.*,/.exec(typed) ?? [];
    return [...new Set(names)].map((name) => ({ name: earlier ? `${earlier} ${name}` : name }));
  };
}

/** Those in the fight, then the players' characters, then the other NPCs: the seen, the hidden and the fallen. */
export function inPlayFirst<One extends Character | Known>({ fight, known }: View, all: readonly One[]): One[] {
  const [fighting, down] = [fight?.members ?? [], known.filter(({ health }) => health === 'down')].map(
    (some) => new Set(some.map(({ id }) => id)),
  );
  const rank = (one: One): number =>
    isNpc(one) && down?.has(one.id) ? 4 : fighting?.has(one.id) ? 0 : isNpc(one) ? 2 + Number(isHidden(one)) : 1;
  return all.toSorted((a, b) => rank(a) - rank(b));
}

export function playableInOrder(caller: Caller): Named[] {
  return inPlayFirst(caller.view, playable(caller));
}

export const targets = several(({ view }) => inPlayFirst(view, view.known));

export const playableGroups = several(playableInOrder);

/** For a command that only reads a sheet. */
export function readableCharacters({ view }: Caller): Named[] {
  return inPlayFirst(view, view.characters);
}

export function firstActor<R extends Ruleset>(caller: Caller<R>): Character<R> {
  return actors(caller)[0] ?? actor(caller);
}
