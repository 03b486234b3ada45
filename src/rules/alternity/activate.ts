import type { Dice } from '../dice.ts';
import { named, POWER_LIMIT, without } from '../names.ts';
import { Refusal } from '../refusal.ts';
import { modifiers } from '../working.ts';
import { check, type Trial, willTrial } from './check.ts';
import { DISCIPLINES, type Power, traitsOf } from './disciplines.ts';
import { keepsRunning, startPower } from './duration.ts';
import { addFatigue } from './fatigue.ts';
import { type Result, resolve } from './run.ts';
import { requireConscious, type Sheet } from './sheet.ts';
import { type Degree, strengthOf } from './steps.ts';
import { stepsFrom, type Target } from './target.ts';
import { HOUR, MINUTE, type Phase } from './time.ts';

export interface Attempt {
  power: Power;
  target?: Target;
  steps?: number;
  phase?: Phase;
  sight?: 'perception' | 'intuition' | 'none';
  covert?: boolean;
}

const COSTS = { specialty: 1, broad: 2, critical: 3 };

export function costOf(power: Power, degree: Degree): number {
  const { rank, cost = COSTS.specialty } = power;
  const usual = degree === 'critical-failure' ? COSTS.critical : rank ? 0 : COSTS.broad;
  return Math.max(cost, usual * (traitsOf(power).costFactor ?? 1));
}

export function scoreOf(sheet: Sheet, { discipline, rank = 0 }: Power): number {
  return sheet[DISCIPLINES[discipline].ability] + rank;
}

export function requireAllowed(sheet: Sheet, { power, sight }: Attempt): void {
  requireConscious(sheet);
  if (!sheet.disciplines.includes(power.discipline)) {
    throw new Refusal(
      `A psionic skill needs its broad skill, here ${power.discipline}. Add it with /power alternity, or buy it with /learn.`,
    );
  }
  if (power.trained && !power.rank)
    throw new Refusal(
      `${power.name} is trained only, so it needs a rank. Add one with /power alternity, or buy it with /learn.`,
    );
  if (sheet.pp === 0)
    throw new Refusal('With no energy points left, no psionic skill can be tried. Use /recover first.');
  if (keepsRunning(power) && without(sheet.running, power.name).length >= POWER_LIMIT)
    throw new Refusal(`${POWER_LIMIT} powers can run at once, at most. Use /drop first.`);
  const wait = named(sheet.waits, power.name);
  if (wait)
    throw new Refusal(
      `${power.name} allows one try an hour. Let ${Math.ceil(wait.dueIn / MINUTE)} min pass first, with /recover or /time.`,
    );
  if (power.visual && sight === 'none')
    throw new Refusal(`${power.name} has visual range, so it needs a line of sight. Get a view of the target first.`);
  if (!power.visual && sight && sight !== 'none')
    throw new Refusal(`${power.name} does not have visual range. Leave out sight:.`);
}

export function sightTrial(sheet: Sheet, { sight }: Attempt): Trial | undefined {
  return sight && sight !== 'none' ? willTrial(sheet, 'sight', sight) : undefined;
}

export function activationTrial(sheet: Sheet, { power, target, steps }: Attempt): Trial {
  const distractions = sheet.running.filter((other) => other.name !== power.name && traitsOf(other).distracting);
  const own = modifiers({
    'broad skill': power.rank ? 0 : 1,
    [power.name]: traitsOf(power).steps,
    focus: sheet.profession === 'mindwalker' && sheet.focus === power.discipline ? -1 : 0,
    fatigue: sheet.fatigue,
    'running powers': distractions.length,
    situation: steps,
  });
  return {
    kind: 'activation',
    skill: power.name,
    score: scoreOf(sheet, power),
    steps: [...own, ...(target ? stepsFrom(target, power, sheet.time) : [])],
  };
}

/** An attempt takes no time. `strength` is 0 unless it succeeded. */
export function activate(before: Sheet, attempt: Attempt, dice: Dice): Result & { strength: number } {
  requireAllowed(before, attempt);
  const { power, target, covert, phase = 'ordinary' } = attempt;
  let strength = 0;
  const result = resolve(before, dice, (run) => {
    const { sheet } = run;
    const sight = sightTrial(sheet, attempt);
    if (sight && strengthOf(check(run, sight).degree) === 0) return;

    const { degree } = check(run, activationTrial(sheet, attempt));
    strength = strengthOf(degree);
    const cost = costOf(power, degree);
    const overdraft = Math.max(0, cost - sheet.pp);
    run.events.push({ type: 'cost', cost, overdraft });
    sheet.pp -= cost - overdraft;
    sheet.abstained = 0;
    sheet.rested = 0;
    if (traitsOf(power).oneTryAnHour) sheet.waits = [...sheet.waits, { name: power.name, dueIn: HOUR }];
    if (strength > 0 && keepsRunning(power))
      startPower(run, { name: power.name, listed: power.listed, degree, target: target?.id, covert }, phase);
    addFatigue(run, overdraft);
  });
  return { ...result, strength };
}
