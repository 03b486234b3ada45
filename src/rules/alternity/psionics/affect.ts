import { amountOf, entryOf, rollAmount, type Track } from '#rules/alternity/amounts';
import { ON } from '#rules/alternity/bonuses';
import { addFatigue, restore, suffer } from '#rules/alternity/character/durability';
import { needsHealing } from '#rules/alternity/character/healing';
import { takeHit } from '#rules/alternity/character/hit';
import { forcedCheck } from '#rules/alternity/check';
import { type Power, usesOf } from '#rules/alternity/disciplines';
import { putEffect } from '#rules/alternity/effects';
import type { Marks } from '#rules/alternity/events';
import { absorb } from '#rules/alternity/pools';
import { endPowers, openScene, type Run } from '#rules/alternity/run';
import { type AlternityScene, contextOf, runOn } from '#rules/alternity/scene';
import type { Sheet } from '#rules/alternity/sheet';
import { type Degree, strengthOf } from '#rules/alternity/steps';
import { PHASES, type Phase } from '#rules/alternity/time';
import { type BonusSpec, byDegree, type Condition, type Mishap, type Use } from '#rules/alternity/use';
import { lapse } from '#rules/effects';
import { isNpc } from '#rules/state';
import { Refusal } from '#text';
import { type Attempt, activate, type FullAttempt, includesSelf, pay, requireAllowed } from './activate.ts';
import { lastResortOn, lower, type Offer, offerWorst, parries } from './defence.ts';
import { rollBonuses, staysActive } from './duration.ts';
import { throwOff } from './resist.ts';
import { shieldsAgainst, type Target } from './target.ts';

type Impact = { scene: AlternityScene; power: Power; use: Use; userId: number; strength: number };

/** A running power's bonuses end with the power. An instant power's bonuses last for `use.lasts`. */
function leaveBonuses(run: Run, impact: Impact, id: number, spec: BonusSpec, against?: number): void {
  const { scene, power, use, userId, strength } = impact;
  const gives = rollBonuses(run, spec, strength);
  for (const modifier of gives.modifiers ?? []) {
    const { on, value } = modifier;
    if (on === ON.attitude) modifier.value -= Math.sign(value) * absorb(run, 'attitude', Math.abs(value));
  }
  gives.modifiers &&= gives.modifiers.filter(({ value }) => value !== 0);
  if (Object.values(gives).flat().length === 0) return;
  const ownDuration = use.lasts === 'scene' ? { scene: true } : { dueIn: use.lasts };
  const end = strength > 0 && staysActive(power, use) ? { from: userId } : ownDuration;
  const unseen = (id !== userId && (scene.secret || isNpc(scene.actor))) || undefined;
  const covert = (id === userId && scene.secret) || undefined;
  const bonuses = spec.againstTarget ? { ...gives, against } : gives;
  putEffect(run, { name: power.name, ...end, unseen, covert, gives: bonuses });
}

function impose(run: Run, condition: Condition, strength: number, phase: Phase, isSecret: boolean): void {
  const { name, from = 1, scene, phases, feat } = condition;
  if (strength < from) return;
  if (feat && !run.sheet.unconscious && strengthOf(forcedCheck(run, 'feat', feat)) > 0) return;
  const span = phases && rollAmount(run.dice, entryOf(phases, strength), 'phases').points;
  // The clock counts whole rounds, so the phases are rounded up to the end of a round.
  const dueIn = span ? Math.ceil((PHASES.indexOf(phase) + 1 + span) / PHASES.length) : undefined;
  // After a secret roll, hide a condition whose name or length would reveal the degree.
  const unseen = (isSecret && (typeof name !== 'string' || phases !== undefined)) || undefined;
  putEffect(run, { name: byDegree(name, strength), scene, dueIn, unseen });
}

function spendVigour({ stun, fatigue }: Sheet, points: number, fatigueFirst = 0): Marks {
  const first = Math.min(fatigue, fatigueFirst, Math.floor(points / 2));
  const stuns = Math.min(stun, points - 2 * first);
  return { stun: stuns, fatigue: Math.floor((points - stuns) / 2) };
}

function heal({ scene, use, userId, strength }: Impact, patientId: number): void {
  if (!use.restore && !use.vigour) return;
  const restored = runOn(scene, patientId, (run) => {
    if (use.vigour) return restore(run, spendVigour(run.sheet, byDegree(use.vigour, strength), use.fatigueFirst));
    const formula = entryOf(use.restore ?? '', strength);
    return restore(run, { [amountOf(formula).track ?? 'wounds']: rollAmount(run.dice, formula, 'healing').points });
  });
  const points = Object.values(restored).reduce((total, one) => total + one, 0);
  if (points === 0) return;
  runOn(scene, userId, (run) => {
    if (use.transfer === 'from user') openScene(run.sheet, suffer(run, restored));
    addFatigue(run, (use.costPerPoint ? pay(run, use.costPerPoint * points) : 0) + (use.fatigue ?? 0));
  });
  if (patientId !== userId) runOn(scene, patientId, (run) => addFatigue(run, use.fatigue ?? 0));
}

