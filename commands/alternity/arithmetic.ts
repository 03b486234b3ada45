import type { Check, CheckKind, VeiledCheck } from '../../src/rules/alternity/events.ts';
import { type Degree, situationAt, thresholds } from '../../src/rules/alternity/steps.ts';
import { sum, type Term } from '../../src/rules/working.ts';
import { bold } from '../../src/table/reply/markup.ts';
import { numeral, signed } from '../common/phrases.ts';

export const DEGREE_NAMES: Record<Degree, string> = {
  'critical-failure': 'Critical Failure',
  failure: 'Failure',
  ordinary: 'Ordinary',
  good: 'Good',
  amazing: 'Amazing',
};

export const CHECK_NAMES: Partial<Record<CheckKind, string>> = {
  sight: 'Line of sight',
  recovery: 'Recovery',
  collapse: 'Staying conscious',
  fatigue: 'Easing fatigue',
};

/** `13/6/3`, as on an Alternity sheet. */
export function describeScore(score: number): string {
  return thresholds(score).join('/');
}

export function describeSteps(steps: readonly Term[]): string {
  const step = sum(steps);
  const reasons = steps.map(({ label, value }) => `${signed(value)} ${label}`);
  return `step ${step === 0 ? 0 : signed(step)}${reasons.length > 0 ? ` (${reasons.join(', ')})` : ''}`;
}

function describeDice({ step, control, situation, total }: Check): string {
  const { sign, count, sides } = situationAt(step);
  if (count === 0) return `d20 ${bold(control)}`;
  return `d20 ${control} ${sign < 0 ? '−' : '+'} ${count > 1 ? count : ''}d${sides} ${situation.join('+')} = ${bold(numeral(total))}`;
}

function describeResult({
  control,
  total,
  score,
  degree,
  liftedFrom,
}: Pick<Check, 'control' | 'total' | 'score' | 'degree' | 'liftedFrom'>): string {
  const rolled = liftedFrom ?? degree;
  const natural = control === 1 && total > score && rolled === 'ordinary' ? ', by the natural 1' : '';
  const lift =
    liftedFrom === degree
      ? ', which a Last Resort cannot better'
      : `, lifted to ${DEGREE_NAMES[degree]} by a Last Resort`;
  return `${DEGREE_NAMES[rolled]}${natural}${liftedFrom ? lift : ''}`;
}

export function describeCheck(check: Check | VeiledCheck): string {
  const name = bold(CHECK_NAMES[check.kind] ?? check.skill ?? 'Check');
  if (check.veiled) {
    const { control = 0, score = 0, degree, liftedFrom } = check;
    return `${name} d20 ${bold(control)} and hidden steps vs ${describeScore(score)}: ${describeResult({ control, score, degree, liftedFrom, total: control })}`;
  }
  const steps = check.steps.length > 0 ? ` at ${describeSteps(check.steps)}\n` : ' ';
  return `${name}${steps}${describeDice(check)} vs ${describeScore(check.score)}: ${describeResult(check)}`;
}
