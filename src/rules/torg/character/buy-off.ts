import type { Hit } from '#rules/torg/damage-table';

// What Possibilities and Hero cards leave of a hit. Each removes three portions.

const PORTIONS = 3;
const SHOCK_PER_PORTION = 3;
const PARTS = ['wounds', 'shock', 'marks', 'knockdown'] as const;
type Part = (typeof PARTS)[number];

export const BUY_OFF = 'buy-off';
export const HERO_ON_HIT = 'hero-hit';

export function hurts({ wounds, shock, knockdown, marks }: Hit): boolean {
  return wounds > 0 || shock > 0 || Boolean(knockdown || marks);
}

function lessOne(hit: Hit, part: Part | undefined): Hit {
  const less = {
    wounds: hit.wounds - 1,
    shock: Math.max(0, hit.shock - SHOCK_PER_PORTION),
    marks: undefined,
    knockdown: false,
  };
  return part ? { ...hit, [part]: less[part] } : hit;
}

function portionsIn(spent: readonly string[]): number {
  return PORTIONS * spent.filter((kind) => kind === BUY_OFF || kind === HERO_ON_HIT).length;
}

/** The kind of the reaction that chooses to leave this. */
export function leaving({ wounds, shock, marks, knockdown }: Hit): string {
  return ['leave', wounds, shock, marks, knockdown ? 'kd' : undefined].join(':');
}

/** Everything that what was `spent` could leave of the hit. */
export function remaindersOf(hit: Hit, spent: readonly string[]): Hit[] {
  let ways = [hit];
  for (let portion = 0; portion < portionsIn(spent) && ways.some(hurts); portion++) {
    const next = ways.flatMap((way) => PARTS.filter((part) => way[part]).map((part) => lessOne(way, part)));
    ways = [...new Map(next.map((way) => [leaving(way), way])).values()];
  }
  return ways;
}

/** Unless the last thing spent is the owner's choice, it goes on wounds, then on staying conscious, then on shock. */
export function buyOff(hit: Hit, spent: readonly string[], knocksOut: (left: Hit) => boolean): Hit {
  const chosen = remaindersOf(hit, spent).find((left) => leaving(left) === spent.at(-1));
  const inOrder = (...order: Part[]): Hit =>
    Array.from({ length: portionsIn(spent) }).reduce<Hit>(
      (left) =>
        lessOne(
          left,
          order.find((part) => left[part]),
        ),
      hit,
    );
  const shockFirst = inOrder(...PARTS);
  return (
    chosen ??
    [shockFirst, inOrder('wounds', 'marks', 'shock', 'knockdown')].find((left) => !knocksOut(left)) ??
    shockFirst
  );
}
