import { named } from '../rules/names.ts';
import { Refusal } from '../rules/refusal.ts';
import { currentCharacterId, putSeat } from '../store/seats.ts';
import { listNames, lookUp } from './input/lookup.ts';
import { noCharacter } from './reply/prompts.ts';
import { CHARACTER_LIMIT, type Character, isHidden, isNpc } from './state.ts';
import type { Ruleset } from './system.ts';
import type { Turn } from './turn.ts';

/** The characters whose names the user may know. */
export function onStage<R extends Ruleset>(turn: Turn<R>): Character<R>[] {
  return turn.state.characters.filter((character) => turn.isGm || !isHidden(character));
}

/** The characters whose numbers the user may see. */
export function readable<R extends Ruleset>(turn: Turn<R>): Character<R>[] {
  return turn.state.characters.filter((character) => turn.isGm || !isNpc(character));
}

/** The characters that the user may act for. */
export function playable<R extends Ruleset>(turn: Turn<R>): Character<R>[] {
  return turn.state.characters.filter(({ owner }) => turn.isGm || turn.replaying || owner === turn.userId);
}

function findCharacter<R extends Ruleset>(turn: Turn<R>, name: string): Character<R> {
  const character = lookUp(onStage(turn), name, {
    what: 'character here',
    advice: `/character ${turn.system.id} makes one.`,
  });
  turn.mention(character);
  return character;
}

function withId<R extends Ruleset>(turn: Turn<R>, wanted: number): Character<R> {
  const character = turn.state.characters.find(({ id }) => id === wanted);
  if (!character) throw new Refusal('That character is no longer in the game. /status shows who is.');
  return character;
}

/** The other character that `who` aims at. The call keeps it, so that running again means the same one. */
export function targetOf<R extends Ruleset>(
  turn: Turn<R>,
  who: Character<R>,
  name: string | undefined,
): Character<R> | undefined {
  if (name === undefined) return undefined;
  const { targetId } = turn.call;
  const target = targetId === undefined ? findCharacter(turn, name) : withId(turn, targetId);
  turn.call = { ...turn.call, targetId: target.id };
  turn.mention(target);
  return target.id === who.id ? undefined : target;
}

export function requirePlayable<R extends Ruleset>(turn: Turn<R>, character: Character<R>): void {
  if (playable(turn).includes(character)) return;
  const who = isNpc(character) ? 'the GM' : 'their player or the GM';
  throw new Refusal(`Only ${who} can act for ${character.name}. Use a character of your own, or ask the GM.`);
}

/** The character that the user last made or chose, or else the only one that they have. */
function currentCharacter<R extends Ruleset>(turn: Turn<R>): Character<R> | undefined {
  const id = currentCharacterId(turn.context.sql, turn.game.id, turn.userId);
  const own = turn.state.characters.filter(({ owner }) => owner === turn.userId);
  return playable(turn).find((character) => character.id === id) ?? (own.length === 1 ? own[0] : undefined);
}

export function makeCurrent<R extends Ruleset>(turn: Turn<R>, character: Character<R>): void {
  if (!turn.replaying) putSeat(turn.context.sql, turn.game.id, { userId: turn.userId, characterId: character.id });
}

/** The character that a button was made for, or that was named, or else the current one. */
export function meant<R extends Ruleset>(turn: Turn<R>, name: string | undefined): Character<R> | undefined {
  const { characterId } = turn.call;
  if (characterId === undefined) return name === undefined ? currentCharacter(turn) : findCharacter(turn, name);
  return withId(turn, characterId);
}

/** The character that the command acts for. The call keeps it, so that running again means the same one. */
export function actor<R extends Ruleset>(turn: Turn<R>, name: string | undefined): Character<R> {
  const character = meant(turn, name);
  if (!character) {
    const choices = playable(turn);
    if (choices.length === 0) throw noCharacter(turn.system);
    throw new Refusal(
      `Say who with character:, or set a default with /character use. You can act for ${listNames(choices)}.`,
    );
  }
  requirePlayable(turn, character);
  turn.call = { ...turn.call, characterId: character.id };
  turn.mention(character);
  return character;
}

export function requireFreeName<R extends Ruleset>(turn: Turn<R>, name: string): void {
  if (named(turn.state.characters, name)) throw new Refusal(`The name ${name} is taken in this game. Pick another.`);
}

export function newCharacter<R extends Ruleset>(turn: Turn<R>, name: string, sheet: R['sheet']): Character<R> {
  requireFreeName(turn, name);
  if (turn.state.characters.length >= CHARACTER_LIMIT) {
    throw new Refusal(`A game holds ${CHARACTER_LIMIT} characters at most. Make room with /character delete.`);
  }
  return { id: turn.number, name, owner: turn.userId, away: false, sheet };
}
