// Rolls a power's check, pays its cost and starts it. affect.ts applies the power to its targets.

import { benefitTerms, takingAtMost } from '#rules/alternity/benefits';
import { ON } from '#rules/alternity/bonuses';
import { addFatigue } from '#rules/alternity/character/durability';
import { type CheckSpec, check, skillCheckSpec, withSteps } from '#rules/alternity/check';
import { DISCIPLINES, type Power, publishedAs, usualUse } from '#rules/alternity/disciplines';
import type { Edition } from '#rules/alternity/edition';
import { TAUNTED, useUp } from '#rules/alternity/effects';
import type { Check } from '#rules/alternity/events';
import { bandOf } from '#rules/alternity/gear';
import { disciplinesOf } from '#rules/alternity/held-skills';
import { beginRun, type Result, type RuleContext, type Run } from '#rules/alternity/run';
import { requireConscious, type Sheet, WILL_SKILLS } from '#rules/alternity/sheet';
import { type Degree, strengthOf } from '#rules/alternity/steps';
import { DAY, HOUR, MINUTE, type Phase } from '#rules/alternity/time';
import type { Use } from '#rules/alternity/use';
import { modifiers, sum, type Term } from '#rules/working';
import { named, POWER_LIMIT, Refusal, without } from '#text';
import { startPower, staysActive } from './duration.ts';
import { aimAt, hardest, stepsFrom, type Target } from './target.ts';

export const SIGHTS = ['perception', 'intuition', 'none'] as const;

export interface Attempt {
  power: Power;
  /** Which of the power's modes to use. The default is the first that the power lists. */
  use?: Use;
  targets?: Target[];
  /** The power also targets its user, who is not listed in `targets`. */
  onSelf?: boolean;
  range?: number;
  steps?: number;
  phase?: Phase;
  sight?: (typeof SIGHTS)[number];
  covert?: boolean;
}

export type FullAttempt = Attempt & Required<Pick<Attempt, 'use' | 'targets'>>;

const COSTS = { specialty: 1, broad: 2, critical: 3 };
/** The upper limit of each range band, in metres. The bands modify the check by −1 step, 0, +1, +2 and so on. */
const FAR_RANGES = [10, 100, 1000, 10_000, 100_000, 1_000_000, 10_000_000];
const WAIT_NAMES: Record<number, string> = { [DAY]: 'a day', [HOUR]: 'an hour' };

export function costOf(power: Power, degree: Degree, use: Use = usualUse(power), targets = 0): number {
  const { cost = power.cost ?? COSTS.specialty, costFactor = 1, extraCost = 0, costPerTarget = 0 } = use;
  if (use.parries && degree === 'amazing') return 0;
  if (degree === 'critical-failure') return Math.max(cost + extraCost, COSTS.critical * costFactor);
  return Math.max(cost, power.rank ? 0 : COSTS.broad * costFactor) + extraCost + costPerTarget * targets;
}

/** What the character's benefits take off the `cost` of a success with this power. */
function savingsOn(sheet: Sheet, edition: Edition, power: Power, cost: number): Term[] {
  return takingAtMost(cost, benefitTerms(sheet, edition, 'costOfSuccess', [publishedAs(power)?.name ?? '']));
}

/** The energy points that an Ordinary success costs this character. */
export function usualCost(sheet: Sheet, edition: Edition, power: Power, use?: Use): number {
  const cost = costOf(power, 'ordinary', use);
  return cost + sum(savingsOn(sheet, edition, power, cost));
}

export function scoreOf(sheet: Sheet, { discipline, rank = 0 }: Power): number {
  return sheet[DISCIPLINES[discipline].ability] + rank;
}

function requireReach({ power, use, targets, onSelf, sight }: FullAttempt): void {
  const { targets: most = 1, visual = power.visual } = use;
  if (most === 0 && targets.length > 0)
    throw new Refusal(`At this rank ${power.name} works only on its user. Leave out target:.`);
  const affected = onSelf && use.orSelf ? targets.length + 1 : targets.length;
  const allowed = most > 1 ? `${most} targets at most` : 'one target';
  if (affected > Math.max(1, most))
    throw new Refusal(`At this rank ${power.name} takes ${allowed}. Name fewer in target:.`);
  if (visual && sight === 'none')
    throw new Refusal(`${power.name} has visual range, so it needs a line of sight. Get a view of the target first.`);
  if (!visual && sight && sight !== 'none')
    throw new Refusal(`${power.name} does not have visual range. Leave out sight:.`);
}

