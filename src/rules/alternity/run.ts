import type { RuleInputs } from '#rules/mechanics';
import { type Result as AnyResult, begin } from '#rules/working';
import { type Edition, settingsIn } from './edition.ts';
import type { EndCause, Event, Marks } from './events.ts';
import type { Active, Sheet } from './sheet.ts';
import { type Phase, roundAt, SCENE } from './time.ts';

export type Result = AnyResult<Sheet, Event>;

export interface RuleContext extends Pick<RuleInputs, 'dice' | 'reactions'> {
  /** True if the `dazed` setting is off. */
  undazed?: boolean;
  edition: Edition;
  /** The fight's current phase. New damage penalties, knockouts and bonuses apply only after the phase ends. */
  phase?: Phase;
}

export function contextFrom({ dice, reactions, settings }: RuleInputs): RuleContext {
  const { dazed, edition } = settingsIn(settings);
  return { dice, reactions, undazed: !dazed, edition };
}

export interface Run extends RuleContext, Result {}

export function beginRun(sheet: Sheet, context: RuleContext): Run {
  return Object.assign(begin<Sheet, Event>(sheet), context);
}

export function runOnCopy(sheet: Sheet, context: RuleContext, rule: (run: Run) => void): Result {
  const run = beginRun(sheet, context);
  rule(run);
  return { sheet: run.sheet, events: run.events };
}

export function endPowers({ sheet, events }: Result, isOver: (power: Active) => boolean, cause: EndCause): void {
  for (const { name } of sheet.active.filter(isOver))
    events.push({ type: 'ended', round: roundAt(sheet.time), power: name, cause });
  sheet.active = sheet.active.filter((power) => !isOver(power));
}

/** Damage restarts the `sceneEndsIn` timer. When the timer runs out, stun heals and a dying character must roll. */
export function openScene(sheet: Sheet, marked: Marks): void {
  sheet.sceneEndsIn = SCENE;
  sheet.dyingIn = undefined;
  if (marked.wounds || marked.mortal) sheet.bloodied = true;
  if (marked.mortal) sheet.firstAid = undefined;
}
