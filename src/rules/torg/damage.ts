import { asStun, type Hit, readTable } from './damage-table.ts';
import { spendPossibility } from './roll.ts';
import { endPowers, type Result, type Run } from './run.ts';
import type { Settings } from './settings.ts';
import { type Damage, isUnconscious, knocksOut, MOST_WOUNDS, type Sheet } from './sheet.ts';
import { roundAt } from './time.ts';

/** Unconfirmed. */
const SHOCK_FOR_SECOND_K = 2;
const PORTIONS = 3;
const SHOCK_PER_PORTION = 3;

export function stunFor(sheet: Sheet, points: number, settings: Settings): Hit {
  return asStun(readTable(points, sheet.ord, settings.edition));
}

export function afterHit(damage: Damage, { wounds, marks, shock }: Hit): Damage {
  return {
    shock: damage.shock + shock + (marks === 'K' && damage.k ? SHOCK_FOR_SECOND_K : 0),
    k: damage.k || (marks !== undefined && marks !== 'O'),
    o: damage.o || marks === 'O' || marks === 'KO' || (marks === 'K/O' && damage.k),
    wounds: Math.min(MOST_WOUNDS, damage.wounds + wounds),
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
export function buyOff(sheet: Sheet, hit: Hit): Hit {
  const shockFirst = removePortions(hit, ['wounds', 'shock', 'marks', 'knockdown']);
  const marksFirst = removePortions(hit, ['wounds', 'marks', 'shock', 'knockdown']);
  return [shockFirst, marksFirst].find((left) => !knocksOut(afterHit(sheet.damage, left), sheet.mind)) ?? shockFirst;
}

export function takeStun(run: Run, points: number, name: string): void {
  const { sheet } = run;
  const hit = stunFor(sheet, points, run.settings);
  const boughtOff = run.dice.spentOn(name).includes('buy-off');
  if (boughtOff) spendPossibility(sheet);
  const reducedTo = boughtOff ? buyOff(sheet, hit) : undefined;
  run.events.push({ type: 'damage', round: roundAt(sheet.time), name, hit, reducedTo });
  setDamage(run, afterHit(sheet.damage, reducedTo ?? hit));
}

/** New damage starts mending again, and unconsciousness ends every power. */
export function setDamage(run: Result, damage: Damage): void {
  const { sheet, events } = run;
  const before = sheet.damage;
  const wasOut = isUnconscious(sheet);
  const worse =
    damage.shock > before.shock || damage.wounds > before.wounds || damage.k > before.k || damage.o > before.o;
  if (worse) sheet.mending = 0;
  sheet.damage = damage;
  if (isUnconscious(sheet) !== wasOut) events.push({ type: wasOut ? 'woke' : 'knocked-out' });
  if (isUnconscious(sheet)) endPowers(run, sheet.active, 'knockout');
}
