import type { Dice } from '#rules/dice';
import type { TakenReaction } from '#rules/reactions';
import { type Result as AnyResult, begin } from '#rules/working';
import type { EndCause, Event } from './events.ts';
import type { Settings } from './settings.ts';
import type { Active, Sheet } from './sheet.ts';
import { roundAt } from './time.ts';

export interface RuleContext {
  dice: Dice;
  reactions?: readonly TakenReaction[];
  settings: Settings;
  /** Present only in a fight. `paid` means that this round's time and upkeep have already been charged. */
  fight?: { paid: boolean; hasExtraTurn?: boolean };
}

export type Result = AnyResult<Sheet, Event>;

export interface Run extends RuleContext, Result {}

export function runOnCopy(sheet: Sheet, context: RuleContext, rule: (run: Run) => void): Result {
  const run: Run = Object.assign(begin(sheet), context);
  rule(run);
  return { sheet: run.sheet, events: run.events };
}

export function endPowers({ sheet, events }: Result, powers: readonly Active[], cause: EndCause): void {
  for (const { name } of powers) events.push({ type: 'ended', round: roundAt(sheet.time), power: name, cause });
  sheet.active = sheet.active.filter((power) => !powers.includes(power));
}
