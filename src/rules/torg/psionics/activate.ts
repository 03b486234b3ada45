import { aimedAt } from '#rules/state';
import { concentrating, discountFor, keepsConcentrating } from '#rules/torg/character/concentration';
import { manipulationWith, personalDifficulty } from '#rules/torg/character/skills';
import { blanksOf, MissingNumbers } from '#rules/torg/power';
import { type CheckSpec, check } from '#rules/torg/roll';
import { type Result, type RuleContext, type Run, runOnCopy } from '#rules/torg/scene';
import type { Settings } from '#rules/torg/settings';
import { type Active, isUnconscious, powerOf, requireConscious, type Sheet } from '#rules/torg/sheet';
import { MINUTE, ROUND_SECONDS, valueOfMeasure } from '#rules/torg/time';
import { begin, modifiers, sum, type Term } from '#rules/working';
import { named, Refusal } from '#text';
import { type Declared, type Order, type Ranks, rankActions } from './multi-action.ts';
import { ACTION_ROUND, beginRound, finishRound, requireUndeclared } from './round.ts';
import { isStrainDue, loadOf } from './strain.ts';
import { passTime, putInUse, setEffect } from './upkeep.ts';

export interface Attempt {
  power: string;
  effect?: number;
  hold?: boolean;
  /** The number of rounds spent concentrating, including the activation round. */
  concentrate?: number;
  distraction?: number;
  /** The DN for using the power. It is absent if the attempt has no target and no stated DN. */
  use?: Term;
  /** One DN for each target after the first. Each extra target costs an action. */
  further?: Term[];
  cover?: (number | undefined)[];
  aim?: Pick<Active, 'target' | 'others' | 'covert'>;
  modifier?: number;
  actions?: number;
  resist?: Order;
}

export function declaredIn({ power, actions = 0, further = [], resist }: Attempt): Declared {
  return { lead: power, actions: actions + further.length, later: actions, resist };
}

/** Returns a copy of the sheet with the power's effect value set. Refuses an illegal attempt. */
export function prepare(original: Sheet, attempt: Attempt): Sheet {
  requireConscious(original);
  requireUndeclared(original);
  const { sheet } = begin(original);
  setEffect(sheet, attempt.power, attempt.effect);
  const power = powerOf(sheet, attempt.power);
  manipulationWith(sheet, power);
  const blanks = blanksOf(power).filter((blank) => blank === 'difficulty' || !attempt.hold);
  if (power.damage && power.effect === undefined && !attempt.hold && !blanks.includes('effect')) blanks.push('effect');
  if (blanks.length > 0) throw new MissingNumbers(power, blanks);
  const advice = 'Leave out resist: to resist passively with Mind.';
  if (attempt.resist && sheet.resistance === undefined)
    throw new Refusal(`Active resistance needs the psionic resistance skill. ${advice}`);
  if (attempt.distraction !== undefined && !attempt.concentrate)
    throw new Refusal('A distraction only threatens concentration. Add concentrate:, or leave out distraction:.');
  if (attempt.hold && attempt.use) throw new Refusal('A held power is not used yet. Leave out hold: or use-dn:.');
  if (!named(sheet.active, power.name)) return sheet;
  const already = `${power.name} is already active`;
  if (attempt.hold) throw new Refusal(`${already}. /maintain action:hold holds it.`);
  if (attempt.concentrate)
    throw new Refusal(`${already}, and concentration only eases activation. Leave out concentrate:.`);
  return sheet;
}

function activationCheckSpec(sheet: Sheet, attempt: Attempt, ranks: Ranks, settings: Settings): CheckSpec {
  const power = powerOf(sheet, attempt.power);
  const personal = personalDifficulty(sheet, power);
  const changes = modifiers({
    concentration: -discountFor(attempt.concentrate ?? 1, sum(personal), settings),
    'multi-action': ranks.onDifficulty(power.name),
    modifier: attempt.modifier,
  });
  const skill = manipulationWith(sheet, power);
  return { kind: 'activation', attribute: 'perception', power: power.name, skill, against: [...personal, ...changes] };
}

