import { LONGEST_SPAN, Refusal, roundsIn, sameWord } from '#text';
import type { Mechanics } from './mechanics.ts';
import type { Scene } from './scene.ts';
import type { Character } from './state.ts';

export interface Passage {
  for?: string;
  rest?: boolean;
  powers?: 'keep' | 'end';
  /** The characters' clocks are set to the scene clock, and nobody pays upkeep. */
  sync?: boolean;
}

type Party = readonly Character[];
type Arrival = [who: Character, time: number];

export function presentCharacters(characters: Party): Character[] {
  return characters.filter(({ away }) => !away);
}

/** A rest is counted from the latest of the characters' own clocks, so that everyone gets a full rest. */
export function destination(mechanics: Mechanics, clock: number, party: Party, { for: span, rest }: Passage): number {
  const { roundSeconds, usualRest, drop } = mechanics;
  const furthest = Math.max(clock, ...party.map(({ sheet }) => sheet.time));
  const catchingUp = span !== undefined && sameWord(span, 'catch-up');
  if ((catchingUp || rest) && furthest - clock > LONGEST_SPAN)
    throw new Refusal('Someone is more than 366 days ahead, the longest span. Use /time for:366d first, or sync:true.');
  if (catchingUp && furthest === clock)
    throw new Refusal('Nobody is ahead of the scene, so there is nothing to catch up. /time ends the round.');
  if (catchingUp) return furthest;
  const usual = rest ? Math.max(1, ...party.map(({ sheet }) => usualRest(drop(sheet).sheet))) : 1;
  return (rest ? furthest : clock) + (roundsIn(span, roundSeconds) ?? usual) * roundSeconds;
}

export function moveCharacter(scene: Scene, character: Character, time: number, { powers, rest }: Passage): void {
  const { mechanics } = scene;
  const start = powers === 'end' ? mechanics.drop(character.sheet) : { sheet: character.sheet, events: [] };
  const rounds = (time - character.sheet.time) / mechanics.roundSeconds;
  const { sheet, events } = mechanics[rest ? 'recover' : 'advance'](start.sheet, rounds, scene.inputsFor(character));
  scene.apply(character, { sheet, events: [...start.events, ...events] });
}

/** Sets the scene clock and advances each character to that time. Characters who are away or `apart` are skipped. */
export function moveScene(scene: Scene, clock: number, passage: Passage = {}, apart: readonly number[] = []): void {
  for (const character of scene.everyone().filter(({ id, away }) => !away && !apart.includes(id))) {
    // The card names each character whose clock is past the new time. `find` records that the entry involves them.
    if (character.sheet.time > clock) scene.find(character.id);
    if (character.sheet.time < clock || passage.rest) moveCharacter(scene, character, clock, passage);
  }
  scene.write({ clock });
}

/** Returns the time to which each chosen character's own clock will move. */
export function destinations(mechanics: Mechanics, clock: number, chosen: Party, passage: Passage): Arrival[] {
  if (!sameWord(passage.for ?? '', 'catch-up')) {
    const spans = chosen.map((who) => destination(mechanics, who.sheet.time, [who], passage) - who.sheet.time);
    return chosen.map((who) => [who, who.sheet.time + Math.max(...spans)]);
  }
  const furthest = Math.max(clock, ...chosen.map(({ sheet }) => sheet.time));
  if (chosen.every(({ sheet }) => sheet.time === furthest))
    throw new Refusal('They are not behind, so there is nothing to catch up. Give a span in for:.');
  return chosen.map((who) => [who, Math.min(furthest, who.sheet.time + LONGEST_SPAN)]);
}
