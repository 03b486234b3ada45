import { z } from 'zod';
import { haveDistinctNames, NAME_LIMIT } from '../rules/names.ts';
import { callSchema, type Options } from './input/call.ts';
import type { Ruleset, System } from './system.ts';

export const CHARACTER_LIMIT = 100;
export const CATALOGUE_LIMIT = 500;

export interface Character<R extends Ruleset = Ruleset> {
  /** The number of the entry that created it, so ids are never reused and sort by age. */
  id: number;
  name: string;
  /** An NPC has none. */
  owner: string | null;
  away: boolean;
  /** An NPC whose very name is kept from the players. */
  hidden?: boolean;
  /** The scene clock when it last acted. */
  actedAt?: number;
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
  characters: Character<R>[];
}

export function isNpc(character: { owner: string | null }): boolean {
  return character.owner === null;
}

export function isHidden(character: Pick<Character, 'owner' | 'hidden'>): boolean {
  return isNpc(character) && character.hidden === true;
}

function schemaFor(system: System): z.ZodType<GameState> {
  const character = z.object({
    id: z.int(),
    name: z.string().min(1).max(NAME_LIMIT),
    owner: z.string().nullable(),
    away: z.boolean(),
    hidden: z.boolean().optional(),
    actedAt: z.int().optional(),
    sheet: system.sheetSchema,
  });
  return z.object({
    clock: z.int().min(0).multipleOf(system.mechanics.roundSeconds),
    gms: z.array(z.string()),
    settings: callSchema.shape.options.refine((settings) => system.settingsSchema?.safeParse(settings).success ?? true),
    catalogue: z.array(system.powerSchema).max(CATALOGUE_LIMIT),
    characters: z
      .array(character)
      .max(CHARACTER_LIMIT, `a game holds ${CHARACTER_LIMIT} characters at most`)
      .refine(
        (all) => new Set(all.map(({ id }) => id)).size === all.length && haveDistinctNames(all),
        'two characters share a name',
      ),
  });
}

const schemas = new WeakMap<System, z.ZodType<GameState>>();

/** State is checked whenever it is read, so that damaged data stops its own game and cannot hang the bot. */
export function stateSchema(system: System): z.ZodType<GameState> {
  const schema = schemas.get(system) ?? z.compile(schemaFor(system));
  schemas.set(system, schema);
  return schema;
}