function makeActive(sheet: Sheet, { power, hold, aim }: Attempt): void {
  if (!named(sheet.active, power)) sheet.active.push({ name: power, state: 'held', dueIn: MINUTE });
  if (!hold) putInUse(sheet, power);
  Object.assign(named(sheet.active, power) ?? {}, aim);
}

/** Plays the activation round. One roll serves for the activation, the use, the keep-ready checks and strain. */
export function playAction(run: Run, attempt: Attempt): void {
  const { sheet } = run;
  const { power } = attempt;
  const round = beginRound(run, ACTION_ROUND, declaredIn(attempt));
  const { state } = named(sheet.active, power) ?? {};
  const wasActive = state !== undefined;
  if (wasActive || check(run, activationCheckSpec(sheet, attempt, round.ranks, run.settings), round.roll()).success) {
    makeActive(sheet, attempt);
    const useDifficulties = attempt.use ? [attempt.use, ...(attempt.further ?? [])] : [];
    for (const [index, against] of useDifficulties.entries()) {
      const changes = modifiers({
        cover: attempt.cover?.[index],
        'multi-action': index === 0 ? round.ranks.onDifficulty(power) : round.ranks.onAction(index - 1),
        modifier: wasActive ? attempt.modifier : 0,
      });
      const skill = manipulationWith(sheet, powerOf(sheet, power));
      const target = aimedAt({ name: power, ...attempt.aim })[index];
      const spec = { power, target, skill, against: [against, ...changes], added: changes };
      check(run, { kind: 'use', attribute: 'perception', ...spec }, round.roll());
    }
  }
  finishRound(run, round, state === 'in-use' ? undefined : power);
}

function noteConcentration({ events }: Run, rounds: number): void {
  if (rounds > 1) events.push({ type: 'concentration', rounds, value: valueOfMeasure(rounds * ROUND_SECONDS) });
}

export function activate(sheet: Sheet, attempt: Attempt, context: RuleContext): Result {
  return runOnCopy(prepare(sheet, attempt), context, (run) => {
    const rounds = attempt.concentrate ?? 1;
    noteConcentration(run, rounds);
    const focused = keepsConcentrating(run, attempt.distraction);
    passTime(run, rounds - 1);
    if (isUnconscious(run.sheet)) passTime(run, 1);
    else playAction(run, focused ? attempt : { ...attempt, concentrate: undefined });
  });
}

/** In a fight, each round of concentration uses up a turn. The character rolls the activation on the last turn. */
export function activateInFight(before: Sheet, given: Attempt, entry: number, context: RuleContext): Result {
  const begun = concentrating(before)?.power === given.power ? before.concentration : undefined;
  const { power, concentrate: rounds = begun?.rounds ?? 1, distraction = begun?.distraction } = given;
  const attempt = { ...given, concentrate: given.concentrate ?? begun?.rounds, distraction };
  const spent = (begun?.spent ?? 0) + 1;
  return runOnCopy(prepare(before, attempt), context, (run) => {
    const { sheet } = run;
    sheet.concentration = undefined;
    if (spent < rounds) {
      if (context.fight?.paid)
        throw new Refusal('Concentration takes a whole round, and this one is spent. Go on with it in the next.');
      run.events.push({ type: 'concentrating', power, left: rounds - spent });
      passTime(run, 1);
      if (!isUnconscious(sheet))
        sheet.concentration = { power, distraction, rounds, spent, time: sheet.time, entry: begun?.entry ?? entry };
      return;
    }
    noteConcentration(run, rounds);
    playAction(run, keepsConcentrating(run, distraction) ? attempt : { ...attempt, concentrate: undefined });
  });
}

/** Predicts this round's strain rating if the attempt succeeds. Returns undefined if no strain check would be due. */
export function loadOnSuccess(prepared: Sheet, attempt: Attempt): Term[] | undefined {
  const { sheet } = begin(prepared);
  makeActive(sheet, attempt);
  return isStrainDue(sheet) ? loadOf(sheet, rankActions(sheet, declaredIn(attempt))) : undefined;
}

/** The activation DN, including the multi-action modifier for the powers that are active now. */
export function difficultyOf(sheet: Sheet, attempt: Attempt, settings: Settings): number {
  return sum(activationCheckSpec(sheet, attempt, rankActions(sheet, declaredIn(attempt)), settings).against);
}
