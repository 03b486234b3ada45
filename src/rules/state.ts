import type { Named } from '#text/names';
import type { Effect } from './effects.ts';
import type { Fight } from './order-of-play.ts';

export const CHARACTER_LIMIT = 100;
export const CATALOGUE_LIMIT = 500;

/** The types of one game's rules. What all games share reads only the fields that are named here. */
export interface Ruleset {
  sheet: { time: number; effects: Effect[]; active: Aimed[] };
  power: Named;
  event: { type: string };
  /** An event, or as much of one as players may know. Only views and wording have these. */
  seenEvent: { type: string };
}

export type Options = Record<string, string | number | boolean>;

export const COVERS = ['light', 'medium', 'heavy'] as const;
export const MOST_ASKED = 5;

/** Where the GM has put a character in a fight. `range` is in metres from the other side. */
export interface Position {
  cover?: (typeof COVERS)[number];
  range?: number;
}

export interface Character<R extends Ruleset = Ruleset> {
  /** Never reused, and in order of age. */
  id: number;
  name: string;
  /** An NPC has none. */
  owner: string | null;
  away: boolean;
  /** An NPC whose very name is kept from the players. */
  hidden?: boolean;
  /** Never stored. On the new card of an old roll: players knew this NPC then, and it is hidden now. */
  hiddenSince?: boolean;
  /** A hidden NPC's own name, while someone else has it. */
  givenName?: string;
  /** The scene clock when it last acted. */
  actedAt?: number;
  /** In a fight: what the bot does for an absent player if not pass, the entry of their last turn, and the turns that it has played in a row. */
  order?: 'repeat';
  lastTurn?: number;
  missed?: number;
  position?: Position;
  /** One member of a group keeps the sheet that the group was made from, for its reinforcements. */
  madeFrom?: R['sheet'];
  /** By name, what an NPC's pools held before it spent from them. Its copies start with as much. */
  fullPools?: Record<string, number>;
  /** An NPC who was down until the end of a fight brought it round, and whom no command has named since. */
  cameRound?: boolean;
  /** The entries in which the GM has asked for a roll that is yet to be made, oldest first. */
  asked?: number[];
  sheet: R['sheet'];
}

/** All that a command can change and an undo can restore. It is never changed in place. */
export interface GameState<R extends Ruleset = Ruleset> {
  /** The scene clock, in seconds. */
  clock: number;
  gms: string[];
  /** The settings that a GM has set, by option name. */
  settings: Options;
  /** The GM's own powers. */
  catalogue: R['power'][];
  fight: Fight | null;
  characters: Character<R>[];
}

/** What this cover is worth, from a game's three numbers for light, medium and heavy. */
export function coverOf({ position }: Pick<Character, 'position'>, worth: readonly number[]): number | undefined {
  return position?.cover && worth[COVERS.indexOf(position.cover)];
}

/** The lowest id for a character made in this entry. One entry may make a whole group, and ids must stay in order of age. */
export function firstIdIn(entry: number): number {
  return entry * CHARACTER_LIMIT;
}

export function isNpc(character: Pick<Character, 'owner'>): boolean {
  return character.owner === null;
}

export function isHidden(character: Pick<Character, 'owner' | 'hidden'>): boolean {
  return isNpc(character) && character.hidden === true;
}

// Reads and writes are noted by key: the name of one of the state's fields, or a character's key.

const CHARACTER = 'character:';
/** Stands for every character, those yet to be made included. */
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

/** A power that is going. */
export interface Aimed extends Named {
  /** The id of the character that it is aimed at. */
  target?: number;
  /** Any further ones. */
  others?: number[];
  /** It was rolled in secret. */
  covert?: boolean;
  /** Only in the players' view: its target, and whatever would tell its roll's result, are left out. */
  concealed?: boolean;
}

export function aimedAt({ target, others = [] }: Aimed): number[] {
  return target === undefined ? [] : [target, ...others];
}
