// One way of using a power, as data. The engine reads these fields, and knows no power by name.

import { CHARACTER_LIMIT } from '#rules/state';
import type { Triple } from './amounts.ts';
import { type Absorbed, type Bonuses, ON, type Resort } from './bonuses.ts';
import type { DamageType, Grade, Weapon } from './gear.ts';
import { type Ability, HIGHEST_RANK } from './skills.ts';

export type ByDegree<Value> = Value | Triple<Value>;

/** The bonuses that a use gives, with a value for each degree where the degrees differ. */
export interface BonusSpec {
  /** Keyed by what each modifier applies to: a skill, an ability or a value of `ON`. */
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
  /** The least strength of success that imposes the condition. */
  from?: number;
  /** The condition lasts for the scene, or for a rolled number of `phases`. With neither, it lasts until removed. */
  scene?: boolean;
  phases?: string;
  /** The target avoids the condition with a successful feat check of this ability. */
  feat?: Ability;
}

export interface Use {
  /** The name that the `use:` option takes. A power with only one use leaves it out. */
  name?: string;
  /** The part of the effect that the GM must judge, as a line for the card. */
  text?: ByDegree<string>;
  /** The bot applies the whole effect, so the GM has nothing to narrate. */
  complete?: boolean;

  steps?: number;
  /** How many steps the user's rank cancels, out of `steps` and the steps for further targets. */
  ignores?: number;
  /** Replaces the power's own cost. */
  cost?: number;
  /** Multiplies the usual cost of a broad skill and of a Critical Failure. */
  costFactor?: number;
  extraCost?: number;
  /** Rounds before the power can be tried again. */
  wait?: number;
  /** These two replace the power's own flags. */
  visual?: boolean;
  trained?: boolean;

  range?: number[];
  /** The power has no range bands, and takes a step for each tenfold increase in distance. */
  farReaching?: boolean;
  /** The most targets, not counting the user. The default is one. */
  targets?: number;
  stepsPerTarget?: number;
  costPerTarget?: number;
  willing?: boolean;
  /** If no target is named, the user receives what a target would. */
  orSelf?: boolean;
  /** A second target is an ally, who receives the benefit in place of the user. */
  ally?: boolean;
  /** A Mind Shield hinders the power, and can also parry it unless it is `subtle`. */
  shielded?: boolean;
  subtle?: boolean;
  /** The target can throw the power off with `/resist`. */
  link?: boolean;
  /** This use is a parry, which makes a `shielded` power fail. An Amazing parry costs nothing. */
  parries?: boolean;

  /** Whether the power stays running after this use. It replaces the power's `extended` flag. */
  runs?: boolean;
  /** Free rounds after the round of the check. */
  free?: ByDegree<number>;
  /** Rounds that one point of upkeep buys, whatever the character's title. */
  upkeep?: number;
  /** The power stands without upkeep, for `stands` rounds or for a rolled number of hours. */
  stands?: ByDegree<number>;
  standsHours?: string;
  /** Rounds that bonuses last if the power does not run, counting the check's round. The default is until spent. */
  lasts?: number | 'scene';

  damage?: string;
  type?: DamageType;
  restore?: string;
  /** Points to spend: 1 restores a stun and 2 a fatigue. Up to `fatigueFirst` fatigue is restored before stun. */
  vigour?: ByDegree<number>;
  fatigueFirst?: number;
  /** With `to user`, the user is healed and the target is not. With `from user`, the user marks what is healed. */
  transfer?: 'to user' | 'from user';
  /** `costPerPoint` is extra energy for each point healed. `fatigue` is marked by both the user and the patient. */
  costPerPoint?: number;
  fatigue?: number;
  user?: BonusSpec;
  target?: BonusSpec;
  condition?: Condition;
  /** What a Critical Failure does. */
  mishap?: Mishap;
}

export type Mishap = Pick<Use, 'damage' | 'user' | 'target'>;

/** `{ r1: a, r5: b }` means `a` from rank 1 and `b` from rank 5. Below the first rank listed, there is no value. */
export type ByRank<Value> = Record<`r${number}`, Value>;
type Ranked<Fields> = { [Field in keyof Fields]: Fields[Field] | ByRank<Fields[Field]> };
export type RankedUse = Ranked<Omit<Use, 'user' | 'target'>> & { user?: Ranked<BonusSpec>; target?: Ranked<BonusSpec> };

/** A published power. Each of its `uses` adds fields to its `effect`, and the first use is the default. */
export interface Published {
  name: string;
  price: number;
  cost?: number;
  trained?: boolean;
  extended?: boolean;
  visual?: boolean;
  effect: RankedUse;
  uses?: Record<string, RankedUse & { from?: number }>;
  /** Rank benefits that the GM must apply. */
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

/** The bonuses that a success of this strength gives. `points` is the rolled size of the pool, if there is one. */
export function bonusesOf(spec: BonusSpec, strength: number, points = 0): Bonuses {
  const { modifiers, armour, toughness, penalty, weapon, firepower, score, lastResorts, pool, rates = {} } = spec;
  const { weaponSteps = 0, weaponBonus = 0 } = spec;
  const parts: Bonuses = {
    modifiers: modifiers && Object.entries(modifiers).map(([on, value]) => ({ on, value: byDegree(value, strength) })),
    armour: armour ? { ratings: byDegree(armour, strength), toughness, penalty } : undefined,
    weapon: weapon && { ...weapon, firepower, steps: byDegree(weaponSteps, strength), bonus: weaponBonus },
    score: score && byDegree(score, strength),
    lastResorts: lastResorts?.map((kind) => byDegree(kind, strength)),
    pool: pool ? { points, rates } : undefined,
  };
  return Object.fromEntries(Object.entries(parts).filter(([, part]) => part !== undefined));
}
