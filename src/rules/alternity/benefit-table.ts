// What a species, a profession or a rank gives. The figures are the fan revision's.

import { ON } from './bonuses.ts';
import type { Sheet } from './sheet.ts';

// The numbers that a benefit can change, by what they count.
type Points = 'cheaper' | 'costOfSuccess' | 'lastResortsHeld' | 'lastResortsOnCheck';
type Steps = 'resist' | 'armourPenalty' | 'stayingUp' | 'penalties' | 'twoActions';
type Damage = 'stunTaken' | 'bareHandsDamage';

type Effect =
  | { kind: 'free' }
  | { kind: Points | Steps | Damage; value: number }
  /** A check must also have the label in `onlyFor`, and none of those in `notFor`. */
  | { kind: 'steps'; value: number; onlyFor?: string; notFor?: string[] }
  | { kind: 'body'; armour?: string; bareHands: string };
export type Kind = Effect['kind'];

/** What the player may pick. A pattern matches the name of a broad skill. */
export interface Pickable {
  words: string;
  specialtiesOf?: RegExp;
  broadSkills?: RegExp;
  powers?: true;
  abilities?: string[];
}

/** A row that names no species, profession or rank is for everyone. */
export type Benefit = Effect & {
  species?: Sheet['species'];
  profession?: Sheet['profession'];
  /** The value counts once for each listed rank that is reached, in the best of these skills. Rank 0 is to hold it. */
  ranks?: Record<string, number[]>;
  /** The skills, powers, abilities or checks that it is for. A broad skill's steps are also its specialties'. */
  on?: string[];
  /** The player's pick takes the place of `on`. */
  pick?: Pickable;
  /** What a card calls it, if not by the name of its source. */
  label?: string;
  inBothEditions?: true;
};

/** A price for a broad skill and all of its specialties. */
export function allOf(broad: string): string {
  return `all ${broad}`;
}

function list(names: string): string[] {
  return names.split(/,\s+/);
}

function cheaper(profession: Sheet['profession'], whole: string, single: string): Benefit {
  return { profession, kind: 'cheaper', value: -1, on: [...list(whole).map(allOf), ...list(single)] };
}

const FOURTHS = [4, 8, 12];
const THIRDS = [3, 6, 9, 12];
const BOTH = { inBothEditions: true } as const;
const ONE_STEP = { kind: 'steps', value: -1 } as const;
const RESISTS = { kind: 'resist', value: 1 } as const;
const CLOSE_COMBAT = { blade: FOURTHS, bludgeon: FOURTHS, powered: FOURTHS, 'power martial arts': FOURTHS };
const COMBAT_PICK: Pickable = { words: 'weapon or unarmed specialty', specialtiesOf: /Weapons$|^Unarmed Attack$/ };
const ABILITY_PICK: Pickable = { words: 'ability', abilities: list('Strength, Dexterity, Intelligence, Will') };