function affectTarget(impact: Impact, id: number, { phase = 'ordinary' }: Attempt): void {
  const { scene, use, userId, strength } = impact;
  const { time } = scene.character(userId).sheet;
  runOn(scene, id, (run) => {
    const shields = shieldsAgainst(run.sheet, use, time);
    endPowers(run, (power) => shields.includes(power), 'pierced');
    lapse(run, (effect) => shields.includes(effect));
    if (use.damage)
      takeHit(run, { formula: entryOf(use.damage, strength), type: use.type, amazing: strength === 3, tiring: true });
    if (use.target) leaveBonuses(run, impact, id, use.target);
    if (use.condition) impose(run, use.condition, strength, phase, scene.secret);
  });
  if (use.transfer !== 'to user') heal(impact, id);
}

/** `id` receives the bonuses and healing. It is the user's id, unless the user chose an ally to benefit. */
function affectUser(impact: Impact, id: number, self: boolean, targetId: number | undefined): void {
  const { scene, power, use } = impact;
  const spec = { ...(self && use.target), ...use.user };
  // Skip a power that stays active, because `startPower` has already given its bonuses.
  if (!staysActive(power, use) && (self || use.user))
    runOn(scene, id, (run) => leaveBonuses(run, impact, id, spec, targetId));
  if (self || use.transfer === 'to user') heal(impact, id);
}

function misfire(impact: Impact, { damage, user, target }: Mishap, targets: readonly Target[]): void {
  const { scene, userId } = impact;
  const { track = 'wounds', plus } = amountOf(damage ?? '0');
  if (damage) runOn(scene, userId, (run) => openScene(run.sheet, suffer(run, { [track]: plus })));
  if (user) runOn(scene, userId, (run) => leaveBonuses(run, impact, userId, user));
  if (target) for (const { id } of targets) runOn(scene, id, (run) => leaveBonuses(run, impact, id, target));
}

/** Refuses the attempt if the power does nothing but heal and no patient needs healing. */
function requirePatient(scene: AlternityScene, attempt: FullAttempt): void {
  const { power, use, targets } = attempt;
  if (!(use.restore || use.vigour) || use.damage || use.target || use.user) return;
  const healed = use.restore?.split('/').map((entry) => amountOf(entry).track ?? 'wounds');
  const tracks: Track[] = healed ?? ['stun', 'fatigue'];
  const patients = [...targets.map(({ id }) => scene.character(id)), ...(includesSelf(attempt) ? [scene.actor] : [])];
  if (patients.length === 0 || patients.some((patient) => needsHealing(patient, scene.actor, tracks))) return;
  const others = usesOf(power).length > 1 ? ', or pick another use:' : '';
  throw new Refusal(
    `${power.name} would find nothing to heal on ${patients.map(({ name }) => name).join(' or ')}, so nothing was spent. Name someone hurt in target:${others}.`,
  );
}

/** Rolls the attempt and applies the result to the user and the targets. Returns whether it succeeded. */
export function usePower(scene: AlternityScene, attempt: FullAttempt): boolean {
  const { power, use, targets } = attempt;
  const { actor: who } = scene;
  const context = contextOf(scene, who);
  requireAllowed(who.sheet, attempt, context.edition);
  requirePatient(scene, attempt);
  const { check, ...result } = activate(who.sheet, attempt, context);
  scene.apply(who, result);
  if (!check) return false;
  const impact = { scene, power, use, userId: who.id, strength: strengthOf(check.degree) };
  if (check.degree === 'critical-failure' && use.mishap) misfire(impact, use.mishap, targets);
  if (impact.strength === 0) return false;

  const victims = use.ally ? targets.slice(0, 1) : targets;
  const ally = use.ally ? targets[1] : undefined;
  const open: Offer[] = [];
  const degreeAgainst = (id: number): Degree => {
    if (parries(scene, id, use)) return 'failure';
    return use.damage ? lastResortOn(scene, id, check, 0, open) : check.degree;
  };
  const strengths: number[] = [];
  for (const { id } of victims) {
    const degree = degreeAgainst(id);
    if (degree !== check.degree) lower(check, degree, victims.length === 1);
    if (strengthOf(degree) > 0) affectTarget({ ...impact, strength: strengthOf(degree) }, id, attempt);
    else runOn(scene, who.id, (run) => throwOff(run, power.name, id));
    strengths.push(strengthOf(degree));
  }
  offerWorst(scene, open);
  const strength = victims.length > 0 ? Math.max(...strengths) : impact.strength;
  if (strength > 0) affectUser({ ...impact, strength }, ally?.id ?? who.id, includesSelf(attempt), victims[0]?.id);
  return strength > 0;
}
