import { check, willTrial } from './check.ts';
import { addFatigue, removeFatigue } from './fatigue.ts';
import type { Run } from './run.ts';
import { maxPpOf } from './sheet.ts';
import { strengthOf } from './steps.ts';
import { roundAt } from './time.ts';

export function restoreAll({ sheet, events }: Run): void {
  if (sheet.pp < maxPpOf(sheet)) events.push({ type: 'full-rest' });
  sheet.pp = maxPpOf(sheet);
}

export function recoverEnergy(run: Run): void {
  const { sheet } = run;
  const room = maxPpOf(sheet) - sheet.pp;
  if (room === 0) return;
  const { degree } = check(
    run,
    willTrial(sheet, 'recovery', 'resolveMental'),
    `recovery in round ${roundAt(sheet.time)}`,
  );
  const change = degree === 'critical-failure' ? -1 : Math.min(room, strengthOf(degree));
  if (sheet.pp + change < 0) {
    addFatigue(run, 1);
  } else if (change !== 0) {
    sheet.pp += change;
    run.events.push({ type: 'energy', change });
  }
}

export function recoverFatigue(run: Run): void {
  const { sheet } = run;
  if (sheet.fatigue === 0) return;
  const { degree } = check(
    run,
    willTrial(sheet, 'fatigue', 'resolvePhysical'),
    `fatigue in round ${roundAt(sheet.time)}`,
  );
  removeFatigue(run, strengthOf(degree));
}
