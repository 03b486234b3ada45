import type { Dice } from '#rules/dice';
import type { Scene } from '#rules/scene';
import type { Character, Options } from '#rules/state';
import { begin } from '#rules/working';
import type { Event } from './events.ts';
import type { Power } from './power.ts';
import type { RuleContext, Run } from './run.ts';
import type { SeenEvent } from './secrecy.ts';
import { settingsIn } from './settings.ts';
import type { Sheet } from './sheet.ts';

export type Torg = { sheet: Sheet; power: Power; event: Event; seenEvent: SeenEvent };
export type TorgScene = Scene<Torg>;

export function ruleContextWith(dice: Dice, stored: Options): RuleContext {
  return { dice, settings: settingsIn(stored) };
}

export function worldOf(scene: TorgScene, who: Character<Torg>): RuleContext {
  const world = ruleContextWith(scene.dice(who), scene.read('settings'));
  if (scene.read('fight')) world.fight = { paid: who.sheet.time > scene.read('clock') };
  return world;
}

/** Runs a rule on a character as they now are, and stores the result. */
export function runOn<Value>(scene: TorgScene, id: number, rule: (run: Run) => Value): Value {
  const who = scene.character(id);
  const run = Object.assign(begin(who.sheet), worldOf(scene, who));
  const value = rule(run);
  scene.apply(who, run);
  return value;
}
