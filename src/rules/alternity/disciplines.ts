import { z } from 'zod';
import { fold, NAME_LIMIT, type Named } from '../names.ts';
import { HOUR, MINUTE } from './time.ts';

export const DISCIPLINE_NAMES = ['Biokinesis', 'ESP', 'Telekinesis', 'Telepathy', 'Psychoportation'] as const;
export type Discipline = (typeof DISCIPLINE_NAMES)[number];
export type Ability = 'constitution' | 'intelligence' | 'will' | 'personality';
export const HIGHEST_RANK = 12;
export const HIGHEST_COST = 20;

export const DISCIPLINES: Record<Discipline, { ability: Ability; price: number }> = {
  Biokinesis: { ability: 'constitution', price: 6 },
  ESP: { ability: 'intelligence', price: 5 },
  Telekinesis: { ability: 'will', price: 6 },
  Telepathy: { ability: 'personality', price: 5 },
  Psychoportation: { ability: 'will', price: 7 },
};

/** Format 1 gave these powers their traits by name. No name is ever added, so a new catalogue entry cannot change a table's own power. */
const NAMED_IN_FORMAT_1 = new Set(
  `controlmetabolism heal morph rejuvenate clairaudience clairvoyance empathy mindreading precognition sensitivity
  kineticshield levitation contact illusion mindblast mindshield suggest tire`.split(/\s+/),
);

/** A power, or a running one. */
export interface Listed {
  /** The key of the published power that it is. A table's own power has none. */
  listed?: string;
}

export function withKey<Item extends Named & Listed>(item: Item): Item {
  return item.listed || !NAMED_IN_FORMAT_1.has(fold(item.name)) ? item : { ...item, listed: fold(item.name) };
}

export const listedSchema = z.string().max(NAME_LIMIT).optional();

export const powerSchema = z
  .object({
    name: z.string().min(1).max(NAME_LIMIT),
    listed: listedSchema,
    discipline: z.enum(DISCIPLINE_NAMES),
    /** Without one, the power is tried through its broad skill. */
    rank: z.int().min(0).max(HIGHEST_RANK).optional(),
    /** In skill points. */
    price: z.int().min(1).max(HIGHEST_COST).optional(),
    /** In energy points. */
    cost: z.int().min(1).max(HIGHEST_COST).optional(),
    trained: z.boolean().optional(),
    extended: z.boolean().optional(),
    visual: z.boolean().optional(),
  })
  .overwrite(withKey);
export type Power = z.infer<typeof powerSchema>;

/** What sets a published power apart, beyond the fields that a table's own powers have too. */
export interface Traits {
  steps?: number;
  /** Multiplies the usual cost of a broad skill and of a Critical Failure. */
  costFactor?: number;
  /** Free rounds after the round of the check. `by-degree` is 1, 2 or 3. */
  free?: number | 'by-degree';
  /** Rounds that one point of upkeep buys, whatever the character's title. */
  upkeep?: number;
  oneTryAnHour?: boolean;
  /** Adds a step to the character's other powers while it runs. */
  distracting?: boolean;
  /** A Mind Shield hinders it. */
  shielded?: boolean;
  effect?: 'contact' | 'shield' | 'tire';
}

const trained = true;
const extended = true;
const visual = true;
const shielded = true;
const distracting = true;
const BY_DEGREE: Traits = { free: 'by-degree', upkeep: 1 };

const PUBLISHED: Record<Discipline, (Omit<Power, 'discipline'> & { traits?: Traits })[]> = {
  Biokinesis: [
    { name: 'Bioweapon', price: 3, extended },
    { name: 'Control Metabolism', price: 2, extended, traits: { upkeep: HOUR } },
    { name: 'Heal', price: 4, trained, traits: { oneTryAnHour: true } },
    { name: 'Morph', price: 4, trained, traits: BY_DEGREE },
    { name: 'Rejuvenate', price: 3, traits: { oneTryAnHour: true } },
    { name: 'Transfer Damage', price: 2 },
  ],
  ESP: [
    { name: 'Battle Mind', price: 4, trained, extended },
    { name: 'Clairaudience', price: 2, traits: BY_DEGREE },
    { name: 'Clairvoyance', price: 2, traits: BY_DEGREE },
    { name: 'Empathy', price: 1, visual, traits: { shielded } },
    { name: 'Mind Reading', price: 3, visual, traits: { shielded } },
    { name: 'Navcognition', price: 3, trained },
    { name: 'Postcognition', price: 3 },
    { name: 'Precognition', price: 4, cost: 2, traits: { steps: 3, costFactor: 2 } },
    { name: 'Psychometry', price: 3 },
    { name: 'Sensitivity', price: 2, cost: 2, traits: { free: MINUTE, upkeep: MINUTE } },
  ],
  Telekinesis: [
    { name: 'Electrokinetics', price: 3, trained },
    { name: 'Kinetic Shield', price: 2, trained, extended, traits: { distracting } },
    { name: 'Levitation', price: 2, extended, traits: { distracting } },
    { name: 'Photokinetics', price: 1 },
    { name: 'Psychokinetics', price: 3, extended },
    { name: 'Pyrokinetics', price: 4, trained },
  ],
  Telepathy: [
    { name: 'Contact', price: 3, extended, traits: { shielded, effect: 'contact' } },
    { name: 'Datalink', price: 4, trained, extended },
    { name: 'Illusion', price: 3, extended, visual, traits: { shielded, distracting } },
    { name: 'Mind Blast', price: 4, trained, visual, traits: { shielded } },
    { name: 'Mind Shield', price: 2, traits: { effect: 'shield' } },
    { name: 'Suggest', price: 3, visual, traits: { shielded } },
    { name: 'Tire', price: 3, visual, traits: { shielded, effect: 'tire' } },
  ],
  Psychoportation: [
    { name: 'Alter Speed', price: 4, trained, extended },
    { name: 'Apportation', price: 6, trained },
    { name: 'Dimension Walk', price: 6, trained },
    { name: 'Duplicate', price: 6, trained },
    { name: 'Teleportation', price: 5, trained },
    { name: 'Timeslip', price: 6, trained },
  ],
};

export const CATALOGUE: readonly Power[] = DISCIPLINE_NAMES.flatMap((discipline) =>
  PUBLISHED[discipline].map(({ traits: _, ...power }) => ({ ...power, listed: fold(power.name), discipline })),
);

const TRAITS = new Map(
  Object.values(PUBLISHED)
    .flat()
    .map(({ name, traits }) => [fold(name), traits]),
);

export function traitsOf({ listed = '' }: Listed): Traits {
  return TRAITS.get(listed) ?? {};
}

/** A discipline as something to attempt or to learn. */
export function broadSkill(discipline: Discipline): Power {
  return { name: discipline, discipline, price: DISCIPLINES[discipline].price };
}

export function isBroadSkill(power: Power): boolean {
  return power.name === power.discipline;
}
