import { addFatigue, removeFatigue } from '#rules/alternity/character/fatigue';
import { forcedCheck } from '#rules/alternity/check';
import { fatigueEased } from '#rules/alternity/edition';
import type { Run } from '#rules/alternity/run';
import { maxPpOf } from '#rules/alternity/sheet';
import { strengthOf } from '#rules/alternity/steps';

export function restoreAll({ sheet, events }: Run): void {
  if (sheet.pp < maxPpOf(sheet)) events.push({ type: 'full-rest' });
  sheet.pp = maxPpOf(sheet);
}

export function recoverEnergy(run: Run): void {
  const { sheet } = run;
  const room = maxPpOf(sheet) - sheet.pp;
  if (room === 0) return;
  const degree = forcedCheck(run, 'recovery', 'Resolve-mental');
  const change = degree === 'critical-failure' ? -1 : Math.min(room, strengthOf(degree));
  if (sheet.pp + change < 0) {
    addFatigue(run, 1);
  } else if (change !== 0) {
    sheet.pp += change;
    run.events.push({ type: 'energy', change });
  }
}

export function recoverFatigue(run: Run): void {
  if (run.sheet.fatigue > 0)
    removeFatigue(run, fatigueEased(forcedCheck(run, 'fatigue', 'Resolve-physical'), run.edition));
}
