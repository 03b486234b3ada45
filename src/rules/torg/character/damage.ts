import { optionalDice } from '#rules/dice';
import { kindsOn } from '#rules/reactions';
import { cardOf, raisesTo, useCards } from '#rules/torg/cards';
import { endConditionsOn, imposeCondition } from '#rules/torg/conditions';
import type { Harm } from '#rules/torg/events';
import { asStun, BUY_OFF, buyOff, HERO_ON_HIT, type Hit, hurts, readTable } from '#rules/torg/hit';
import type { DamageKind } from '#rules/torg/power';
import { spendPossibility } from '#rules/torg/roll';
import { endPowers, type Result, type Run } from '#rules/torg/scene';
import type { Settings } from '#rules/torg/settings';
import { type Damage, isDead, isUnconscious, knocksOut, MOST_WOUNDS, type Sheet } from '#rules/torg/sheet';
import { roundAt } from '#rules/torg/time';
import { modifiers, sum, type Term } from '#rules/working';
import { concentrating, keepsConcentrating, SEVERE_DISTRACTION } from './concentration.ts';

/** This number is not checked against the rulebook. */
const SHOCK_FOR_SECOND_K = 2;
const FATIGUE_SHOCK = 2;

export function stunFor(sheet: Sheet, points: number, settings: Settings): Hit {
  return asStun(readTable(points, sheet.ord, settings.edition));
}

function shockForK({ k }: Damage, { marks }: Hit): number {
  return marks === 'K' && k ? SHOCK_FOR_SECOND_K : 0;
}

export function afterHit(damage: Damage, hit: Hit, kind: DamageKind = 'mental'): Damage {
  const { wounds, marks } = hit;
  const shocks = hit.shock + shockForK(damage, hit);
  const after = {
    ...damage,
    k: damage.k || (marks !== undefined && marks !== 'O'),
    o: damage.o || marks === 'O' || marks === 'KO' || (marks === 'K/O' && damage.k),
    wounds: Math.min(MOST_WOUNDS, damage.wounds + wounds),
  };
  if (kind === 'mental') return { ...after, shock: damage.shock + shocks };
  const { physicalShock = 0, physicalWounds = 0 } = damage;
  const newWounds = after.wounds - damage.wounds;
  return { ...after, physicalShock: physicalShock + shocks, physicalWounds: physicalWounds + newWounds };
}

/** A Hero or a Drama from the deck counts as a real Hero card does. */
function spentOn({ reactions }: Run, hitName: string): string[] {
  useCards(reactions, hitName, ({ effect }) => effect === 'possibility');
  return kindsOn(reactions, hitName).flatMap((kind) => {
    const effect = cardOf(kind)?.effect;
    if (!effect) return kind;
    return effect === 'possibility' ? HERO_ON_HIT : [];
  });
}

function suffer(run: Run, harm: Omit<Harm, 'type' | 'round'>): void {
  const { sheet } = run;
  const { hit, name, kind } = harm;
  const spent = hurts(hit) ? spentOn(run, name) : [];
  if (spent.includes(BUY_OFF)) spendPossibility(sheet);
  const boughtWith = spent.length > 0 ? spent : undefined;
  const reducedTo = boughtWith && buyOff(hit, spent, (left) => knocksOut(afterHit(sheet.damage, left, kind), sheet));
  const left = reducedTo ?? hit;
  const secondK = shockForK(sheet.damage, left) || undefined;
  run.events.push({ type: 'damage', round: roundAt(sheet.time), reducedTo, boughtWith, secondK, ...harm });
  setDamage(run, { ...afterHit(sheet.damage, left, kind), ...(hurts(left) && { treated: undefined }) });
  const costsTurn = left.knockdown || (left.wounds > 0 && sheet.damage.wounds > 1);
  if (run.fight && costsTurn && !isDead(sheet)) imposeCondition(run, 'lost-turn');
}

/** Adds physical shock that does not come from a hit, and so cannot be bought off. */
function takeShock(run: Result, points: number, cause: 'fatigued' | 'bleeding'): void {
  const { sheet, events } = run;
  const last = events.at(-1);
  if (last?.type === 'shock' && last.cause === cause) last.points += points;
  else events.push({ type: 'shock', points, cause });
  const physicalShock = (sheet.damage.physicalShock ?? 0) + points;
  const bledToDeath = cause === 'bleeding' && physicalShock >= sheet.toughness;
  setDamage(run, { ...sheet.damage, physicalShock, bledToDeath });
}

