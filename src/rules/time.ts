import { sameWord } from '../text/names.ts';
import { Refusal } from '../text/refusal.ts';
import { LONGEST_SPAN, roundsIn } from '../text/span.ts';
import type { Mechanics } from './mechanics.ts';
import type { Scene } from './scene.ts';
import type { Character, Ruleset } from './state.ts';

export interface Passage {
  for?: string;
  rest?: boolean;
  powers?: 'keep' | 'end';
}

export function presentCharacters(characters: readonly Character[]): Character[] {
  return characters.filter(({ away }) => !away);
}

/** Where the scene clock will stand. A rest counts from the furthest character, so that nobody's night is short. */
export function destination(
  { roundSeconds, usualRest, drop }: Mechanics<Ruleset>,
  clock: number,
  party: readonly Character[],
  { for: span, rest }: Passage,
): number {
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

/** Brings everyone who is behind this time up to it. */
export function moveScene<R extends Ruleset>(scene: Scene<R>, clock: number, passage: Passage = {}): void {
  const { mechanics } = scene;
  const party = scene.everyone().filter(({ away }) => !away);
  for (const character of party) {
    // The card names those who are ahead, so they are noted as concerned.
    if (character.sheet.time > clock) scene.find(character.id);
    if (character.sheet.time >= clock && !passage.rest) continue;
    const start = passage.powers === 'end' ? mechanics.drop(character.sheet) : { sheet: character.sheet, events: [] };
    const rounds = (clock - character.sheet.time) / mechanics.roundSeconds;
    const { sheet, events } = mechanics[passage.rest ? 'recover' : 'advance'](
      start.sheet,
      rounds,
      scene.dice(character),
      scene.read('settings'),
    );
    scene.apply(character, { sheet, events: [...start.events, ...events] });
  }
  scene.write({ clock });
}
