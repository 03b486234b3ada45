import { inRound, partOf } from '#rules/dice';
import { conditionTerms } from '#rules/effects';
import { isTaken } from '#rules/reactions';
import { modifiers, sum, type Term } from '#rules/working';
import { named } from '#text/names';
import { Refusal } from '#text/refusal';
import { bonusSourcesOn, modifiersOn, ON, type Resort } from './bonuses.ts';
import type { Check, CheckKind } from './events.ts';
import { heldSkill, heldSkills, skillScore } from './held-skills.ts';
import { spendLastResort } from './pools.ts';
import type { Run } from './run.ts';
import { dazedSteps, requireConscious, type Sheet } from './sheet.ts';
import { type Ability, abilityName, abilityNamed, type Standard, sameSkill, standardOf } from './skills.ts';
import { type Degree, degreeOf, oneBetter, situationAt } from './steps.ts';
import { roundAt } from './time.ts';

export interface CheckSpec extends Pick<Check, 'kind' | 'skill' | 'score' | 'steps' | 'target' | 'use'> {
  /** The check's labels, such as its skill, its ability and `attacks`. A modifier applies if it names one. */
  counts?: string[];
  /** The sheet has neither the skill nor its broad skill. */
  untrained?: boolean;
}

/** A character who lacks one of these skills rolls against the full ability score, instead of half of it. */
const INNATE = ['Stamina', 'Resolve', 'Awareness'];
/** A user who rolls physical dice must type them in for these checks. The bot can roll the other kinds. */
const TYPED: readonly CheckKind[] = [
  'activation',
  'sight',
  'resist',
  'recovery',
  'collapse',
  'fatigue',
  'plain',
  'attack',
];

function countsAs({ name, broad, ability }: Standard): string[] {
  return [name, broad ?? [], ability ?? [], ability === 'personality' ? ON.social : []].flat();
}

/** The score and base steps for a check. If the book gives the skill no ability, `otherwise` supplies one. */
export function skillCheckSpec(sheet: Sheet, kind: CheckKind, name: string, otherwise?: Ability): CheckSpec {
  const feat = abilityNamed(name);
  const standard = feat ? { name, ability: feat } : standardOf(name);
  const { broad, ability = otherwise } = standard;
  const trial = (skill: string, score: number, steps: Record<string, number> = {}): CheckSpec => ({
    kind,
    skill,
    score,
    steps: modifiers(steps),
    counts: countsAs({ ...standard, ability }),
  });

  const held = heldSkills(sheet);
  const own = held.find((skill) => sameSkill(skill.name, name));
  if (own) return trial(own.name, skillScore(sheet, own), { 'broad skill': own.broad ? 1 : 0 });
  const helper = named(bonusSourcesOn(sheet), name);
  if (helper?.gives?.score) return trial(helper.name, helper.gives.score);
  const broadSkill = held.find((skill) => broad && sameSkill(skill.name, broad));
  if (broadSkill) return trial(standard.name, skillScore(sheet, broadSkill), { 'broad skill': 1 });
  if (!ability) throw new Refusal(`${name} is not on the sheet. Add it with /skill, or give score:.`);
  return feat || INNATE.includes(broad ?? '')
    ? trial(`${abilityName(ability)} feat`, sheet[ability], { feat: 1 })
    : { ...trial(standard.name, Math.floor(sheet[ability] / 2), { untrained: 1 }), untrained: true };
}

/** A trained-only skill must be on the sheet or come from a power. Medical skills are exempt. */
export function mayTry(sheet: Sheet, name: string): boolean {
  const { ability, trained } = standardOf(name);
  if (heldSkill(sheet, name) || abilityNamed(name) || named(bonusSourcesOn(sheet), name)?.gives?.score) return true;
  const isMedicine = ['first aid', 'treatment', 'surgery'].some((skill) => sameSkill(skill, name));
  return ability !== undefined && (!trained || isMedicine);
}

export function withSteps(trial: CheckSpec, steps: readonly Term[], ...counts: string[]): CheckSpec {
  return { ...trial, steps: [...trial.steps, ...steps], counts: [...(trial.counts ?? []), ...counts] };
}

/** Modifiers from damage, conditions and powers. A power's modifiers do not apply to its own activation. */
function burdens({ sheet, undazed }: Run, { kind, skill, counts = [], target }: CheckSpec): Term[] {
  const isVoluntary = counts.includes(ON.actions) || kind === 'resist' || kind === 'sight';
  const dazedNow = dazedSteps(kind === 'collapse' ? { ...sheet, fatigue: 0 } : sheet, undazed);
  const dazed = isVoluntary ? (sheet.asPhaseBegan ?? dazedNow) : dazedNow;
  const sources = bonusSourcesOn(sheet).filter(({ name }) => kind !== 'activation' || name !== skill);
  return [...dazed, ...conditionTerms(sheet.effects), ...modifiersOn(sources, [ON.checks, ...counts], target)];
}

export function stepsOnEveryCheck(sheet: Sheet): Term[] {
  return [...dazedSteps(sheet), ...conditionTerms(sheet.effects), ...modifiersOn(bonusSourcesOn(sheet), [ON.checks])];
}

export function resortFor({ kind }: Pick<Check, 'kind'>): Resort {
  return kind === 'attack' ? 'attack' : 'any';
}

export function check(run: Run, trial: CheckSpec, purpose: string = trial.kind): Check {
  const { sheet, dice, events } = run;
  const { counts: _, untrained: __, ...told } = trial;
  const steps = [...trial.steps, ...burdens(run, trial)];
  const step = sum(steps);
  const { sign, count, sides } = situationAt(step);
  const optional = !TYPED.includes(trial.kind);
  const hidden = steps.some(({ unseen }) => unseen);
  const control = dice.roll(20, purpose, { optional, hidden });
  const situation = Array.from({ length: count }, () =>
    dice.roll(sides, partOf(purpose, 'situation'), { optional, hidden, subtracted: sign < 0 }),
  );
  const total = situation.reduce((subtotal, face) => subtotal + sign * face, control);
  const degree = degreeOf(trial.score, step, control, total);
  const event: Check = {
    type: 'check',
    round: roundAt(sheet.time),
    purpose,
    step,
    control,
    situation,
    total,
    degree,
    ...told,
    steps: steps.filter(({ value, unseen }) => value !== 0 || !unseen).map(({ label, value }) => ({ label, value })),
    ownSteps: steps.filter((term) => !term.ofOpponent && !term.unseen),
  };
  if (hidden) event.hasUnseenSteps = true;

  events.push(event);
  if (isTaken(run.reactions, { kind: 'last-resort', on: purpose })) {
    spendLastResort(run, resortFor(event));
    event.liftedFrom = degree;
    event.degree = oneBetter(degree);
  }
  return event;
}

export function forcedCheck(run: Run, kind: CheckKind, skill: string, occasion: string = kind): Degree {
  return check(run, skillCheckSpec(run.sheet, kind, skill), inRound(occasion, roundAt(run.sheet.time))).degree;
}

export function plainCheckSpec(score: number): CheckSpec {
  return { kind: 'plain', skill: 'Check', score, steps: [] };
}

export function plainCheck(run: Run, trial: CheckSpec, steps: number | undefined): Check {
  requireConscious(run.sheet);
  return check(run, withSteps(trial, modifiers({ situation: steps }), ON.actions), 'check');
}
