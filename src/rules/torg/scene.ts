import type { RuleInputs } from '#rules/mechanics';
import type { Scene } from '#rules/scene';
import type { Character } from '#rules/state';
import { type Result as AnyResult, begin } from '#rules/working';
import type { EndCause, Event } from './events.ts';
import type { Power } from './power.ts';
import type { SeenEvent } from './secrecy.ts';
import { type Settings, settingsIn } from './settings.ts';
import type { Active, Sheet } from './sheet.ts';
import { roundAt } from './time.ts';

export type Torg = { sheet: Sheet; power: Power; event: Event; seenEvent: SeenEvent };
export type TorgScene = Scene<Torg>;
export type TorgCharacter = Character<Torg>;
export type Result = AnyResult<Sheet, Event>;

export interface RuleContext extends Pick<RuleInputs, 'dice' | 'reactions'> {
  settings: Settings;
  /** Present only in a fight. `paid` means that this round's time and upkeep have already been charged. */
  fight?: { paid: boolean };
}

export interface Run extends RuleContext, Result {}

export function contextFrom({ dice, reactions, settings }: RuleInputs): RuleContext {
  return { dice, reactions, settings: settingsIn(settings) };
}

export function contextOf(scene: TorgScene, who: TorgCharacter): RuleContext {
  const context = contextFrom(scene.inputsFor(who));
  if (scene.read('fight')) context.fight = { paid: who.sheet.time > scene.read('clock') };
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

export function runOnCopy(sheet: Sheet, context: RuleContext, rule: (run: Run) => void): Result {
  const run: Run = Object.assign(begin(sheet), context);
  rule(run);
  return { sheet: run.sheet, events: run.events };
}

export function endPowers({ sheet, events }: Result, powers: readonly Active[], cause: EndCause): void {
  for (const { name } of powers) events.push({ type: 'ended', round: roundAt(sheet.time), power: name, cause });
  sheet.active = sheet.active.filter((power) => !powers.includes(power));
}
