// Turns the names that a user types into characters, and checks that the user may see them or act for them.

import { isInFight } from '#rules/order-of-play';
import { NOBODY } from '#rules/scene';
import { type Character, isNpc, type Ruleset } from '#rules/state';
import { actorsIn, namesOfRoles, type OptionRole, targetsIn } from '#table/call';
import { type Button, Question } from '#table/card/card';
import { newcomerButtons } from '#table/prompts';
import type { Known } from '#table/view/system';
import {
  EVERYONE,
  listNames,
  lookUp,
  membersOf,
  named,
  namedAmong,
  namesIn,
  preparedAndCopies,
  quoted,
  Refusal,
  SELF,
} from '#text';
import { type Aim, type Caller, typedAs } from './action.ts';

export function playable<R extends Ruleset>({ view, isGm, userId }: Caller<R>): Character<R>[] {
  return view.characters.filter(({ owner }) => isGm || owner === userId);
}

function characterNamed<R extends Ruleset>({ view }: Caller<R>, name: string): Known<R> {
  const advice = `/status shows the party, and /character ${view.system.id} adds to it.`;
  return lookUp(view.known, name, { what: 'character here', advice });
}

function inFight({ view }: Caller): (one: { id: number }) => boolean {
  return (one) => isInFight(view.fight, one.id);
}

/**
 * A name such as "Guard" can mean a prepared NPC or the copies made from it. This asks which the user meant.
 * It does not ask if there are more than `mostCopies` copies, because the command could not take them all.
 */
export function askIfAmbiguous(caller: Caller, role: OptionRole, mostCopies = Infinity): void {
  const { call, view } = caller;
  const npcs = view.known.filter(isNpc);
  for (const option of namesOfRoles(caller.specsOf(call.command), role).filter((name) => name in call.options)) {
    const names = namesIn(view.known, String(call.options[option]));
    for (const [index, name] of names.entries()) {
      const both = preparedAndCopies(npcs, name, inFight(caller));
      if (!both || both.copies.length > mostCopies) continue;
      const meaning = (label: string, meant: string): Button => {
        const options = { ...call.options, [option]: names.with(index, meant).join(', ') };
        return { label, call: { ...call, options }, reuse: 'settles' };
      };
      const all = `all ${both.prepared.name}`;
      const prepared = `prepared ${both.prepared.name}`;
      throw new Question(
        `${quoted(name)} could mean the prepared sheet, or its copies: ${listNames(both.copies)}. Pick one, or write ${quoted(prepared)} or ${quoted(all)}.`,
        [meaning('The copies', all), meaning('The prepared sheet', prepared)],
      );
    }
  }
}

function oneNamed<R extends Ruleset>(caller: Caller<R>, typed: string): Known<R> {
  askIfAmbiguous(caller, 'actor', 1);
  const members = membersOf(caller.view.known, typed, inFight(caller));
  const prepared = named(caller.view.known, typed);
  if (prepared && members.length > 1)
    throw new Refusal(
      `${quoted(typed)} could mean the prepared sheet, or one of its copies in the fight: ${listNames(members)}. Name one of those, or write ${quoted(`prepared ${prepared.name}`)}.`,
    );
  const [only, another] = members;
  return only && !another ? only : characterNamed(caller, typed);
}

