import { TRACKS, type Track } from '#rules/alternity/amounts';
import type { CheckSpec } from '#rules/alternity/check';
import type { Power } from '#rules/alternity/disciplines';
import { type Edition, upkeepPeriod } from '#rules/alternity/edition';
import type { Check, Event } from '#rules/alternity/events';
import { isDead, type Sheet } from '#rules/alternity/sheet';
import { DEGREES, type Degree, degreeOf, situationAt, strengthOf } from '#rules/alternity/steps';
import type { Use } from '#rules/alternity/use';
import { wholeOf } from '#rules/dice';
import { Refusal } from '#text';
import { usualCost } from './activate.ts';
import { freeRounds, isStanding, staysActive } from './duration.ts';

type Chances = Record<Degree, number>;

/** The chances that the target is hurt, down or dead, and the expected damage to each track. */
export type HarmOdds = Record<'hurt' | 'down' | 'dead' | Track, number>;

export interface Odds {
  trial: CheckSpec;
  /** The chance of getting a line of sight. Without one, no attempt is made. */
  sight: number;
  degrees: Chances;
  success: number;
  expectedCost: number;
  overdraft: number;
  harm?: HarmOdds;
}

type Trace = { own: Event[]; target?: { before: Sheet; after: Sheet; events: Event[] } };

/** Simulates the action, and calls `roll` for each die. `own` is true if the die belongs to the acting character. */
type Play = (roll: (sides: number, purpose: string, own: boolean) => number) => Trace;

type Way = { chance: number; faces: number[] };

/** Every face is tried for these rolls. The actor's other rolls do not change the odds, so are fixed at 1. */
const DECISIVE = ['sight', 'activation', 'attack', 'check'];
/** Limits the number of simulations, so that `/odds` takes a few seconds even for a weapon with many dice. */
const MOST_PLAYINGS = 50_000;

/** The chance of each sum of `count` dice, indexed by the sum. */
function sumsOf(count: number, sides: number): number[] {
  let chances = [1];
  for (let die = 0; die < count; die++) {
    const before = chances;
    chances = Array.from({ length: before.length + sides }, (_, total) =>
      before.slice(Math.max(0, total - sides), total).reduce((all, chance) => all + chance / sides, 0),
    );
  }
  return chances;
}

/** Lists each possible sum, with its chance and an example set of faces. */
function waysToSum(count: number, sides: number): (Way & { total: number })[] {
  return sumsOf(count, sides).flatMap((chance, total) => {
    // Start every die at 1, then raise the dice from left to right until they reach the total.
    const remainderFor = (die: number): number => Math.max(0, total - count - die * (sides - 1));
    const faces = Array.from({ length: count }, (_, die) => Math.min(sides, 1 + remainderFor(die)));
    return chance > 0 ? { chance, total, faces } : [];
  });
}

/** Lists each possible degree, with its chance and an example set of faces. */
function waysToDegree({ score, step }: Check): Way[] {
  const { sign, count, sides } = situationAt(step);
  const ways = new Map<Degree, Way>();
  for (const { chance, total, faces } of waysToSum(count, sides)) {
    for (let control = 1; control <= 20; control++) {
      const degree = degreeOf(score, step, control, control + sign * total);
      const way = ways.get(degree) ?? { chance: 0, faces: [control, ...faces] };
      ways.set(degree, { ...way, chance: way.chance + chance / 20 });
    }
  }
  return [...ways.values()];
}

function checksIn(events: readonly Event[] = []): Check[] {
  return events.filter((event) => event.type === 'check');
}

/** Simulates every way that the dice can fall. To save time, rolls with the same degree or sum are tried only once. */
function* everyWay(play: Play, fixed = new Map<string, number[]>(), chance = 1): Generator<[Trace, number]> {
  const used = new Map<string, number>();
  let undecided: { key: string; purpose: string; own: boolean; sides: number } | undefined;
  const trace = play((sides, named, own) => {
    const purpose = wholeOf(named, 'situation');
    const key = `${own} ${purpose}`;
    const place = used.get(key) ?? 0;
    used.set(key, place + 1);
    if (!fixed.has(key) && (!own || DECISIVE.includes(purpose))) undecided ??= { key, purpose, own, sides };
    return fixed.get(key)?.[place] ?? 1;
  });
  if (!undecided) return yield [trace, chance];
  const { key, purpose, own, sides } = undecided;
  const check = checksIn(own ? trace.own : trace.target?.events).find((one) => one.purpose === purpose);
  for (const way of check ? waysToDegree(check) : waysToSum(used.get(key) ?? 0, sides))
    yield* everyWay(play, new Map([...fixed, [key, way.faces]]), chance * way.chance);
}

function weighHarm(harm: HarmOdds, { before, after }: NonNullable<Trace['target']>, chance: number): void {
  const tracks = Object.values(TRACKS);
  for (const track of tracks) harm[track] += chance * Math.max(0, after[track] - before[track]);
  if (tracks.some((track) => after[track] > before[track])) harm.hurt += chance;
  if (after.unconscious) harm.down += chance;
  if (isDead(after)) harm.dead += chance;
}

export function oddsOf(play: Play): Odds {
  const degrees = Object.fromEntries(DEGREES.map((degree) => [degree, 0])) as Chances;
  const odds = { sight: 1, degrees, success: 0, expectedCost: 0, overdraft: 0 };
  const harm = { hurt: 0, down: 0, dead: 0, stun: 0, wounds: 0, mortal: 0, fatigue: 0 };
  let trial: CheckSpec | undefined;
  let playings = 0;
  for (const [{ own, target }, chance] of everyWay(play)) {
    if (++playings > MOST_PLAYINGS)
      throw new Refusal('Those dice can fall in too many ways to count. Ask without target:.');
    if (target) weighHarm(harm, target, chance);
    const check = checksIn(own).find(({ kind }) => kind === 'activation' || kind === 'attack' || kind === 'plain');
    if (!check) {
      odds.sight -= chance;
      continue;
    }
    trial ??= { kind: check.kind, skill: check.skill, score: check.score, steps: check.steps };
    const costs = own.filter((event) => event.type === 'cost');
    degrees[check.degree] += chance;
    for (const { cost } of costs) odds.expectedCost += chance * cost;
    if (strengthOf(check.degree) > 0) odds.success += chance;
    if (costs.some(({ overdraft }) => overdraft > 0)) odds.overdraft += chance;
  }
  if (!trial)
    throw new Refusal('That line of sight cannot be had, so there would be no attempt. Get a better view first.');
  return { trial, ...odds, harm: harm.hurt > 0 ? harm : undefined };
}

export interface Endurance {
  /** Rounds before the first payment. */
  free: number;
  /** Rounds between payments. */
  period: number;
  /** Energy points left after the check. */
  pp: number;
  /** How many upkeep payments the character can afford, at one energy point each. */
  payments: number;
}

/** How long the character can keep the power running. Assumes an Ordinary success and no other running power. */
export function enduranceOf(sheet: Sheet, power: Power, use: Use, edition: Edition): Endurance | undefined {
  if (!staysActive(power, use) || isStanding(use)) return undefined;
  const pp = Math.max(0, sheet.pp - usualCost(sheet, edition, power, use));
  const payments = Math.max(0, pp - sheet.floor);
  return { free: freeRounds(use, 1), period: upkeepPeriod(sheet, use, edition), pp, payments };
}
