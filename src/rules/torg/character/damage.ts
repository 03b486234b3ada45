import { optionalDice } from '../../dice.ts';
import type { Term } from '../../working.ts';
import { modifiers, sum } from '../../working.ts';
import { asStun, type Hit, readTable } from '../damage-table.ts';
import type { Harm } from '../events.ts';
import type { DamageKind } from '../power.ts';
import { spendPossibility } from '../roll.ts';
import { endPowers, type Result, type Run } from '../run.ts';
import type { Settings } from '../settings.ts';
import { concentrating, type Damage, isDead, isUnconscious, knocksOut, MOST_WOUNDS, type Sheet } from '../sheet.ts';
import { roundAt } from '../time.ts';
import { SEVERE_DISTRACTION, shutOut } from './concentration.ts';

/** Unconfirmed. */
const SHOCK_FOR_SECOND_K = 2;
const PORTIONS = 3;
const SHOCK_PER_PORTION = 3;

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
  return {
    ...after,
    physicalShock: physicalShock + shocks,
    physicalWounds: physicalWounds + after.wounds - damage.wounds,
  };
}

function removePortions(hit: Hit, order: readonly (keyof Hit)[]): Hit {
  const left = { ...hit };
  for (let portion = 0; portion < PORTIONS; portion++) {
    const part = order.find((name) => left[name]);
    if (part === 'wounds') left.wounds--;
    if (part === 'shock') left.shock = Math.max(0, left.shock - SHOCK_PER_PORTION);
    if (part === 'marks') left.marks = undefined;
    if (part === 'knockdown') left.knockdown = false;
  }
  return left;
}

/** What a Possibility leaves of a hit. It goes on wounds, then on staying conscious, then on shock. */
export function buyOff(sheet: Sheet, hit: Hit, kind?: DamageKind): Hit {
  const shockFirst = removePortions(hit, ['wounds', 'shock', 'marks', 'knockdown']);
  const marksFirst = removePortions(hit, ['wounds', 'marks', 'shock', 'knockdown']);
  return [shockFirst, marksFirst].find((left) => !knocksOut(afterHit(sheet.damage, left, kind), sheet)) ?? shockFirst;
}

export function hurts({ wounds, shock, knockdown, marks }: Hit): boolean {
  return wounds > 0 || shock > 0 || Boolean(knockdown || marks);
}

function suffer(run: Run, harm: Omit<Harm, 'type' | 'round'>): void {
  const { sheet } = run;
  const { hit, name, kind } = harm;
  const boughtOff = hurts(hit) && run.dice.spentOn(name).includes('buy-off');
  if (boughtOff) spendPossibility(sheet);
  const reducedTo = boughtOff ? buyOff(sheet, hit, kind) : undefined;
  const secondK = shockForK(sheet.damage, reducedTo ?? hit) || undefined;
  run.events.push({ type: 'damage', round: roundAt(sheet.time), reducedTo, secondK, ...harm });
  setDamage(run, afterHit(sheet.damage, reducedTo ?? hit, kind));
}

export function takeStun(run: Run, points: number, name: string): void {
  suffer(run, { name, hit: stunFor(run.sheet, points, run.settings) });
}

export interface Blow {
  total: Term[];
  kind: DamageKind;
  stun?: boolean;
  /** What the target gains from an attack that is spread over several. */
  spread?: number;
}

/** A damage total, against Toughness and armour, or against Mind. Exactly 0 is 1 shock. */
export function takeBlow(run: Run, { total, kind, stun, spread }: Blow): void {
  const { sheet } = run;
  const against = modifiers({
    ...(kind === 'mental' ? { Mind: sheet.mind } : { Toughness: sheet.toughness, armour: sheet.armour }),
    'one on many': spread,
  });
  const points = sum(total) - sum(against);
  const read =
    points > 0
      ? readTable(points, sheet.ord, run.settings.edition)
      : { wounds: 0, knockdown: false, shock: Number(points === 0) };
  suffer(run, { name: 'hit', hit: stun ? asStun(read) : read, kind, stun, working: { total, against } });
  if (!concentrating(sheet) || points < 0) return;
  // Its die is drawn, like any other that follows from a hit.
  const dice = optionalDice(run.dice);
  if (!isUnconscious(sheet) && shutOut({ ...run, dice }, SEVERE_DISTRACTION)) return;
  sheet.concentration = undefined;
  run.events.push({ type: 'distracted' });
}

/** New damage starts mending again, and unconsciousness ends every power. */
export function setDamage(run: Result, damage: Damage): void {
  const { sheet, events } = run;
  const before = sheet.damage;
  const [wasOut, wasDead] = [isUnconscious(sheet), isDead(sheet)];
  const worse =
    damage.shock > before.shock ||
    (damage.physicalShock ?? 0) > (before.physicalShock ?? 0) ||
    damage.wounds > before.wounds ||
    damage.k > before.k ||
    damage.o > before.o;
  if (worse) sheet.mending = 0;
  const { physicalShock, physicalWounds = 0, ...shared } = damage;
  const physical = Math.min(physicalWounds, damage.wounds);
  sheet.damage = { ...shared, ...(physicalShock && { physicalShock }), ...(physical && { physicalWounds: physical }) };
  if (isUnconscious(sheet) !== wasOut) events.push({ type: wasOut ? 'woke' : 'knocked-out' });
  if (isDead(sheet) && !wasDead) events.push({ type: 'died' });
  if (!isUnconscious(sheet)) return;
  endPowers(run, sheet.active, 'knockout');
  sheet.turn = undefined;
}
