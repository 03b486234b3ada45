// The d20 and its bonus, and the checks that are made with it.

import { type Dice, isInRound, partOf } from '#rules/dice';
import { kindsOn } from '#rules/reactions';
import { sum, type Term } from '#rules/working';
import { named, Refusal } from '#text';
import { CARD_BONUS, cardOf, raisesTo, useCards } from './cards.ts';
import { isUnder } from './conditions.ts';
import type { Check, CheckKind, Event } from './events.ts';
import type { Run } from './scene.ts';
import type { SeenEvent } from './secrecy.ts';
import type { Settings } from './settings.ts';
import { type BonusRoll, LEVELS, type Level, type Sheet } from './sheet.ts';
import { roundAt } from './time.ts';

const LEVEL_MARGINS = [0, 1, 3, 7, 12];
/** The bonus for each die total from 1 to 20. */
const BONUS_CHART = [-12, -10, -8, -8, -5, -5, -2, -2, -1, -1, 0, 0, 1, 1, 2, 3, 4, 5, 6, 7];
export const LEAST_ADDED_DIE = 10;

export function bonusOf(die: number): number {
  return BONUS_CHART[die - 1] ?? 7 + Math.ceil((die - 20) / 5);
}

export function levelOf(margin: number): Level | undefined {
  return LEVELS[LEVEL_MARGINS.findLastIndex((least) => margin >= least)];
}

type Rolling = Pick<Run, 'sheet' | 'dice' | 'reactions'>;

/** The faces that earn an extra roll, which is added to the total. */
function usualRollsAgain(sheet: Sheet, skilled: boolean): number[] {
  const isSkilled = skilled && !isUnder(sheet, 'unskilled');
  if (sheet.ord) return isSkilled ? [10] : [];
  return isSkilled ? [10, 20] : [10];
}

/** A Stymied character gets no extra roll from the first die. */
export function rollsAgainOn(sheet: Sheet, skilled: boolean): number[] {
  return isUnder(sheet, 'losesRollAgain') ? [] : usualRollsAgain(sheet, skilled);
}

export function addedRollsAgainOn(sheet: Sheet): number[] {
  return isUnder(sheet, 'unskilled') ? usualRollsAgain(sheet, false) : [10, 20];
}

/**
 * Whether the Up condition adds its die. A Stymied character loses one extra die. If they rolled a 10 or a 20, they
 * lose that re-roll and keep the Up. Otherwise they lose the Up.
 */
export function getsUp(sheet: Sheet, skilled: boolean, faces: readonly number[]): boolean {
  if (!isUnder(sheet, 'addsDie')) return false;
  return !isUnder(sheet, 'losesRollAgain') || usualRollsAgain(sheet, skilled).some((face) => face === faces[0]);
}

export function spendPossibility(sheet: Sheet): void {
  if (sheet.ord) throw new Refusal('An Ord has no Possibilities. A card or an Up can still add a die.');
  if (sheet.possibilities === 0)
    throw new Refusal('No Possibility is left to spend. /character torg possibilities: sets the number.');
  sheet.possibilities--;
}

function openEnded(dice: Dice, purpose: string, again: readonly number[]): { faces: number[]; value: number } {
  const faces = [dice.roll(20, purpose)];
  while (again.includes(faces.at(-1) ?? 0)) faces.push(dice.roll(20, purpose));
  return { faces, value: faces.reduce((total, face) => total + face) };
}

export function rollBonus(run: Rolling, purpose: string, skilled = true): BonusRoll {
  const { faces, value } = openEnded(run.dice, purpose, rollsAgainOn(run.sheet, skilled));
  const up = getsUp(run.sheet, skilled, faces) ? ['up'] : [];
  return withReactions(run, { purpose, faces, added: [], die: value, bonus: bonusOf(value) }, skilled, up);
}

export function lastRollIn(events: readonly Event[]): BonusRoll | undefined {
  return events.flatMap((event) => ('roll' in event && event.roll ? event.roll : [])).at(-1);
}

/** A Second Chance makes a new roll with a name of its own. All that was spent on the old roll stays spent. */
export function withReactions(run: Rolling, roll: BonusRoll, skilled: boolean, free: string[] = []): BonusRoll {
  const whole = withAdded(run, roll, free);
  if (useCards(run.reactions, roll.purpose, ({ effect }) => effect === 'roll again').length === 0) return whole;
  useCards(run.reactions, roll.purpose, () => true);
  return rollBonus(run, partOf(roll.purpose, 'second-chance'), skilled);
}

function cardBonus({ cards = 0 }: Pick<BonusRoll, 'cards'>): number {
  return CARD_BONUS * cards;
}

