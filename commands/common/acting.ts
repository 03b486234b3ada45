import type { ResultOf } from '../../src/rules/mechanics.ts';
import { NOBODY, type Scene } from '../../src/rules/scene.ts';
import type { Character, Ruleset } from '../../src/rules/state.ts';
import type { Aim, Caller } from '../../src/table/action.ts';
import { groupAim, meant } from '../../src/table/characters.ts';

/** To act is to be back: one who was away rejoins at the scene clock, having been charged nothing. */
export function rejoined<R extends Ruleset>(scene: Scene<R>, who: Character<R> = scene.actor): Character<R> {
  if (!who.away) return who;
  return { ...who, away: false, sheet: { ...who.sheet, time: Math.max(who.sheet.time, scene.read('clock')) } };
}

/** Notes that what follows is the character's action for the round. */
export function beginAction<R extends Ruleset>(scene: Scene<R>, who: Character<R> = scene.actor): void {
  scene.put({ ...rejoined(scene, who), actedAt: scene.read('clock') });
}

/** Stores a result that `counts` as the character's action for the round. */
export function act<R extends Ruleset>(scene: Scene<R>, who: Character<R>, result: ResultOf<R>, counts = true): void {
  scene.apply(counts ? { ...who, actedAt: scene.read('clock') } : who, result);
}

export function byNobody(): Aim {
  return { actorId: NOBODY };
}

/** A plain check needs no character. */
export function byAnyone<R extends Ruleset>(caller: Caller<R>): Aim {
  const { characterId, options } = caller.call;
  return characterId !== NOBODY && (options.character !== undefined || meant(caller)) ? groupAim(caller) : byNobody();
}
