// Turns what a user calls a character into one whom they may see, name or act for.
import { named } from '../rules/names.ts';
import { Refusal } from '../rules/refusal.ts';
import { type Character, isNpc, type Options, type Ruleset } from '../rules/state.ts';
import type { Aim, Caller } from './action.ts';
import { listNames, lookUp } from './input/lookup.ts';
import { noCharacter } from './reply/prompts.ts';
import type { Known } from './view.ts';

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

export function requirePlayable<R extends Ruleset>(caller: Caller<R>, known: Known<R>): Character<R> {
  const character = playable(caller).find(({ id }) => id === known.id);
  if (character) return character;
  const who = isNpc(known) ? 'the GM' : 'their player or the GM';
  throw new Refusal(`Only ${who} can act for ${known.name}. Use a character of your own, or ask the GM.`);
}

/** Whom the call names, or else the character that the user last made or chose, or else the only one that they have. */
export function meant<R extends Ruleset>(caller: Caller<R>): Known<R> | undefined {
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

/** By the `character` and `target` options. */
export function usualAim<R extends Ruleset>(caller: Caller<R>): Aim {
  return { actorId: actor(caller).id, targetId: knownAs(caller, caller.call.targetId, caller.call.options.target)?.id };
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