/** Adds what was spent on a roll, and any `free` dice, such as an Up's. Only Hero cards and +3 cards can repeat. */
function withAdded(run: Rolling, roll: BonusRoll, free: readonly string[]): BonusRoll {
  const { purpose } = roll;
  const played = useCards(run.reactions, purpose, ({ effect }) => effect === 'bonus' || effect === 'possibility');
  const asRealCards = played.map(({ effect }) => (effect === 'bonus' ? 'plus-3' : 'hero'));
  const spent = [...free, ...kindsOn(run.reactions, purpose).filter((kind) => !cardOf(kind)), ...asRealCards];
  const isUnused = (kind: string): boolean => !roll.added.some((one) => one.kind === kind);
  const newDice = spent.filter((kind) => kind !== 'plus-3' && (kind === 'hero' || isUnused(kind)));
  const added = newDice.map((kind) => {
    if (kind === 'possibility') spendPossibility(run.sheet);
    const { faces, value } = openEnded(run.dice, partOf(purpose, `${kind}-die`), addedRollsAgainOn(run.sheet));
    return { kind, faces, value: Math.max(LEAST_ADDED_DIE, value) };
  });
  const die = added.reduce((total, { value }) => total + value, roll.die);
  const cards = (roll.cards ?? 0) + spent.filter((kind) => kind === 'plus-3').length;
  const bonus = bonusOf(die) + cardBonus({ cards });
  const whole = { ...roll, added: [...roll.added, ...added], cards: cards || undefined, die, bonus };
  return played.length > 0 ? { ...whole, played: [...(roll.played ?? []), ...played.map(({ name }) => name)] } : whole;
}

/** Recounts a roll for another skill. A 20 and then a 7 make 27 if skilled, but only 20 if unskilled. */
export function recount(run: Rolling, roll: BonusRoll, skilled: boolean): BonusRoll {
  const known = [...roll.faces];
  const dice: Dice = { roll: (sides, purpose) => known.shift() ?? run.dice.roll(sides, purpose) };
  const { faces, value } = openEnded(dice, roll.purpose, rollsAgainOn(run.sheet, skilled));
  const die = roll.added.reduce((total, added) => total + added.value, value);
  return { ...roll, faces, die, bonus: bonusOf(die) + cardBonus(roll) };
}

/** An active defence gives at least +1. The bonus from +3 cards is added on top of that minimum. */
export function defensiveBonus(roll: BonusRoll): number {
  return Math.max(1, bonusOf(roll.die)) + cardBonus(roll);
}

type Subject = 'kind' | 'power' | 'target' | 'skillName' | 'attribute';
export type CheckSpec = Pick<Check, Subject | 'skill' | 'against' | 'added'>;

/** A tie normally succeeds. With `ties: fail`, activation and keep-ready checks must beat the DN. */
export function marginNeeded(kind: CheckKind, settings: Settings): number {
  return (kind === 'activation' || kind === 'keep-ready') && settings.ties === 'fail' ? 1 : 0;
}

export function judge(check: Check, against: Term[], needed = 0): void {
  const margin = check.total - sum(against);
  const success = margin >= needed;
  Object.assign(check, { against, difficulty: sum(against), success, level: success ? levelOf(margin) : undefined });
}

export function check(run: Run, spec: CheckSpec, roll: BonusRoll): Check {
  const skill = [...spec.skill, ...raisesTo(run.reactions, roll.purpose, spec.attribute)];
  const total = sum(skill) + roll.bonus;
  const round = roundAt(run.sheet.time);
  const event: Check = { type: 'check', ...spec, skill, round, roll, bonus: roll.bonus, total };
  if (spec.against.length > 0) judge(event, spec.against, marginNeeded(spec.kind, run.settings));
  run.events.push(event);
  return event;
}

type AnyCheck = { type: 'check'; kind: CheckKind };

/** The checks among the events. If any `kinds` are given, only those are kept. */
export function checksIn<One extends SeenEvent>(events: readonly One[], ...kinds: CheckKind[]): (One & AnyCheck)[] {
  const checks = events.filter((event): event is One & AnyCheck => event.type === 'check');
  return kinds.length > 0 ? checks.filter(({ kind }) => kinds.includes(kind)) : checks;
}

const ACTIONS: readonly CheckKind[] = ['activation', 'use', 'attack', 'interaction', 'plain', 'healing'];

export function isAction({ kind, roll }: Check): boolean {
  return ACTIONS.includes(kind) && !isInRound(roll?.purpose ?? '');
}

export function dealsDamage({ kind, target, power = '' }: Check, { powers }: Sheet): boolean {
  return kind === 'attack' || (kind === 'use' && target !== undefined && named(powers, power)?.damage !== undefined);
}
