import type { RuleInputs } from '#rules/mechanics';
import type { Scene } from '#rules/scene';
import type { Character } from '#rules/state';
import { begin } from '#rules/working';
import type { Event } from './events.ts';
import type { Power } from './power.ts';
import type { RuleContext, Run } from './run.ts';
import type { SeenEvent } from './secrecy.ts';
import { settingsIn } from './settings.ts';
import type { Sheet } from './sheet.ts';

export type Torg = { sheet: Sheet; power: Power; event: Event; seenEvent: SeenEvent };
export type TorgScene = Scene<Torg>;

export function contextFrom({ dice, reactions, settings }: RuleInputs): RuleContext {
  return { dice, reactions, settings: settingsIn(settings) };
}

export function contextOf(scene: TorgScene, who: Character<Torg>): RuleContext {
  const context = contextFrom(scene.inputsFor(who));
  const fight = scene.read('fight');
  const hasExtraTurn = fight?.members.some(({ id, extraTurns }) => id === who.id && extraTurns !== undefined);
  if (fight) context.fight = { paid: who.sheet.time > scene.read('clock'), hasExtraTurn };
  return context;
}

/** Runs a rule on the character's current sheet, and stores the result in the scene. */
export function runOn<Value>(scene: TorgScene, id: number, rule: (run: Run) => Value): Value {
  const who = scene.character(id);
  const run = Object.assign(begin(who.sheet), contextOf(scene, who));
  const value = rule(run);
  scene.apply(who, run);
  return value;
}