export function requireAllowed(sheet: Sheet, { power, use }: FullAttempt, edition: Edition): void {
  const howToGet = 'with /power alternity, or buy it with /learn';
  requireConscious(sheet);
  if (!disciplinesOf(sheet, edition).includes(power.discipline))
    throw new Refusal(`A psionic skill needs its broad skill, here ${power.discipline}. Add it ${howToGet}.`);
  if ((use.trained ?? power.trained) && !power.rank)
    throw new Refusal(`${power.name} is trained only, so it needs a rank. Add one ${howToGet}.`);
  if (sheet.pp === 0)
    throw new Refusal('With no energy points left, no psionic skill can be tried. Use /recover first.');
  if (staysActive(power, use) && without(sheet.active, power.name).length >= POWER_LIMIT)
    throw new Refusal(`${POWER_LIMIT} powers can run at once, at most. Use /drop first.`);
  if (named(sheet.active, power.name)?.gives?.pool)
    throw new Refusal(`${power.name} still has points, and cannot be raised again until they are gone. /drop ends it.`);
  const wait = named(sheet.waits, power.name);
  if (wait) {
    const { wait: rounds = 0 } = use;
    const pace = WAIT_NAMES[rounds] ?? `in ${rounds / MINUTE} minutes`;
    throw new Refusal(
      `${power.name} allows one try ${pace}. Let ${Math.ceil(wait.dueIn / MINUTE)} min pass first, with /recover or /time.`,
    );
  }
}

function rangeSteps({ power, use, range: given }: FullAttempt, target?: Target): number {
  const range = given ?? (use.range || use.farReaching ? target?.distance : undefined);
  if (range === undefined) return 0;
  if (use.range) return bandOf(power.name, use.range, range);
  if (!use.farReaching)
    throw new Refusal(`${power.name} has no ranges. Leave out range:, and give any steps with steps:.`);
  return bandOf(power.name, FAR_RANGES, range) - 1;
}

function activationCheckSpec(sheet: Sheet, attempt: FullAttempt, edition: Edition): CheckSpec {
  const { power, use, targets, steps } = attempt;
  const further = Math.max(0, targets.length - 1) * (use.stepsPerTarget ?? 0);
  const own = modifiers({
    'broad skill': power.rank ? 0 : 1,
    [use.name ?? power.name]: use.steps,
    'further targets': further,
    rank: -Math.min(use.ignores ?? 0, further + Math.max(0, use.steps ?? 0)),
    focus: sheet.profession === 'mindwalker' && sheet.focus === power.discipline ? -1 : 0,
    situation: steps,
  });
  const byTarget = (use.ally ? targets.slice(0, 1) : targets).map((target) => [
    ...modifiers({ range: rangeSteps(attempt, target) }),
    ...stepsFrom(target, use, sheet.time, edition),
  ]);
  return {
    kind: 'activation',
    skill: power.name,
    use: use.name,
    score: scoreOf(sheet, power),
    steps: [...own, ...(byTarget.length > 0 ? hardest(byTarget) : modifiers({ range: rangeSteps(attempt) }))],
    counts: [power.name, DISCIPLINES[power.discipline].ability, ON.actions, ...(use.damage ? [ON.attacks] : [])],
  };
}

/** Pays energy points. Returns the shortfall, which the caller must mark as fatigue. */
export function pay({ sheet, events }: Run, usual: number, benefits: Term[] = []): number {
  const cost = usual + sum(benefits);
  const overdraft = Math.max(0, cost - sheet.pp);
  events.push({ type: 'cost', cost, overdraft, ...(benefits.length > 0 && { benefits }) });
  sheet.pp -= cost - overdraft;
  sheet.ppCut = undefined;
  return overdraft;
}

export function includesSelf({ use, targets, onSelf }: FullAttempt): boolean {
  return use.orSelf === true && (targets.length === 0 || onSelf === true);
}

/** The result has no `check` if the character fails to get a line of sight. */
export function activate(before: Sheet, given: Attempt, context: RuleContext): Result & { check?: Check } {
  const attempt = { ...given, use: given.use ?? usualUse(given.power), targets: given.targets ?? [] };
  const { power, use, targets, sight, covert, phase = 'ordinary' } = attempt;
  const { edition } = context;
  requireAllowed(before, attempt, edition);
  requireReach(attempt);
  const trial = activationCheckSpec(before, attempt, edition);
  const run = beginRun(before, context);
  const { sheet, events } = run;
  if (sight && sight !== 'none') {
    const { degree } = check(run, skillCheckSpec(run, 'sight', WILL_SKILLS[sight]));
    if (strengthOf(degree) === 0) return { sheet, events };
  }

  const made = check(run, withSteps(trial, useUp(run, TAUNTED)));
  const { degree } = made;
  const cost = costOf(power, degree, use, targets.length);
  const overdraft = pay(run, cost, strengthOf(degree) > 0 ? savingsOn(sheet, edition, power, cost) : []);
  sheet.abstained = 0;
  sheet.rested = 0;
  if (use.wait) sheet.waits = [...sheet.waits, { name: power.name, dueIn: use.wait }];
  if (strengthOf(degree) > 0 && staysActive(power, use)) {
    const active = { name: power.name, listed: power.listed, degree, ...aimAt(targets.map(({ id }) => id)), covert };
    startPower(run, active, use, { ...(includesSelf(attempt) && use.target), ...use.user }, phase);
  }
  addFatigue(run, overdraft);
  return { sheet, events, check: made };
}
