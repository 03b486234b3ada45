import { isTaken, PUSH_ON } from '#rules/reactions';
import { raisesTo } from '#rules/torg/cards';
import { afterHit, stunFor, takeStun } from '#rules/torg/character/damage';
import { effectTerms } from '#rules/torg/character/skills';
import type { StrainCheck } from '#rules/torg/events';
import { ratingOf } from '#rules/torg/power';
import { defensiveBonus } from '#rules/torg/roll';
import { endPowers, type Run } from '#rules/torg/scene';
import type { Settings } from '#rules/torg/settings';
import { type Active, type BonusRoll, knocksOut, powerOf, resistanceTerm, type Sheet } from '#rules/torg/sheet';
import { roundAt } from '#rules/torg/time';
import { modifiers, sum, type Term } from '#rules/working';
import { type Declared, type Ranks, rankActions } from './multi-action.ts';

type Danger = 'none' | 'harm' | 'wound' | 'knockout';
export type Threat = { strain: StrainCheck; danger: Danger };

export function inUse(sheet: Sheet): Active[] {
  return sheet.active.filter(({ state }) => state === 'in-use');
}

export function isStrainDue(sheet: Sheet): boolean {
  return inUse(sheet).some(({ dueIn }) => dueIn === 0);
}

/** The total strain rating. The most straining power in use counts in full, and each other power in use adds 1. */
export function loadOf(sheet: Sheet, ranks: Ranks): Term[] {
  const loads = inUse(sheet).map(({ name }) => [
    { label: 'rating', value: ratingOf(powerOf(sheet, name)) },
    ...modifiers({ 'multi-action': ranks.onRating(name) }),
  ]);
  const [highest = [], ...further] = loads.sort((a, b) => sum(b) - sum(a));
  return [...highest, ...modifiers({ 'further powers': further.length })];
}

/** Each strain check raises the strain penalty by 1, except the first check after a minute's rest. */
function nextPenalty(sheet: Sheet): number {
  return sheet.penalty + (sheet.strained && sheet.turn?.strainTaken === undefined ? 1 : 0);
}

export type Resisting = { roll: BonusRoll; modifier: number };

/**
 * Works out the next strain check without changing the sheet. A round has one check, so a power that is started in an
 * extra turn costs only what it adds to that check.
 */
export function weighStrain(sheet: Sheet, powers: Term[], resisting?: Resisting): StrainCheck {
  const { strainTaken = 0 } = sheet.turn ?? {};
  const load = [...powers, ...modifiers({ resisting: resisting?.modifier, 'already taken': -strainTaken })];
  const defence = [
    resistanceTerm(sheet),
    ...modifiers({ penalty: -nextPenalty(sheet), bonus: resisting && defensiveBonus(resisting.roll) }),
    ...(resisting ? effectTerms(sheet, 'resistance') : []),
  ];
  const rating = sum(load);
  const resistance = sum(defence);
  const points = Math.max(0, rating - resistance);
  const round = roundAt(sheet.time);
  return { type: 'strain', round, load, rating, defence, resistance, points, roll: resisting?.roll };
}

export function sufferStrain(run: Run, weighed: StrainCheck, hitName: string): void {
  const { sheet, reactions } = run;
  const onRoll = weighed.roll ? raisesTo(reactions, weighed.roll.purpose, 'mind') : [];
  const defence = [...weighed.defence, ...onRoll, ...raisesTo(reactions, hitName, 'mind')];
  const resistance = sum(defence);
  const points = Math.max(0, weighed.rating - resistance);
  sheet.penalty = nextPenalty(sheet);
  sheet.strained = true;
  const { strainTaken } = sheet.turn ?? {};
  if (run.fight) sheet.strainInRound = weighed.points + (strainTaken ?? 0);
  sheet.turn &&= { ...sheet.turn, strainTaken: undefined };
  if (strainTaken !== undefined && weighed.points === 0) return;
  run.events.push(Object.assign(weighed, { defence, resistance, points }));
  if (points > 0) takeStun(run, points, hitName);
}

export function threatOf(sheet: Sheet, load: Term[], settings: Settings): Threat {
  const strain = weighStrain(sheet, load);
  if (strain.points === 0) return { strain, danger: 'none' };
  const hit = stunFor(sheet, strain.points, settings);
  if (knocksOut(afterHit(sheet.damage, hit), sheet)) return { strain, danger: 'knockout' };
  return { strain, danger: hit.wounds > 0 ? 'wound' : 'harm' };
}

export function isGrave(danger: Danger): boolean {
  return danger === 'wound' || danger === 'knockout';
}

/** Whether the character's `let-go` setting says to drop the powers in use at this level of danger. */
export function letsGo({ letGo }: Sheet, danger: Danger): boolean {
  return letGo === 'harm' ? danger !== 'none' : letGo === 'knockout' && isGrave(danger);
}

/** Predicts the next strain check. It assumes passive resistance, which rolls no die, so the result is exact. */
export function comingStrain(sheet: Sheet, settings: Settings, declared: Declared = {}): Threat {
  return threatOf(sheet, loadOf(sheet, rankActions(sheet, declared)), settings);
}

/** Ends the powers in use if the next strain check is riskier than the player said they would accept. */
export function letGoIfOrdered(run: Run, declared: Declared): void {
  const { sheet } = run;
  if (isTaken(run.reactions, PUSH_ON)) return;
  if (isStrainDue(sheet) && letsGo(sheet, comingStrain(sheet, run.settings, declared).danger))
    endPowers(run, inUse(sheet), 'let-go');
}