export const BENEFITS: readonly Benefit[] = [
  { kind: 'free', on: list('Knowledge, Awareness'), ...BOTH },
  { species: 'human', kind: 'free', on: list('Athletics, Stamina, Vehicle Operation, Interaction'), ...BOTH },
  { species: 'human', ...ONE_STEP, pick: { words: 'specialty or power', specialtiesOf: /^/, powers: true } },
  { species: 'fraal', kind: 'free', on: list('Resolve, Vehicle Operation, Interaction'), ...BOTH },
  { species: 'fraal', kind: 'free', on: ['Telepathy'] },
  { species: 'fraal', ...ONE_STEP, pick: { words: 'power', powers: true } },
  { species: 'fraal', ranks: { Contact: [1] }, kind: 'costOfSuccess', value: -99, on: ['Contact'] },
  { species: 'mechalus', kind: 'free', on: list('Athletics, Stamina, Vehicle Operation, Computer Science') },
  { species: 'sesheyan', kind: 'free', on: list('Melee Weapons, Acrobatics, Stamina, Interaction') },
  { species: 'tsa', kind: 'free', on: list('Athletics, Stealth, Stamina, Interaction') },
  { species: 'tsa', ...ONE_STEP, on: [ON.actionChecks, 'juryrig'] },
  { species: 'tsa', kind: 'steps', value: -2, on: ['intuition'] },
  { species: 'weren', kind: 'free', on: list('Athletics, Melee Weapons, Stamina, Interaction') },
  { species: 'weren', ...ONE_STEP, on: ['resist pain'] },
  { species: 'weren', kind: 'body', armour: 'd8+1/d6+1/d6', bareHands: 'd4w/d4+2w/d4m' },

  cheaper(
    'combat-spec',
    'Armor Operation, Athletics, Heavy Weapons, Melee Weapons, Modern Ranged Weapons, Tactics, Unarmed Attack',
    `bow, crossbow, sling, Resolve-physical, disarm, set explosives, defenses, System Operation-weapons, intimidate,
      command`,
  ),
  { profession: 'combat-spec', ...ONE_STEP, pick: COMBAT_PICK },
  cheaper(
    'free-agent',
    'Stealth',
    `lockpick, pickpocket, daredevil, defensive martial arts, fall, protection protocols, security devices, intuition,
      deduce, criminal elements, street knowledge, bluff, seduce, taunt, illicit business`,
  ),
  { profession: 'free-agent', ...RESISTS, pick: ABILITY_PICK },
  { profession: 'free-agent', kind: 'lastResortsHeld', value: 1 },
  { profession: 'free-agent', kind: 'lastResortsOnCheck', value: 1 },
  cheaper(
    'tech-op',
    `Computer Science, Life Science, Medical Science, Physical Science, System Operation, Technical Science,
      Vehicle Operation`,
    `Acrobatics, Demolitions, Navigation, Security, Tactics, zero-g training, disarm, set explosives,
      drivespace astrogation, system astrogation, security devices, Tactics-space`,
  ),
  { profession: 'tech-op', ...ONE_STEP, pick: { words: 'science’s specialties', broadSkills: /Science$/ } },
  cheaper(
    'mindwalker',
    'Awareness, Biokinesis, ESP, Telekinesis, Telepathy, Psychoportation',
    'Culture, Interaction, Resolve, first encounter, charm, seduce, Resolve-mental',
  ),

  { ranks: { dodge: FOURTHS }, ...RESISTS, on: ['Dexterity'] },
  { ranks: { dodge: [3] }, kind: 'twoActions', value: -2, on: ['dodge'], ...BOTH },
  { ranks: { ...CLOSE_COMBAT, 'defensive martial arts': [3, 7, 11] }, ...RESISTS, on: ['Strength'] },
  { ranks: { deduce: FOURTHS }, ...RESISTS, on: ['Intelligence'] },
  { ranks: { 'Resolve-mental': FOURTHS }, label: 'Resolve', ...RESISTS, on: ['Will'], ...BOTH },
  { ranks: { 'Armor Operation': [0] }, label: 'Armor Operation', kind: 'armourPenalty', value: -1 },
  { ranks: { 'combat armor': [1, 4, 6, 10] }, kind: 'armourPenalty', value: -1 },
  { ranks: { 'combat armor': [2, 4, 6, 8, 10, 12] }, kind: 'stunTaken', value: -1 },
  { ranks: { rifle: [3] }, ...ONE_STEP, on: ['rifle'], onlyFor: ON.attacks, notFor: [ON.automatic, ON.shotgun] },
  { ranks: { 'power martial arts': [1] }, kind: 'body', bareHands: 'd4s/d4w/d6+1w' },
  { ranks: { 'power martial arts': FOURTHS }, kind: 'bareHandsDamage', value: 1 },
  { ranks: { 'power martial arts': THIRDS }, kind: 'stayingUp', value: 1 },
  { ranks: { 'first aid': FOURTHS }, kind: 'penalties', value: -1, on: ['first aid'] },
  { ranks: { treatment: THIRDS }, ...ONE_STEP, on: ['treatment'] },
  { ranks: { command: FOURTHS, inspire: FOURTHS }, ...ONE_STEP, on: ['Leadership'] },
];
