import type { Named } from '#text/names';
import type { Effect } from './effects.ts';
import type { Fight } from './order-of-play.ts';

export const CHARACTER_LIMIT = 100;
export const CATALOGUE_LIMIT = 500;

/** The types of one game's rules. The code that all games share reads only the fields that are named here. */
export interface Ruleset {
  sheet: { time: number; effects: Effect[]; active: Aimed[] };
  power: Named;
  event: { type: string };
  /** An event with the fields that its reader may not see left out. Only views and wording use this type. */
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
  /** An id is never reused, and a newer character always has a higher id. */
  id: number;
  name: string;
  /** The id of the user who plays the character, or null for an NPC. */
  owner: string | null;
  away: boolean;
  /** Players do not know that this NPC exists. */
  hidden?: boolean;
  /** Set only for wording an amended roll, and never stored: players knew this NPC then, but it is hidden now. */
  hiddenSince?: boolean;
  /** A hidden NPC's original name, kept while another character is using that name. */
  givenName?: string;
  /** The scene clock when the character last acted. */
  actedAt?: number;
  /** The standing order for an absent player in a fight. Without one, the bot passes. */
  order?: 'repeat';
  /** The entry of the character's last turn in the fight. */
  lastTurn?: number;
  /** For how many rounds in a row the bot has played the character's turns. */
  missed?: number;
  position?: Position;
  /** One member of a group keeps the sheet that the group was made from, for its reinforcements. */
  madeFrom?: R['sheet'];
  /** What each of an NPC's pools held before it spent from them, by pool name. New copies start with as much. */
  fullPools?: Record<string, number>;
  /** This NPC was down until the end of a fight woke it, and no command has named it since. */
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

/** The value of the character's cover, picked from a game's values for light, medium and heavy cover. */
export function coverOf({ position }: Pick<Character, 'position'>, worth: readonly number[]): number | undefined {
  return position?.cover && worth[COVERS.indexOf(position.cover)];
}

/** The lowest id for a character made in this entry. Each entry has a block of ids, since it may make a group. */
export function firstIdIn(entry: number): number {
  return entry * CHARACTER_LIMIT;
}

export function isNpc(character: Pick<Character, 'owner'>): boolean {
  return character.owner === null;
}

export function isHidden(character: Pick<Character, 'owner' | 'hidden'>): boolean {
  return isNpc(character) && character.hidden === true;
}

// Each read and write is recorded under a key, which is the name of a field of the state or a character's key.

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
  /** Set only in the players' view, when the power's target and the result of its roll have been left out. */
  concealed?: boolean;
}

export function aimedAt({ target, others = [] }: Aimed): number[] {
  return target === undefined ? [] : [target, ...others];
}
