import { optionalDice } from '../../src/rules/dice.ts';
import type { ResultOf } from '../../src/rules/mechanics.ts';
import { NOBODY, type Scene } from '../../src/rules/scene.ts';
import type { Character, Ruleset } from '../../src/rules/state.ts';
import { requireWithinRound } from '../../src/rules/turns.ts';
import type { Aim, Caller } from '../../src/table/action.ts';
import { groupAim, meant } from '../../src/table/characters.ts';
import { formatSpan, LONGEST_SPAN } from '../../src/table/input/span.ts';

const RETURN = { kind: 'rest', on: 'return', could: 'improve' } as const;

/** To act is to be back. One who was away rejoins at the scene clock, charged nothing, and is offered that time as rest. */
export function rejoined<R extends Ruleset>(scene: Scene<R>, who: Character<R> = scene.actor): Character<R> {
  if (!who.away) return who;
  const { recover, roundSeconds } = scene.mechanics;
  const time = Math.max(who.sheet.time, scene.read('clock'));
  const missed = Math.min(time - who.sheet.time, LONGEST_SPAN);
  const back = { ...who, away: false, sheet: { ...who.sheet, time } };
  if (missed < 60) return back;
  const dice = scene.dice(who);
  if (!dice.spentOn(RETURN.on).includes(RETURN.kind)) {
    scene.offer(who, { ...RETURN, label: `Rest the ${formatSpan(missed)} missed` });
    return back;
  }
  const drawn = optionalDice(dice);
  scene.apply(
    back,
    recover({ ...who.sheet, time: time - missed }, missed / roundSeconds, drawn, scene.read('settings')),
  );
  return scene.character(who.id);
}

/** `/recover` in a fight, which passes no time. */
export function standDown<R extends Ruleset>(
  scene: Scene<R>,
  rounds: number | undefined,
  result: (sheet: R['sheet']) => ResultOf<R>,
): void {
  requireWithinRound(scene, rounds);
  const who = rejoined(scene);
  act(scene, who, result(who.sheet));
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