function withId<R extends Ruleset>({ view }: Caller<R>, id: number): Known<R> {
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

/** The character that the call names, or else the user's current character, or else their only character. */
export function namedOrCurrentCharacter<R extends Ruleset>(caller: Caller<R>): Omit<Known<R>, 'health'> | undefined {
  const { characterId } = caller.call;
  if (characterId !== undefined) return withId(caller, characterId);
  const typed = typedAs(caller, 'actor');
  if (typed !== undefined && (!SELF.test(typed) || named(caller.view.known, typed))) return oneNamed(caller, typed);
  const current = caller.currentId();
  const own = caller.view.characters.filter(({ owner }) => owner === caller.userId);
  return playable(caller).find(({ id }) => id === current) ?? (own.length === 1 ? own[0] : undefined);
}

export function actor<R extends Ruleset>(caller: Caller<R>): Character<R> {
  const character = namedOrCurrentCharacter(caller);
  if (character) return requirePlayable(caller, character);
  const choices = playable(caller);
  const { system } = caller.view;
  const none = `You have no character in this game yet. Take a ready-made one, paste your sheet, or make one here or with /character ${system.id}.`;
  if (choices.length === 0) throw new Question(none, newcomerButtons(system));
  const names = listNames(choices);
  throw new Refusal(`Say who with character:, or set a default with /character use. You can act for ${names}.`);
}

/** The character whose sheet the user wants to read. A player may read any sheet except an NPC's. */
export function subject<R extends Ruleset>(caller: Caller<R>): Character<R> {
  const { sheet, ...who } = namedOrCurrentCharacter(caller) ?? actor(caller);
  if (!sheet) throw new Refusal(`${who.name} is an NPC, whose numbers are for the GM. /status shows the party.`);
  return { ...who, sheet };
}

/** Uses `ids` if a button supplied them. Otherwise looks up the typed names and groups. */
function several<R extends Ruleset>(caller: Caller<R>, role: 'actor' | 'target'): Known<R>[] {
  const ids = role === 'actor' ? actorsIn(caller.call) : targetsIn(caller.call);
  const { known } = caller.view;
  const typed = typedAs(caller, role);
  if (ids) return ids.map((id) => withId(caller, id));
  if (typed === undefined) return [];
  askIfAmbiguous(caller, role);
  const names = role === 'actor' && !named(known, typed) ? typed.replace(EVERYONE, 'party') : typed;
  const find = (name: string): Known<R> =>
    SELF.test(name) ? withId(caller, actor(caller).id) : characterNamed(caller, name);
  return namedAmong(known, names, find, inFight(caller));
}

export function targetsOf<R extends Ruleset>(caller: Caller<R>): Known<R>[] {
  return several(caller, 'target');
}

export function actors<R extends Ruleset>(caller: Caller<R>): Character<R>[] {
  const all = several(caller, 'actor');
  return all.length > 0 ? all.map((one) => requirePlayable(caller, one)) : [actor(caller)];
}

export function namesActor(caller: Caller): boolean {
  return caller.call.characterId !== undefined || typedAs(caller, 'actor') !== undefined;
}

export function usualAim<R extends Ruleset>(caller: Caller<R>): Aim {
  return { actorId: actor(caller).id, targetIds: targetsOf(caller).map(({ id }) => id) };
}

export function groupAim<R extends Ruleset>(caller: Caller<R>): Aim {
  const actorIds = actors(caller).map(({ id }) => id);
  return { actorId: actorIds[0] ?? NOBODY, actorIds, targetIds: targetsOf(caller).map(({ id }) => id) };
}

/** Whether a name could be mistaken for the GM. Punctuation is ignored, and letters that resemble G or M match too. */
export function passesForGm(name: string): boolean {
  const words = name
    .normalize('NFKD')
    .toLowerCase()
    .replace(/[мμ]/g, 'm')
    .replace(/[ԍɢ]/g, 'g')
    .replace(/\p{M}/gu, '')
    .split(/\P{L}+/u);
  return words.includes('gm') || /^(the|your|our)?(gm|dm|(game|dungeon)master)$/.test(words.join(''));
}

export function requireNotGmName(name: string): void {
  if (passesForGm(name)) throw new Refusal(`A character named ${name} could be taken for the GM. Pick another name.`);
}

export function requireFreeName({ view }: Caller, name: string, ownId?: number): void {
  requireNotGmName(name);
  const others = view.known.filter(({ id }) => id !== ownId);
  if (named(others, name)) throw new Refusal(`The name ${name} is taken in this game. Pick another.`);
}
