import { forcedCheck } from '#rules/alternity/check';
import { absorb } from '#rules/alternity/pools';
import type { Result, Run } from '#rules/alternity/run';
import { fatigueRating } from '#rules/alternity/sheet';
import { strengthOf } from '#rules/alternity/steps';
import { collapse, updateConsciousness } from './consciousness.ts';

/**
 * A character collapses when the fatigue track fills.
 * Passing a check delays the collapse, but more fatigue ends the delay.
 */
export function markFatigue(run: Run, points: number): void {
  const { sheet } = run;
  if (points === 0) return;
  const rating = fatigueRating(sheet);
  const change = Math.min(points, Math.max(0, rating - sheet.fatigue));
  sheet.fatigue += change;
  if (change > 0) run.events.push({ type: 'fatigue', change });
  if (sheet.fatigue < rating || sheet.unconscious) return;
  if (sheet.collapseIn === undefined) {
    const degree = forcedCheck(run, 'collapse', 'Resolve-physical');
    sheet.collapseIn = strengthOf(degree);
    if (sheet.collapseIn > 0) return;
  }
  collapse(run);
}

export function addFatigue(run: Run, points: number): void {
  markFatigue(run, points - absorb(run, 'fatigue', points));
}

export function removeFatigue(run: Result, points: number): void {
  const { sheet, events } = run;
  const change = Math.min(points, sheet.fatigue);
  sheet.fatigue -= change;
  if (change > 0) events.push({ type: 'fatigue', change: -change });
  if (sheet.fatigue < fatigueRating(sheet)) sheet.collapseIn = undefined;
  updateConsciousness(run);
}
