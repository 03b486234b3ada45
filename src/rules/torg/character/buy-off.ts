import type { Hit } from '#rules/torg/damage-table';

// A player can buy off damage. Each Possibility or Hero card removes three portions of a hit.
// A portion is one wound, three shock, the K and O marks, or the knockdown.

const PORTIONS = 3;
const SHOCK_PER_PORTION = 3;
const PARTS = ['wounds', 'shock', 'marks', 'knockdown'] as const;
type Part = (typeof PARTS)[number];

export const BUY_OFF = 'buy-off';
export const HERO_ON_HIT = 'hero-hit';

export function hurts({ wounds, shock, knockdown, marks }: Hit): boolean {
  return wounds > 0 || shock > 0 || Boolean(knockdown || marks);
}

function withoutPortion(hit: Hit, part: Part): Hit {
  if (part === 'wounds') return { ...hit, wounds: hit.wounds - 1 };
  if (part === 'shock') return { ...hit, shock: Math.max(0, hit.shock - SHOCK_PER_PORTION) };
  return part === 'marks' ? { ...hit, marks: undefined } : { ...hit, knockdown: false };
}

function removeInOrder(hit: Hit, portions: number, order: readonly Part[]): Hit {
  const part = order.find((one) => hit[one]);
  return part && portions > 0 ? removeInOrder(withoutPortion(hit, part), portions - 1, order) : hit;
}

function portionsIn(spent: readonly string[]): number {
  return PORTIONS * spent.filter((kind) => kind === BUY_OFF || kind === HERO_ON_HIT).length;
}

/** Returns an id for the damage left after a buy-off, such as `leave:0:2:K:`. It serves as a reaction's `kind`. */
export function leaving({ wounds, shock, marks, knockdown }: Hit): string {
  return ['leave', wounds, shock, marks, knockdown ? 'kd' : undefined].join(':');
}

/** Lists each way in which the buy-offs in `spent` could reduce the hit. */
export function remaindersOf(hit: Hit, spent: readonly string[]): Hit[] {
  let ways = [hit];
  for (let portion = 0; portion < portionsIn(spent) && ways.some(hurts); portion++) {
    const next = ways.flatMap((way) => PARTS.filter((part) => way[part]).map((part) => withoutPortion(way, part)));
    ways = [...new Map(next.map((way) => [leaving(way), way])).values()];
  }
  return ways;
}

/**
 * Returns the reduced hit. Unless the player chose otherwise, wounds are removed first, then shock, then K and O.
 * K and O are removed before shock if that prevents a knockout.
 */
export function buyOff(hit: Hit, spent: readonly string[], knocksOut: (left: Hit) => boolean): Hit {
  const chosen = remaindersOf(hit, spent).find((left) => leaving(left) === spent.at(-1));
  if (chosen) return chosen;
  const shockFirst = removeInOrder(hit, portionsIn(spent), ['wounds', 'shock', 'marks', 'knockdown']);
  const marksFirst = removeInOrder(hit, portionsIn(spent), ['wounds', 'marks', 'shock', 'knockdown']);
  return knocksOut(shockFirst) && !knocksOut(marksFirst) ? marksFirst : shockFirst;
}
