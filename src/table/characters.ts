// Turns what a user calls a character into one whom they may see, name or act for.

import type { Named } from '../rules/names.ts';
import { fold, named, sameName } from '../rules/names.ts';
import { Refusal } from '../rules/refusal.ts';
import { NOBODY } from '../rules/scene.ts';
import { type Character, isNpc, type Options, type Ruleset } from '../rules/state.ts';
import type { Aim, Caller } from './action.ts';
import { targetsIn } from './input/call.ts';
import { listNames, lookUp } from './input/lookup.ts';
import type { Known } from './known.ts';
import { noCharacter } from './reply/prompts.ts';

export function playable<R extends Ruleset>({ view, isGm, userId }: Caller<R>): Character<R>[] {
  return view.characters.filter(({ owner }) => isGm || owner === userId);
}

/** The character that a button was made for, or else the one that was named. */
function knownAs<R extends Ruleset>(
  { view }: Caller<R>,
  id: number | undefined,
  name: Options[string] | undefined,
): Known<R> | undefined {
  if (id === undefined)
    return name === undefined
      ? undefined
      : lookUp(view.known, String(name), { what: 'character here', advice: `/character ${view.system.id} makes one.` });
  const character = view.known.find((one) => one.id === id);
  if (!character) throw new Refusal('That was meant for a character who is not in play. /status shows who is.');
  return character;
}

export function requirePlayable<R extends Ruleset>(caller: Caller<R>, known: Omit<Known<R>, 'health'>): Character<R> {
  const character = playable(caller).find(({ id }) => id === known.id);
  if (character) return character;
  const who = isNpc(known) ? 'the GM' : 'their player or the GM';
  throw new Refusal(`Only ${who} can act for ${known.name}. Use a character of your own, or ask the GM.`);
}

/** Whom the call names, or else the character that the user last made or chose, or else the only one that they have. */
export function meant<R extends Ruleset>(caller: Caller<R>): Omit<Known<R>, 'health'> | undefined {
  const named = knownAs(caller, caller.call.characterId, caller.call.options.character);
  if (named) return named;
  const current = caller.currentId();
  const own = caller.view.characters.filter(({ owner }) => owner === caller.userId);
  return playable(caller).find(({ id }) => id === current) ?? (own.length === 1 ? own[0] : undefined);
}

/** The character that the command acts for. */
export function actor<R extends Ruleset>(caller: Caller<R>): Character<R> {
  const character = meant(caller);
  if (character) return requirePlayable(caller, character);
  const choices = playable(caller);
  if (choices.length === 0) throw noCharacter(caller.view.system);
  throw new Refusal(
    `Say who with character:, or set a default with /character use. You can act for ${listNames(choices)}.`,
  );
}

/** The character whose numbers the user asks to see. */
export function subject<R extends Ruleset>(caller: Caller<R>): Character<R> {
  const { sheet, ...who } = meant(caller) ?? actor(caller);
  if (!sheet) throw new Refusal(`${who.name} is an NPC, whose numbers are for the GM. /status shows the party.`);
  return { ...who, sheet };
}

/** `Guard 2` is of the group `Guard`. */
export function groupOf(name: string): string | undefined {
  return /^(.+) \d+$/.exec(name)?.[1];
}

/** The character with that whole name, or else the members of that group, in the singular or the plural. */
export function membersOf<One extends Named>(known: readonly One[], typed: string): One[] {
  for (const name of [typed, typed.replace(/s$/i, ''), typed.replace(/es$/i, '')]) {
    const exact = named(known, name);
    const members = exact ? [exact] : known.filter((one) => sameName(groupOf(one.name) ?? '', name));
    if (fold(name) && members.length > 0) return members;
  }
  return [];
}

/** A name may hold a comma, so the whole is tried first. */
export function namesIn(known: readonly Named[], typed: string): string[] {
  const parts = named(known, typed) ? [] : typed.split(/[,;，、]/).filter(fold);
  const split = (part: string): string[] => (named(known, part) ? [part] : part.split(/(?:^|\s)(?:and|&)\s/i));
  return parts.length > 0
    ? parts
        .flatMap(split)
        .filter(fold)
        .map((name) => name.trim())
    : [typed];
}

/** Those whom a button was made for, or else the names and groups that were typed. */
export function severalKnownAs<R extends Ruleset>(
  caller: Caller<R>,
  ids: readonly number[] | undefined,
  typed: Options[string] | undefined,
): Known<R>[] {
  const { known } = caller.view;
  if (ids || typed === undefined) return (ids ?? []).flatMap((id) => knownAs(caller, id, undefined) ?? []);
  const found = namesIn(known, String(typed)).flatMap((name) => {
    const members = membersOf(known, name);
    return members.length > 0 ? members : (knownAs(caller, undefined, name) ?? []);
  });
  return [...new Set(found)];
}

export function targetsOf<R extends Ruleset>(caller: Caller<R>): Known<R>[] {
  return severalKnownAs(caller, targetsIn(caller.call), caller.call.options.target);
}

/** The characters that the command acts for, where it takes a group or several names. */
export function actors<R extends Ruleset>(caller: Caller<R>): Character<R>[] {
  const { characterId, characterIds = characterId === undefined ? undefined : [characterId], options } = caller.call;
  const all = severalKnownAs(caller, characterIds, options.character);
  return all.length > 0 ? all.map((one) => requirePlayable(caller, one)) : [actor(caller)];
}

/** By the `character` and `target` options. */
export function usualAim<R extends Ruleset>(caller: Caller<R>): Aim {
  return { actorId: actor(caller).id, targetIds: targetsOf(caller).map(({ id }) => id) };
}

/** The same, for several characters. */
export function groupAim<R extends Ruleset>(caller: Caller<R>): Aim {
  const actorIds = actors(caller).map(({ id }) => id);
  return { actorId: actorIds[0] ?? NOBODY, actorIds, targetIds: targetsOf(caller).map(({ id }) => id) };
}

export function requireFreeName({ view }: Caller, name: string, ownId?: number): void {
  if (
    named(
      view.known.filter(({ id }) => id !== ownId),
      name,
    )
  )
    throw new Refusal(`The name ${name} is taken in this game. Pick another.`);
}

/** Those of these whom a list of names and groups means. */
export function namedAmong<One extends Named>(among: readonly One[], typed: string, what: string): One[] {
  const found = namesIn(among, typed).flatMap((name) => {
    const members = membersOf(among, name);
    return members.length > 0 ? members : lookUp(among, name, { what });
  });
  return [...new Set(found)];
}
