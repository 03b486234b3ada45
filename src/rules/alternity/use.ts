// Describes one way of using a power. The rules read these fields instead of checking a power's name.

import { CHARACTER_LIMIT } from '#rules/state';
import { type Absorbed, type Bonuses, ON, type Resort } from './bonuses.ts';
import type { DamageType, Grade, Weapon } from './gear.ts';
import { type Ability, HIGHEST_RANK } from './skills.ts';

export type Triple<Value> = readonly [Value, Value, Value];
export type ByDegree<Value> = Value | Triple<Value>;

/** Describes a power's bonuses. A `ByDegree` field holds one value, or one for each degree of success. */
export interface BonusSpec {
  /** Each key says which checks are modified. It is a skill, an ability or a value of `ON`. */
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
  /** The minimum success that causes the condition: 1 for Ordinary, 2 for Good or 3 for Amazing. */
  from?: number;
  /** If true, the condition ends with the encounter. */
  scene?: boolean;
  /** The duration in phases, as dice. Without this or `scene`, the condition lasts until removed. */
  phases?: string;
  /** The target avoids the condition with a successful feat check of this ability. */
  feat?: Ability;
}

export interface Use {
  /** The user types this name in `use:`. A power with only one use needs no name. */
  name?: string;
  /** A line for the card. It describes any part of the effect that the GM must judge. */
  text?: ByDegree<string>;
  /** The bot applies the whole effect, so the GM has nothing to narrate. */
  complete?: boolean;

  steps?: number;
  /** Cancels up to this many steps of the penalty from `steps` and `stepsPerTarget`. */
  ignores?: number;
  /** Replaces the power's own cost. */
  cost?: number;
  /** Multiplies the fixed costs: 3 energy points for a Critical Failure, and 2 for an untrained attempt. */
  costFactor?: number;
  extraCost?: number;
  /** Rounds before the power can be tried again. */
  wait?: number;
  /** `visual` and `trained` override the power's flags of the same names. */
  visual?: boolean;
  trained?: boolean;

  range?: number[];
  /** The check gets one step harder for each tenfold increase in distance. This replaces `range`. */
  farReaching?: boolean;
  /** The maximum number of targets, not counting the user. The default is one. */
  targets?: number;
  stepsPerTarget?: number;
  costPerTarget?: number;
  willing?: boolean;
  /** If no target is named, the power affects its user. */
  orSelf?: boolean;
  /** The user may name an ally as a second target. The ally then gets the bonuses that the user would have got. */
  ally?: boolean;
  /** Mind Shield makes this power's check harder. The target may also parry the power, unless it is `subtle`. */
  shielded?: boolean;
  subtle?: boolean;
  /** The power makes a mind link, which the target can break with `/resist`. */
  link?: boolean;
  /** This use is a parry. If it succeeds, an incoming mental attack fails. */
  parries?: boolean;

  /** Whether the power stays running after this use. It replaces the power's `extended` flag. */
  runs?: boolean;
  /** The power needs no upkeep for this many rounds after the round of the check. */
  free?: ByDegree<number>;
  /** How many rounds one point of upkeep buys. By default, that depends on the character's experience. */
  upkeep?: number;
  /** The power needs no upkeep. It lasts `stands` rounds, or `standsHours` hours (a dice formula). */
  stands?: ByDegree<number>;
  standsHours?: string;
  /** An instant power's bonuses last this many rounds, including the current one. By default they last until spent. */
  lasts?: number | 'scene';

  damage?: string;
  type?: DamageType;
  restore?: string;
  /** Points of healing. Healing 1 stun costs 1 point, and healing 1 fatigue costs 2. */
  vigour?: ByDegree<number>;
  /** `vigour` heals up to this much fatigue before any stun. */
  fatigueFirst?: number;
  /** `to user` heals the user instead of the target. `from user` moves the healed damage onto the user. */
  transfer?: 'to user' | 'from user';
  /** Extra energy for each point healed. */
  costPerPoint?: number;
  /** The healer and the patient each take this much fatigue. */
  fatigue?: number;
  user?: BonusSpec;
  target?: BonusSpec;
  condition?: Condition;
  /** The extra effect of a Critical Failure. */
  mishap?: Mishap;
}

export type Mishap = Pick<Use, 'damage' | 'user' | 'target'>;

/** `{ r1: a, r5: b }` means `a` from rank 1 and `b` from rank 5. Below the first rank listed, there is no value. */
export type ByRank<Value> = Record<`r${number}`, Value>;
type Ranked<Fields> = { [Field in keyof Fields]: Fields[Field] | ByRank<Fields[Field]> };
export type RankedUse = Ranked<Omit<Use, 'user' | 'target'>> & { user?: Ranked<BonusSpec>; target?: Ranked<BonusSpec> };

type Flag = 'trained' | 'extended' | 'visual';

/** A published power. Each of its `uses` extends the shared `effect`. The first use is the default. */
export interface Published extends Partial<Record<Flag, boolean>> {
  name: string;
  price: number;
  cost?: number;
  effect: RankedUse;
  uses?: Record<string, RankedUse & { from?: number }>;
  /** Benefits of each rank that the bot leaves to the GM. */
  benefits?: ByRank<string>;
}

/** The parts of a published power that can be switched off. */
export const REMOVABLE = ['damage', 'range', 'restore', 'modifier', 'armour'] as const;
export const REVISABLE = ['price', 'trained', 'extended', 'visual'] as const;

type Details = Omit<RankedUse, 'cost'> & Pick<Published, 'cost' | 'uses' | 'benefits'>;

/** A record of the catalogue. `price` is in skill points, and the remaining details are the shared `effect`. */
export function power(name: string, price: number, flags: Flag[], details: Details): Published {
  const { cost, uses, benefits, ...effect } = details;
  const flagged = Object.fromEntries(flags.map((flag) => [flag, true]));
  return { name, price, ...(cost && { cost }), ...flagged, effect, uses, benefits };
}

/** Words a text for each degree of success, by putting that degree's value in place of `#`. */
export function each(text: string, ...[ordinary, good, amazing]: Triple<string | number>): Triple<string> {
  return [text.replace('#', `${ordinary}`), text.replace('#', `${good}`), text.replace('#', `${amazing}`)];
}

export const MANY = CHARACTER_LIMIT;
export const BUSY = { [ON.actions]: 1 };

export function perRank<Value>(valueAt: (rank: number) => Value): ByRank<Value> {
  return Object.fromEntries(Array.from({ length: HIGHEST_RANK }, (_, index) => [`r${index + 1}`, valueAt(index + 1)]));
}

/** Returns the values listed for `rank` and below, lowest rank first. */
export function reached<Value>(byRank: ByRank<Value>, rank: number): Value[] {
  const keys = Array.from({ length: rank }, (_, index) => `r${index + 1}` as const);
  return keys.flatMap((key) => (key in byRank ? [byRank[key] as Value] : []));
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
