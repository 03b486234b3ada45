// One way of using a power, as data. The engine reads these fields, and knows no power by name.

import { CHARACTER_LIMIT } from '#rules/state';
import type { Triple } from './amounts.ts';
import { type Absorbed, type Bonuses, ON, type Resort } from './bonuses.ts';
import type { DamageType, Grade, Weapon } from './gear.ts';
import { type Ability, HIGHEST_RANK } from './skills.ts';

export type ByDegree<Value> = Value | Triple<Value>;

/** The bonuses that a use leaves, before its degree is known. */
export interface BonusSpec {
  /** By what each is on. */
  modifiers?: Record<string, ByDegree<number>>;
  /** The modifiers count only against the power's target. */
  againstTarget?: boolean;
  armour?: ByDegree<string>;
  toughness?: Grade;
  penalty?: number;
  weapon?: Omit<Weapon, 'firepower'>;
  weaponSteps?: ByDegree<number>;
  weaponBonus?: number;
  firepower?: Grade;
  score?: ByDegree<number>;
  lastResorts?: ByDegree<Resort>[];
  pool?: ByDegree<string>;
  rates?: Partial<Record<Absorbed, number>>;
}

export interface Condition {
  name: ByDegree<string>;
  /** The least strength of success that brings it. */
  from?: number;
  /** Without `phases`, it lasts for the scene or until it is removed. */
  scene?: boolean;
  phases?: string;
  /** A feat of this ability avoids it. */
  feat?: Ability;
}

export interface Use {
  /** As `use:` takes it. A power with one use has no name for it. */
  name?: string;
  /** What only a GM can judge. */
  text?: ByDegree<string>;
  /** Like damage or healing, it leaves the GM nothing to tell. */
  complete?: boolean;

  steps?: number;
  /** So many of those steps, and of the steps for further targets, are ignored. */
  ignores?: number;
  /** In place of the power's own cost. */
  cost?: number;
  /** Multiplies the usual cost of a broad skill and of a Critical Failure. */
  costFactor?: number;
  extraCost?: number;
  /** Rounds before it can be tried again. */
  wait?: number;
  /** In place of the power's own flags. */
  visual?: boolean;
  trained?: boolean;

  range?: number[];
  /** It has no limit, and a step for each tenfold of distance. */
  farReaching?: boolean;
  /** The most characters besides the user. The default is one. */
  targets?: number;
  stepsPerTarget?: number;
  costPerTarget?: number;
  willing?: boolean;
  /** With no target, what is meant for one goes to the user. */
  orSelf?: boolean;
  /** A second target gains what the user would. */
  ally?: boolean;
  /** A Mind Shield hinders it, and unless it is `subtle` can parry it. */
  shielded?: boolean;
  subtle?: boolean;
  /** Its target can throw it off with `/resist`. */
  link?: boolean;
  /** It is the check that makes a `shielded` power fail. An Amazing one is free. */
  parries?: boolean;

  /** In place of the power's own flag. */
  runs?: boolean;
  /** Free rounds after the round of the check. */
  free?: ByDegree<number>;
  /** Rounds that one point of upkeep buys, whatever the character's title. */
  upkeep?: number;
  /** It needs no upkeep, and stands for so many rounds, or so many hours as rolled. */
  stands?: ByDegree<number>;
  standsHours?: string;
  /** For what a power that does not run leaves behind: rounds, from that of the check. By default, until it is spent. */
  lasts?: number | 'scene';

  damage?: string;
  type?: DamageType;
  restore?: string;
  /** Points that restore a stun each, or a fatigue for two. At most `fatigueFirst` fatigue comes before the stun. */
  vigour?: ByDegree<number>;
  fatigueFirst?: number;
  /** The user is restored at the target's expense, or marks what the target is relieved of. */
  transfer?: 'to user' | 'from user';
  /** For each point restored; and fatigue to both user and patient. */
  costPerPoint?: number;
  fatigue?: number;
  user?: BonusSpec;
  target?: BonusSpec;
  condition?: Condition;
  /** What a Critical Failure does. */
  mishap?: Pick<Use, 'damage' | 'user' | 'target'>;
}

/** `{ r1: a, r5: b }` is `a`, and from rank 5 `b`. Below its first rank it is left out. */
export type ByRank<Value> = Record<`r${number}`, Value>;
type Ranked<Fields> = { [Field in keyof Fields]: Fields[Field] | ByRank<Fields[Field]> };
export type RankedUse = Ranked<Omit<Use, 'user' | 'target'>> & { user?: Ranked<BonusSpec>; target?: Ranked<BonusSpec> };

/** A published power. Its `uses` each add to its `effect`, and the first is the default. */
export interface Published {
  name: string;
  price: number;
  cost?: number;
  trained?: boolean;
  extended?: boolean;
  visual?: boolean;
  effect: RankedUse;
  uses?: Record<string, RankedUse & { from?: number }>;
  /** What higher ranks add that only a GM can judge. */
  benefits?: ByRank<string>;
}

export const MANY = CHARACTER_LIMIT;
export const BUSY = { [ON.actions]: 1 };

export function perRank<Value>(valueAt: (rank: number) => Value): ByRank<Value> {
  return Object.fromEntries(Array.from({ length: HIGHEST_RANK }, (_, index) => [`r${index + 1}`, valueAt(index + 1)]));
}

/** The values that this rank has reached, lowest first. */
export function reached<Value>(byRank: ByRank<Value>, rank: number): Value[] {
  return Array.from({ length: rank }, (_, index) => `r${index + 1}` as const).flatMap((key) =>
    key in byRank ? [byRank[key] as Value] : [],
  );
}

function atRank(value: unknown, rank: number): unknown {
  if (typeof value !== 'object' || value === null || Array.isArray(value)) return value;
  const fields = Object.entries(value);
  if (/^r\d+$/.test(fields[0]?.[0] ?? '')) return reached(value as ByRank<unknown>, rank).at(-1);
  return Object.fromEntries(fields.map(([field, inner]) => [field, atRank(inner, rank)]));
}

export function usesAt({ effect, uses = { '': {} } }: Published, rank: number): Use[] {
  return Object.entries(uses)
    .filter(([, { from = 1 }]) => from <= rank)
    .map(([name, { from: _, ...use }]) => atRank({ ...effect, ...use, name: name || undefined }, rank) as Use);
}

export function byDegree<Value>(value: ByDegree<Value>, strength: number): Value {
  return Array.isArray(value) ? value[Math.max(1, strength) - 1] : (value as Value);
}

/** What bonuses come to on a success of this strength. `points` is their pool, as rolled. */
export function bonusesOf(spec: BonusSpec, strength: number, points = 0): Bonuses {
  const { modifiers, armour, toughness, penalty, weapon, firepower, score, lastResorts, pool, rates = {} } = spec;
  const [steps, bonus] = [byDegree(spec.weaponSteps ?? 0, strength), spec.weaponBonus ?? 0];
  const parts: Bonuses = {
    modifiers: modifiers && Object.entries(modifiers).map(([on, value]) => ({ on, value: byDegree(value, strength) })),
    armour: armour ? { ratings: byDegree(armour, strength), toughness, penalty } : undefined,
    weapon: weapon && { ...weapon, firepower, steps, bonus },
    score: score && byDegree(score, strength),
    lastResorts: lastResorts?.map((kind) => byDegree(kind, strength)),
    pool: pool ? { points, rates } : undefined,
  };
  return Object.fromEntries(Object.entries(parts).filter(([, part]) => part !== undefined));
}
