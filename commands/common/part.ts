import { isDeepStrictEqual } from 'node:util';
import type { GameEvent } from '../../src/table/reply/outcome.ts';
import type { Character } from '../../src/table/state.ts';
import type { ResultOf, Ruleset, TargetNamer } from '../../src/table/system.ts';
import type { Turn } from '../../src/table/turn.ts';
import type { Spend } from './buttons.ts';
import { firstOf } from './phrases.ts';

const POWERS_LISTED = 4;

/** What a command did to one character, who is given as they were before it. */
export interface Part<R extends Ruleset = Ruleset> extends ResultOf<R> {
  character: Character<R>;
}

export function changed<R extends Ruleset>({ character, sheet }: Part<R>): boolean {
  return character.sheet.time !== sheet.time || !isDeepStrictEqual(character.sheet, sheet);
}

/** Where the character now stands, and what falls due next. */
export function standing<R extends Ruleset>(
  { system, settings }: Turn<R>,
  sheet: R['sheet'],
  before?: R['sheet'],
  nameOf?: TargetNamer,
): string[] {
  return [
    ...system.wording.condition(sheet, before),
    ...firstOf(system.wording.upcoming(sheet, settings, nameOf), POWERS_LISTED),
  ];
}

export function eventsOf<R extends Ruleset>(parts: readonly Part<R>[]): GameEvent[] {
  return parts.flatMap(({ character, events }) => events.map((event) => ({ ...event, character: character.name })));
}

export function spendsOf<R extends Ruleset>(turn: Turn<R>, parts: readonly Part<R>[]): Spend[] {
  return parts.flatMap((part) =>
    turn.system.mechanics.openings(part).map((opening) => ({ ...opening, character: part.character })),
  );
}

/** The rounds that were played between two times, or the round in which no time passed. */
export function roundsPlayed<R extends Ruleset>({ system }: Turn<R>, from: number, to: number = from): string {
  const [first, last] = [from / system.mechanics.roundSeconds + 1, to / system.mechanics.roundSeconds];
  return last > first ? `Rounds ${first}–${last}` : `Round ${first}`;
}
