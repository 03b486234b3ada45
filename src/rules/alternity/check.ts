import type { Dice } from '../dice.ts';
import { Refusal } from '../refusal.ts';
import { modifiers, sum, type Term } from '../working.ts';
import type { Check, CheckKind } from './events.ts';
import { type Result, type Run, resolve } from './run.ts';
import { requireConscious, type Sheet } from './sheet.ts';
import { degreeOf, oneBetter, situationAt } from './steps.ts';
import { roundAt } from './time.ts';

export interface Trial {
  kind: CheckKind;
  skill: string;
  score: number;
  steps: Term[];
}

const WILL_SKILLS = {
  resolveMental: 'Resolve-mental',
  resolvePhysical: 'Resolve-physical',
  perception: 'Awareness-perception',
  intuition: 'Awareness-intuition',
};

/** A Will specialty, or a Will feat for a character without a rank in it. Only a collapse check ignores fatigue. */
export function willTrial(sheet: Sheet, kind: CheckKind, skill: keyof typeof WILL_SKILLS, extra: Term[] = []): Trial {
  const rank = sheet[skill];
  const steps = modifiers({ feat: rank > 0 ? 0 : 1, fatigue: kind === 'collapse' ? 0 : sheet.fatigue });
  return {
    kind,
    skill: rank > 0 ? WILL_SKILLS[skill] : 'Will feat',
    score: sheet.will + rank,
    steps: [...steps, ...extra],
  };
}

export function check({ sheet, dice, events }: Run, trial: Trial, purpose: string = trial.kind): Check {
  const step = sum(trial.steps);
  const { sign, count, sides } = situationAt(step);
  const control = dice.roll(20, purpose);
  const situation = Array.from({ length: count }, () => dice.roll(sides, `situation of ${purpose}`));
  const total = situation.reduce((running, face) => running + sign * face, control);
  const degree = degreeOf(trial.score, step, control, total);
  const event: Check = {
    type: 'check',
    ...trial,
    round: roundAt(sheet.time),
    purpose,
    step,
    control,
    situation,
    total,
    degree,
  };
  if (dice.spentOn(purpose).includes('last-resort')) {
    if (sheet.lastResort === 0)
      throw new Refusal('No Last Resort point is left. /character alternity last-resort: sets the number.');
    sheet.lastResort--;
    event.liftedFrom = degree;
    event.degree = oneBetter(degree);
  }
  events.push(event);
  return event;
}

export function plainCheck(sheet: Sheet, score: number, steps: number | undefined, dice: Dice): Result {
  requireConscious(sheet);
  const trial: Trial = {
    kind: 'plain',
    skill: 'Check',
    score,
    steps: modifiers({ situation: steps, fatigue: sheet.fatigue }),
  };
  return resolve(sheet, dice, (run) => check(run, trial, 'check'));
}
