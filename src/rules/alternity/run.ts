import type { RuleInputs } from '#rules/mechanics';
import { type Result as AnyResult, begin } from '#rules/working';
import type { EndCause, Event } from './events.ts';
import { type Edition, settingsIn } from './settings.ts';
import type { Active, Sheet } from './sheet.ts';
import { type Phase, roundAt } from './time.ts';

export type Result = AnyResult<Sheet, Event>;

export interface RuleContext extends Pick<RuleInputs, 'dice' | 'reactions'> {
  /** The table plays without the steps for a half-full stun or wound track. */
  undazed?: boolean;
  edition: Edition;
  /** The current phase, in a fight. Dazed steps, knockouts and bonuses take effect when the phase ends. */
  phase?: Phase;
}

export function contextFrom({ dice, reactions, settings }: RuleInputs): RuleContext {
  const { dazed, edition } = settingsIn(settings);
  return { dice, reactions, undazed: !dazed, edition };
}

/** A rule in progress, with a copy of the sheet that it may change. */
export interface Run extends RuleContext, Result {}

export function beginRun(sheet: Sheet, context: RuleContext): Run {
  const result: Result = begin(sheet);
  return Object.assign(result, context);
}

/** Runs `rule` on a copy of the sheet, so that the caller's sheet is never changed. */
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
