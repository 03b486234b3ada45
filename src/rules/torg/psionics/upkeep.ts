import { inRound } from '#rules/dice';
import { roundsToLapse } from '#rules/effects';
import { isTaken, PUSH_ON } from '#rules/reactions';
import { carryOn, idle, longestStep } from '#rules/torg/character/recovery';
import { endPowers, type Result, type RuleContext, type Run, runOnCopy } from '#rules/torg/run';
import type { Settings } from '#rules/torg/settings';
import { type Active, requireConscious, type Sheet } from '#rules/torg/sheet';
import { roundAt } from '#rules/torg/time';
import { Refusal } from '#text';
import { type Declared, rankActions } from './multi-action.ts';
import {
  ACTION_ROUND,
  beginRound,
  canFail,
  declaredRound,
  finishRound,
  keepReadyCheckSpec,
  type Round,
} from './round.ts';
import { type Danger, dangerOf, inUse, isStrainDue, letsGo, loadOf, weighStrain } from './strain.ts';

/** The held powers whose next keep-ready check could fail. */
export function atRisk(sheet: Sheet, settings: Settings): Active[] {
  const ranks = rankActions(sheet, {});
  return sheet.active.filter(
    ({ name, state }) => state === 'held' && canFail(keepReadyCheckSpec(sheet, name, ranks), settings),
  );
}

export function soonest(powers: readonly Active[]): number {
  return Math.min(...powers.map(({ dueIn }) => dueIn));
}

/** Predicts the next strain check. It assumes passive resistance, which rolls no die, so the result is exact. */
export function comingStrain(
  sheet: Sheet,
  settings: Settings,
  declared: Declared = {},
): { points: number; danger: Danger } {
  const { points } = weighStrain(sheet, loadOf(sheet, rankActions(sheet, declared)));
  return { points, danger: dangerOf(sheet, points, settings) };
}

/** Ends the powers in use if the next strain check is riskier than the player said they would accept. */
function letGoIfOrdered(run: Run, declared: Declared): void {
  const { sheet } = run;
  if (isTaken(run.reactions, PUSH_ON)) return;
  if (isStrainDue(sheet) && letsGo(sheet, comingStrain(sheet, run.settings, declared).danger))
    endPowers(run, inUse(sheet), 'let-go');
}

function upkeepRound(run: Run): void {
  const { sheet } = run;
  // Each active defence counts as one of this round's actions.
  const declared = { actions: Object.keys(sheet.turn?.defences ?? {}).length };
  letGoIfOrdered(run, declared);
  finishRound(run, beginRound(run, inRound('upkeep', roundAt(sheet.time)), rankActions(sheet, declared), declared));
}

/** Advances the clock and charges upkeep. For speed, it jumps over rounds in which no check is due. */
export function passTime(run: Run, rounds: number): void {
  const { sheet } = run;
  if (run.fight?.paid) return;
  let left = rounds;
  while (left > 0 && sheet.active.length > 0) {
    const quietRounds = Math.min(
      left,
      longestStep(run),
      roundsToLapse(sheet.effects),
      soonest([...inUse(sheet), ...atRisk(sheet, run.settings)]),
    );
    if (quietRounds > 0) carryOn(run, quietRounds);
    else upkeepRound(run);
    left -= quietRounds || 1;
  }
  idle(run, left);
}

export function advance(sheet: Sheet, rounds: number, context: RuleContext): Result {
  return runOnCopy(sheet, context, (run) => passTime(run, rounds));
}

export function recover(sheet: Sheet, rounds: number, context: RuleContext): Result {
  return runOnCopy(sheet, context, (run) => {
    endPowers(run, run.sheet.active, 'dropped');
    passTime(run, rounds);
  });
}

/** Plays a round of ordinary actions, such as attacks. It calls `act` and then charges upkeep. */
export function playRound<Value>(run: Run, declared: Declared, act: (round: Round) => Value): Value {
  const { sheet } = run;
  requireConscious(sheet);
  const { actions = 1, later = 0 } = declared;
  const planned = declaredRound(run, actions - later);
  if (planned && later > 0) throw new Refusal('This round’s actions are declared already. Leave out actions:.');
  if (!planned && !run.fight?.paid) letGoIfOrdered(run, declared);
  const round = planned ?? beginRound(run, ACTION_ROUND, rankActions(sheet, declared), declared);
  const value = act(round);
  finishRound(run, round);
  return value;
}
