import { isShield, reasonToEnd } from '../../src/rules/alternity/duration.ts';
import type { EndCause } from '../../src/rules/alternity/events.ts';
import { fatigueRating, maxPpOf, type Running, type Sheet } from '../../src/rules/alternity/sheet.ts';
import { strengthOf } from '../../src/rules/alternity/steps.ts';
import { FULL_REST, HOUR, ROUND_SECONDS } from '../../src/rules/alternity/time.ts';
import type { Options } from '../../src/rules/state.ts';
import { bold } from '../../src/table/reply/markup.ts';
import { bar, duration, joined, plural, shift } from '../common/phrases.ts';

const UNLESS: Partial<Record<EndCause, string>> = {
  'not-kept': ' unless kept up',
  unpaid: ', with no points left',
  floor: ', at the floor',
};

export function condition(sheet: Sheet, before: Sheet = sheet): string[] {
  const { pp, fatigue, lastResort } = sheet;
  const [most, rating] = [maxPpOf(sheet), fatigueRating(sheet)];
  return [
    most > 0 ? `PP ${bar(pp, most)} ${shift(pp, before.pp)} of ${most}` : 'No energy points',
    fatigue + before.fatigue > 0
      ? `Fatigue ${bar(fatigue, rating)} ${shift(fatigue, before.fatigue)} of ${rating}`
      : '',
    joined(
      sheet.unconscious && bold('Unconscious'),
      lastResort + before.lastResort > 0 && `Last Resort ${shift(lastResort, before.lastResort)}`,
    ),
  ].filter(Boolean);
}

function after(rounds: number): string {
  return `in ${duration(rounds, ROUND_SECONDS)}`;
}

function runningLine(sheet: Sheet, power: Running, target: string): string {
  const name = `▸ ${bold(power.name)}${target}`;
  if (isShield(power)) return `${name} +${plural(strengthOf(power.degree), 'step')}, fades ${after(power.dueIn)}`;
  const cause = reasonToEnd(sheet, power);
  return cause
    ? `${name} ends ${after(power.dueIn)}${UNLESS[cause]}`
    : `${name} kept up, 1 PP due ${after(power.dueIn)}`;
}

export function upcoming(sheet: Sheet, _settings: Options, on: (target: number | undefined) => string): string[] {
  const drained = sheet.pp < maxPpOf(sheet) && sheet.running.length === 0;
  return [
    ...(sheet.collapseIn ? [`⚠ Collapses ${after(sheet.collapseIn)}, or at any more fatigue`] : []),
    ...sheet.running.map((power) => runningLine(sheet, power, on(power.target))),
    ...sheet.waits.map(({ name, dueIn }) => `▸ ${name} can be tried again ${after(dueIn)}`),
    ...(drained && sheet.autoRecover ? [`▸ Recovery check ${after(HOUR - sheet.abstained)}`] : []),
    ...(drained && sheet.rested > 0 ? [`▸ Full ${after(FULL_REST - (sheet.rested % FULL_REST))} more of rest`] : []),
  ];
}
