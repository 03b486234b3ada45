import type { Dice } from '#rules/dice';
import type { Options } from '#rules/state';
import { type Result as AnyResult, begin } from '#rules/working';
import type { EndCause, Event } from './events.ts';
import { type Edition, editionIn } from './settings.ts';
import type { Active, Sheet } from './sheet.ts';
import { type Phase, roundAt } from './time.ts';

export type Result = AnyResult<Sheet, Event>;

/** A character's dice, with what the table has chosen. */
export interface RuleDice extends Dice {
  undazed?: boolean;
  edition: Edition;
  /** In a fight. Its results bind when it ends. */
  phase?: Phase;
}

export function worldWith(dice: Dice, settings: Options): RuleDice {
  return { undazed: settings.dazed === false, edition: editionIn(settings), ...dice };
}

/** A rule in progress, with a copy of the sheet that it may change. */
export interface Run extends Result {
  dice: RuleDice;
}

/** Runs `rule` on a copy, which keeps every entry point pure. */
export function runOnCopy(sheet: Sheet, dice: RuleDice, rule: (run: Run) => void): Result {
  const run: Run = { dice, ...begin(sheet) };
  rule(run);
  return { sheet: run.sheet, events: run.events };
}

export function endPowers({ sheet, events }: Result, powers: readonly Active[], cause: EndCause): void {
  for (const { name } of powers) events.push({ type: 'ended', round: roundAt(sheet.time), power: name, cause });
  sheet.active = sheet.active.filter((power) => !powers.includes(power));
}
