import { check, willTrial } from './check.ts';
import { endPowers, type Result, type Run } from './run.ts';
import { fatigueRating } from './sheet.ts';
import { strengthOf } from './steps.ts';
import { roundAt } from './time.ts';

export function collapse(run: Result): void {
  run.sheet.unconscious = true;
  run.sheet.collapseIn = undefined;
  run.events.push({ type: 'collapsed' });
  endPowers(run, run.sheet.running, 'collapse');
}

/** Reaching the rating calls for a check to stay up a little longer. More fatigue after that allows no second one. */
export function addFatigue(run: Run, points: number): void {
  const { sheet } = run;
  if (points === 0) return;
  const rating = fatigueRating(sheet);
  const change = Math.min(points, rating - sheet.fatigue);
  sheet.fatigue += change;
  if (change > 0) run.events.push({ type: 'fatigue', change });
  if (sheet.fatigue < rating || sheet.unconscious) return;
  if (sheet.collapseIn === undefined) {
    const { degree } = check(
      run,
      willTrial(sheet, 'collapse', 'resolvePhysical'),
      `collapse in round ${roundAt(sheet.time)}`,
    );
    sheet.collapseIn = strengthOf(degree);
    if (sheet.collapseIn > 0) return;
  }
  collapse(run);
}

/** A character who is below the rating is awake, and in no danger of collapsing. */
export function removeFatigue({ sheet, events }: Result, points: number): void {
  const change = Math.min(points, sheet.fatigue);
  sheet.fatigue -= change;
  if (change > 0) events.push({ type: 'fatigue', change: -change });
  if (sheet.fatigue >= fatigueRating(sheet)) return;
  if (sheet.unconscious) events.push({ type: 'woke' });
  sheet.unconscious = false;
  sheet.collapseIn = undefined;
}
