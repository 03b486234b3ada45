import { LONGEST_SPAN, roughSpan } from '#text';
import { optionalDice } from './dice.ts';
import type { ResultOf } from './mechanics.ts';
import { isTaken } from './reactions.ts';
import type { Scene } from './scene.ts';
import type { Character, Ruleset } from './state.ts';

const RETURN = { kind: 'rest', on: 'return', could: 'improve' } as const;

/** Moves a returning character's clock up to the game's. The missed time costs no upkeep, and may count as rest. */
export function rejoined<R extends Ruleset>(scene: Scene<R>, who: Character<R> = scene.actor): Character<R> {
  if (!who.away) return who;
  const { recover, roundSeconds } = scene.mechanics;
  const time = Math.max(who.sheet.time, scene.read('clock'));
  const missed = Math.min(time - who.sheet.time, LONGEST_SPAN);
  const back = { ...who, away: false, sheet: { ...who.sheet, time } };
  if (missed < 60) return back;
  if (!isTaken(scene.reactionsOf(who), RETURN)) {
    scene.offer(who, { ...RETURN, label: `Rest the ${roughSpan(missed)} missed` });
    return back;
  }
  const inputs = { ...scene.inputsFor(who), dice: optionalDice(scene.dice(who)) };
  scene.apply(back, recover({ ...who.sheet, time: time - missed }, missed / roundSeconds, inputs));
  return scene.character(who.id);
}

export function beginAction(scene: Scene, who: Character = scene.actor): void {
  scene.put({ ...rejoined(scene, who), actedAt: scene.read('clock') });
}

export function act<R extends Ruleset>(scene: Scene<R>, who: Character<R>, result: ResultOf<R>, counts = true): void {
  scene.apply(counts ? { ...who, actedAt: scene.read('clock') } : who, result);
}
