import { inRound, partOf } from '#rules/dice';
import { conditionTerms } from '#rules/effects';
import { modifiers, sum, type Term } from '#rules/working';
import { capital, named, Refusal } from '#text';
import { benefitTerms, takingAtMost } from './benefits.ts';
import { bonusSourcesOn, modifiersOn, ON } from './bonuses.ts';
import type { Edition } from './edition.ts';
import { type Check, type CheckKind, TYPED } from './events.ts';
import { heldSkill, heldSkills, skillScore } from './held-skills.ts';
import { lift } from './pools.ts';
import type { Run } from './run.ts';
import { dazedSteps, requireConscious, type Sheet } from './sheet.ts';
import { type Ability, abilityNamed, type Standard, sameSkill, standardOf } from './skills.ts';
import { type Degree, degreeOf, situationAt } from './steps.ts';
import { roundAt } from './time.ts';

export interface CheckSpec extends Pick<Check, 'kind' | 'skill' | 'score' | 'steps' | 'target' | 'use' | 'resisted'> {
  /** The face of a control die that this check shares with an earlier one. */
  control?: number;
  /** The check's labels, such as its skill, its ability and `attacks`. A modifier applies if it names one. */
  counts?: string[];
  /** The sheet has neither the skill nor its broad skill. */
  untrained?: boolean;
}

type Checker = Pick<Run, 'sheet' | 'edition'>;

/** A character who lacks one of these skills rolls against the full ability score, instead of half of it. */
const INNATE = ['Stamina', 'Resolve', 'Awareness'];

function countsAs({ name, broad, ability }: Standard): string[] {
  return [name, broad ?? [], ability ?? [], ability === 'personality' ? ON.social : []].flat();
}

/** The score and base steps for a check. If the book gives the skill no ability, `otherwise` supplies one. */
export function skillCheckSpec(who: Checker, kind: CheckKind, name: string, otherwise?: Ability): CheckSpec {
  const { sheet, edition } = who;
  const held = heldSkills(sheet, edition);
  const own = held.find((skill) => sameSkill(skill.name, name));
  const feat = abilityNamed(name);
  const standard = feat ? { name, ability: feat } : standardOf(own?.name ?? name);
  const { broad, ability = otherwise } = standard;
  const counts = countsAs({ ...standard, ability });
  const trial = (skill: string, score: number, steps: Term[]): CheckSpec => ({ kind, skill, score, steps, counts });

  if (own) return trial(own.name, skillScore(sheet, own), modifiers({ 'broad skill': own.broad ? 1 : 0 }));
  const helper = named(bonusSourcesOn(sheet), name);
  if (helper?.gives?.score) return trial(helper.name, helper.gives.score, []);
  const broadSkill = held.find((skill) => broad && sameSkill(skill.name, broad));
  if (broadSkill) return trial(standard.name, skillScore(sheet, broadSkill), modifiers({ 'broad skill': 1 }));
  if (!ability) throw new Refusal(`${name} is not on the sheet. Add it with /skill, or give score:.`);
  return feat || INNATE.includes(broad ?? '')
    ? trial(`${capital(ability)} feat`, sheet[ability], modifiers({ feat: 1 }))
    : { ...trial(standard.name, Math.floor(sheet[ability] / 2), modifiers({ untrained: 1 })), untrained: true };
}

/** A trained-only skill must be on the sheet or come from a power. Medical skills are exempt. */
export function mayTry(sheet: Sheet, name: string, edition: Edition): boolean {
  const { ability, trained } = standardOf(name);
  if (heldSkill(sheet, name, edition) || abilityNamed(name) || named(bonusSourcesOn(sheet), name)?.gives?.score)
    return true;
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

/** Some benefits only cancel penalties, so they are worked out last. */
function withBenefits({ sheet, edition }: Run, given: readonly Term[], counts: readonly string[] = []): Term[] {
  const steps = [...given, ...benefitTerms(sheet, edition, 'steps', counts)];
  const cancelled = takingAtMost(sum(steps), benefitTerms(sheet, edition, 'penalties', counts));
  // How much is cancelled would give away a secret power's steps.
  return [...steps, ...cancelled.map((term) => ({ ...term, unseen: steps.some(({ unseen }) => unseen) }))];
}

export function check(run: Run, trial: CheckSpec, purpose: string = trial.kind): Check {
  const { sheet, dice, events } = run;
  const { counts, untrained: _, control: shared, ...told } = trial;
  const steps = withBenefits(run, [...trial.steps, ...burdens(run, trial)], counts);
  const step = sum(steps);
  const { sign, count, sides } = situationAt(step);
  const optional = !TYPED.some((kind) => kind === trial.kind);
  const hidden = steps.some(({ unseen }) => unseen);
  const control = shared ?? dice.roll(20, purpose, { optional, hidden });
  const situation = Array.from({ length: count }, () =>
    dice.roll(sides, partOf(purpose, 'situation'), { optional, hidden, subtracted: sign < 0 }),
  );
  const total = situation.reduce((subtotal, face) => subtotal + sign * face, control);
  const degree = degreeOf(trial.score, step, control, total);
  const roll = { round: roundAt(sheet.time), purpose, step, control, situation, total, degree };
  const listed = steps.filter(({ value, unseen }) => value || !unseen).map(({ label, value }) => ({ label, value }));
  const ownSteps = steps.filter((term) => !term.ofOpponent && !term.unseen);
  const event: Check = { type: 'check', ...roll, ...told, steps: listed, ownSteps };
  if (hidden) event.hasUnseenSteps = true;
  if (shared) event.sharesDie = true;

  events.push(event);
  lift(run, event);
  return event;
}

export function forcedCheck(run: Run, kind: CheckKind, skill: string, occasion?: string, steps: Term[] = []): Degree {
  const purpose = inRound(occasion ?? kind, roundAt(run.sheet.time));
  return check(run, withSteps(skillCheckSpec(run, kind, skill), steps), purpose).degree;
}

export function plainCheck(run: Run, trial: CheckSpec, steps: readonly Term[]): Check {
  requireConscious(run.sheet);
  return check(run, withSteps(trial, steps, ON.actions), 'check');
}