export function takeFatigue(run: Result): void {
  if (!isDead(run.sheet)) takeShock(run, FATIGUE_SHOCK, 'fatigued');
}

export function bleeds(sheet: Sheet, { injuries }: Settings): boolean {
  return injuries === 'applied' && isBleeding(sheet);
}

export function bleed(run: Result, settings: Settings): void {
  if (bleeds(run.sheet, settings)) takeShock(run, 1, 'bleeding');
}

export function roundsToBleedToDeath({ toughness, damage }: Sheet): number {
  return Math.max(1, toughness - (damage.physicalShock ?? 0));
}

export function takeStun(run: Run, points: number, name: string): void {
  suffer(run, { name, hit: stunFor(run.sheet, points, run.settings) });
}

interface Blow {
  total: Term[];
  kind: DamageKind;
  stun?: boolean;
  /** The bonus to the target's Toughness or Mind when one attack is spread over several targets. */
  spread?: number;
  attackers?: number[];
}

/** If the damage total exactly equals the sum of `against`, the blow deals 1 shock. */
export function takeBlow(run: Run, { total, kind, stun, spread, attackers }: Blow): void {
  const { sheet } = run;
  const own = kind === 'mental' ? { Mind: sheet.mind } : { Toughness: sheet.toughness, armour: armourAdds(sheet) };
  const raises = raisesTo(run.reactions, 'hit', kind === 'mental' ? 'mind' : 'toughness');
  const against = [...modifiers({ ...own, 'one on many': spread }), ...raises];
  const points = sum(total) - sum(against);
  const graze = { wounds: 0, knockdown: false, shock: points === 0 ? 1 : 0 };
  const hit = points > 0 ? readTable(points, sheet.ord, run.settings.edition) : graze;
  suffer(run, { name: 'hit', hit: stun ? asStun(hit) : hit, kind, stun, attackers, working: { total, against } });
  if (!concentrating(sheet) || points < 0) return;
  // With real dice, the attacker need not type the target's willpower roll. The bot can roll it instead.
  const dice = optionalDice(run.dice);
  if (!isUnconscious(sheet) && keepsConcentrating({ ...run, dice }, SEVERE_DISTRACTION)) return;
  sheet.concentration = undefined;
  run.events.push({ type: 'distracted' });
}

export function isWorse(now: Damage, before: Damage): boolean {
  const fields = ['shock', 'physicalShock', 'wounds', 'k', 'o'] as const;
  return fields.some((field) => Number(now[field] ?? 0) > Number(before[field] ?? 0));
}

/** New damage resets the recovery timer. A character who falls unconscious loses all active powers. */
export function setDamage(run: Result, damage: Damage): void {
  const { sheet, events } = run;
  const before = sheet.damage;
  const wasOut = isUnconscious(sheet);
  const wasDead = isDead(sheet);
  if (isWorse(damage, before)) sheet.mending = 0;
  const { physicalShock, physicalWounds = 0, bleedingStopped, treated, bledToDeath, ...shared } = damage;
  const physical = Math.min(physicalWounds, damage.wounds);
  sheet.damage = {
    ...shared,
    ...(physicalShock && { physicalShock }),
    ...(physical && { physicalWounds: physical }),
    ...(bleedingStopped && damage.wounds === before.wounds && { bleedingStopped }),
    ...(treated && { treated }),
    ...(bledToDeath && { bledToDeath }),
  };
  if (isUnconscious(sheet) !== wasOut) events.push({ type: wasOut ? 'woke' : 'knocked-out' });
  if (isDead(sheet) && !wasDead) events.push({ type: 'died' });
  if (!isUnconscious(sheet)) return;
  endPowers(run, sheet.active, 'knockout');
  sheet.turn = undefined;
  endConditionsOn(sheet, 'knockout');
}

export function isBleeding({ damage }: Sheet): boolean {
  return damage.wounds === MOST_WOUNDS - 1 && !damage.bleedingStopped && !damage.bledToDeath;
}

export function armourAdds({ armour = 0, armourMax = Infinity, toughness }: Sheet): number {
  return Math.max(0, Math.min(armour, armourMax - toughness));
}
