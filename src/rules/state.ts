import { z } from 'zod';
import { type Named, nameSchema } from '#text';
import type { Effect } from './effects.ts';
import { type Fight, MISSES_BEFORE_AWAY } from './order-of-play.ts';

export const CHARACTER_LIMIT = 100;
export const CATALOGUE_LIMIT = 500;

/** The types of one game's rules. Shared code reads only the fields named here. */
export interface Ruleset {
  sheet: { time: number; effects: Effect[]; active: Aimed[] };
  power: Named;
  event: { type: string };
  /** An event with its secret fields removed. */
  seenEvent: { type: string };
}

export type Options = Record<string, string | number | boolean>;

export const COVERS = ['light', 'medium', 'heavy'] as const;
export const MOST_ASKED = 5;

const positionSchema = z.object({
  cover: z.enum(COVERS).optional(),
  /** The distance in metres from the opposing side of the fight. */
  range: z.int().min(0).optional(),
});
export type Position = z.infer<typeof positionSchema>;

/** The stored fields of a character that are the same in every game. */
export const characterSchema = z.object({
  /** An id is never reused, and a newer character always has a higher id. */
  id: z.int(),
  name: nameSchema,
  /** The id of the user who plays the character, or null for an NPC. */
  owner: z.string().nullable(),
  away: z.boolean(),
  /** Players do not know that this NPC exists. */
  hidden: z.boolean().optional(),
  /** A hidden NPC is renamed when another character takes its name. This field keeps the original name. */
  givenName: nameSchema.optional(),
  /** The scene clock when the character last acted. */
  actedAt: z.int().optional(),
  /** The standing order. If it is set, the bot repeats an absent player's last turn instead of passing. */
  order: z.literal('repeat').optional(),
  /** The entry of the character's last turn in the fight. */
  lastTurn: z.int().min(1).optional(),
  /** The number of consecutive rounds in which the bot has played for this character. */
  missed: z.int().min(1).max(MISSES_BEFORE_AWAY).optional(),
  position: positionSchema.optional(),
  /** The entry numbers of the GM's unanswered requests for a roll, oldest first. */
  asked: z.array(z.int().min(1)).max(MOST_ASKED).optional(),
  /** The NPC's points before it spent any, by pool name. New copies of the NPC start with these points. */
  fullPools: z.record(nameSchema, z.int().min(0).max(99_999)).optional(),
  /** The NPC woke only because the fight ended. The **Clear the fallen** button treats it as still down. */
  cameRound: z.boolean().optional(),
});

export interface Character<R extends Ruleset = Ruleset> extends z.infer<typeof characterSchema> {
  /** The NPC was hidden after a roll that is being corrected. This is set only while the roll's card is written. */
  hiddenSince?: boolean;
  /** The original sheet of a group of copied NPCs. One NPC in the group stores it, so that more copies can be made. */
  madeFrom?: R['sheet'];
  sheet: R['sheet'];
}

/** Commands change this state, and /undo restores it. It is never mutated in place. */
export interface GameState<R extends Ruleset = Ruleset> {
  /** The scene clock, in seconds. */
  clock: number;
  gms: string[];
  /** The settings that a GM has chosen, by option name. */
  settings: Options;
  /** The powers that the GM has added to this game. */
  catalogue: R['power'][];
  fight: Fight | null;
  characters: Character<R>[];
}

/** Returns the modifier for a character's cover. `worth` lists the modifiers for light, medium and heavy cover. */
export function coverOf({ position }: Pick<Character, 'position'>, worth: readonly number[]): number | undefined {
  return position?.cover && worth[COVERS.indexOf(position.cover)];
}

/** Each entry reserves a block of character ids, because one entry can create a whole group. */
export function firstIdIn(entry: number): number {
  return entry * CHARACTER_LIMIT;
}

export function idsOf(all: readonly { id: number }[]): number[] {
  return all.map(({ id }) => id);
}

export function isNpc(character: Pick<Character, 'owner'>): boolean {
  return character.owner === null;
}

export function isHidden(character: Pick<Character, 'owner' | 'hidden'>): boolean {
  return isNpc(character) && character.hidden === true;
}

// Reads and writes are recorded by key. A key is either a `GameState` field name or `character:<id>`.

const CHARACTER = 'character:';
/** The key that stands for every character, including any that are made later. */
export const EVERYONE = 'characters';

export function characterKey(id: number): string {
  return `${CHARACTER}${id}`;
}

export function characterIdsIn(keys: Iterable<string>): number[] {
  return [...keys].flatMap((key) => (key.startsWith(CHARACTER) ? Number(key.slice(CHARACTER.length)) : []));
}

export function dependsOn(used: readonly string[], changed: ReadonlySet<string>): boolean {
  return used.some((key) => changed.has(key) || (key === EVERYONE && characterIdsIn(changed).length > 0));
}

/** An active power. */
export interface Aimed extends Named {
  /** The id of the character that the power is aimed at. */
  target?: number;
  /** The ids of any further targets. */
  others?: number[];
  /** The power was rolled in secret. */
  covert?: boolean;
  /** Set only in the players' view. It means that the power's target and roll result have been removed. */
  concealed?: boolean;
}

export function aimedAt({ target, others = [] }: Aimed): number[] {
  return target === undefined ? [] : [target, ...others];
}
