import type { Named } from '../../src/rules/names.ts';
import { actor, onStage, playable, readable } from '../../src/table/characters.ts';
import type { Options } from '../../src/table/input/call.ts';
import { cardFor } from '../../src/table/journal/entry.ts';
import type { Choice } from '../../src/table/protocol.ts';
import type { Character } from '../../src/table/state.ts';
import type { Ruleset } from '../../src/table/system.ts';
import type { Turn } from '../../src/table/turn.ts';

/** The character that the half-typed command would act for. It refuses just as the command would. */
export function actorIn<R extends Ruleset>(turn: Turn<R>, { character }: Options): Character<R> {
  return actor(turn, character?.toString());
}

export function knownPowers<R extends Ruleset>(turn: Turn<R>, options: Options): Named[] {
  return turn.system.mechanics.known(actorIn(turn, options).sheet);
}

export function activePowers<R extends Ruleset>(turn: Turn<R>, options: Options): Named[] {
  return turn.system.mechanics.active(actorIn(turn, options).sheet);
}

export function plain(...names: readonly string[]): Named[] {
  return names.map((name) => ({ name }));
}

/** Offers what was typed too, so that a phone's keyboard does not swap it for a suggestion. */
export function spans(option: string, ...usual: string[]): (turn: unknown, options: Options) => Named[] {
  return (_turn, options) => plain(...new Set([...(options[option] ? [String(options[option])] : []), ...usual]));
}

export function entries<R extends Ruleset>(turn: Turn<R>): Choice[] {
  return turn.journal
    .recent(25, ({ hidden }) => turn.isGm || !hidden)
    .map(({ number }) => ({ name: `${number}: ${cardFor(turn.journal.get(number), turn.isGm).title}`, value: number }));
}

export const forActor = { character: playable };
export const forReader = { character: readable };
export const forActivation = { ...forActor, target: onStage, power: knownPowers };
