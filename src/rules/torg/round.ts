import { ageEffects } from '../effects.ts';
import { modifiers, sum } from '../working.ts';
import type { Declared, Ranks } from './actions.ts';
import { check, marginNeeded, type Trial } from './check.ts';
import { manipulationWith, personalDifficulty } from './manipulation.ts';
import { idle } from './recovery.ts';
import { bonusOf, type Roll, recount, rollBonus } from './roll.ts';
import type { Result } from './run.ts';
import { endPowers, type Run } from './run.ts';
import type { Settings } from './settings.ts';
import { powerOf, type Sheet } from './sheet.ts';
import { inUse, loadOf, type Resisting, strainFalls, sufferStrain, weighStrain } from './strain.ts';
import { MINUTE, periodOf, ROUND_SECONDS, ROUND_VALUE } from './time.ts';

export interface Round {
  name: string;
  ranks: Ranks;
  /** The round's one d20, drawn when something first needs it. */
  roll(skilled?: boolean): Roll;
  resisting(): Resisting | undefined;
}

/** The round of an `/activate` or a `/resist`. Its name stays the same if a correction moves it in time. */
export const ACTION_ROUND = 'the action';

export function beginRound(run: Run, name: string, ranks: Ranks, { resist }: Declared): Round {
  let drawn: Roll | undefined;
  const roll = (skilled = true): Roll => {
    const counted = drawn ? recount(run, drawn, skilled) : rollBonus(run, name, skilled);
    if (counted.faces.length > (drawn?.faces.length ?? 0)) drawn = counted;
    return counted;
  };
  return { name, ranks, roll, resisting: () => resist && { roll: roll(), modifier: ranks.ofResisting } };
}

export function keepReadyTrial(sheet: Sheet, name: string, ranks: Ranks): Trial {
  const power = powerOf(sheet, name);
  const against = [...personalDifficulty(sheet, power), ...modifiers({ 'multi-action': ranks.onDifficulty(name) })];
  return { kind: 'keep-ready', power: name, skill: manipulationWith(sheet, power), against };
}

export function canFail({ kind, skill, against }: Trial, settings: Settings): boolean {
  return sum(skill) + bonusOf(1) - sum(against) < marginNeeded(kind, settings);
}

function keepReady(run: Run, round: Round): void {
  for (const power of run.sheet.active.filter(({ state, dueIn }) => state === 'held' && dueIn === 0)) {
    const trial = keepReadyTrial(run.sheet, power.name, round.ranks);
    if (canFail(trial, run.settings) && !check(run, trial, round.roll()).success) endPowers(run, [power], 'lapsed');
  }
}

function strain(run: Run, round: Round): void {
  const { sheet } = run;
  if (!strainFalls(sheet)) return;
  for (const power of inUse(sheet)) power.dueIn ||= periodOf(powerOf(sheet, power.name).duration ?? ROUND_VALUE);
  sufferStrain(run, weighStrain(sheet, loadOf(sheet, round.ranks), round.resisting()), `hit in ${round.name}`);
}

/** Passes rounds with a power active and nothing left to check. A held power's minute starts over as it runs out. */
export function carryOn(run: Result, rounds: number): void {
  const { sheet } = run;
  ageEffects(run, rounds);
  sheet.time += rounds * ROUND_SECONDS;
  sheet.idle = 0;
  sheet.mending = 0;
  for (const power of sheet.active) {
    power.dueIn -= rounds;
    if (power.dueIn < 0) power.dueIn = ((power.dueIn % MINUTE) + MINUTE) % MINUTE;
  }
}

/** What follows any activation and use: keep-ready checks, then strain. */
export function finishRound(run: Run, round: Round): void {
  if (run.sheet.active.length === 0) {
    idle(run, 1);
    return;
  }
  keepReady(run, round);
  strain(run, round);
  endPowers(
    run,
    inUse(run.sheet).filter(({ name }) => powerOf(run.sheet, name).instant),
    'used',
  );
  carryOn(run, 1);
}
