import { z } from 'zod';
import { fightSchema, movedOn } from '#rules/order-of-play';
import { CATALOGUE_LIMIT, CHARACTER_LIMIT, characterSchema, type GameState, isHidden } from '#rules/state';
import { optionsSchema } from '#table/call';
import type { System } from '#table/view/system';
import { clip, haveDistinctNames, NAME_LIMIT, named, secondsIn } from '#text';

/** The format of stored games, exports and button ids. When you raise it, add a migration to ../upgrade/steps.ts. */
export const FORMAT_VERSION = 7;

function schemaFor(system: System): z.ZodType<GameState> {
  const areDistinct = (all: GameState['characters']): boolean =>
    new Set(all.map(({ id }) => id)).size === all.length && haveDistinctNames(all.filter((one) => !isHidden(one)));
  const character = characterSchema.extend({ madeFrom: system.sheetSchema.optional(), sheet: system.sheetSchema });
  return z.object({
    clock: z.int().min(0).multipleOf(system.mechanics.roundSeconds),
    gms: z.array(z.string()),
    settings: optionsSchema.refine((settings) => system.settingsSchema?.safeParse(settings).success ?? true),
    catalogue: z.array(system.powerSchema).max(CATALOGUE_LIMIT),
    fight: fightSchema.nullable(),
    characters: z
      .array(character)
      .max(CHARACTER_LIMIT, `a game holds ${CHARACTER_LIMIT} characters at most`)
      .refine(areDistinct, 'two characters share a name')
      .refine((all) => system.mechanics.isWithinDeck?.(all) ?? true, 'a card is held more often than the deck has it'),
  });
}

const schemas = new WeakMap<System, z.ZodType<GameState>>();

/** State is checked whenever it is read, so that damaged data stops its own game and cannot hang the bot. */
export function stateSchema(system: System): z.ZodType<GameState> {
  const schema = schemas.get(system) ?? z.compile(schemaFor(system));
  schemas.set(system, schema);
  return schema;
}

/**
 * Renames a hidden NPC to `Name (NPC)` if a visible character has the same name. Telling a player that the name is
 * taken would reveal the NPC.
 * This runs when the game is loaded. If a player's command did the renaming, that player could not undo the command.
 */
function withDistinctNames(state: GameState): GameState {
  if (!state.characters.some(isHidden)) return state;
  const taken = state.characters.filter((character) => !isHidden(character));
  const characters = state.characters.map((character) => {
    if (!isHidden(character)) return character;
    const wanted = character.givenName ?? character.name;
    let name = wanted;
    for (let count = 1; named(taken, name); count++)
      name = `${clip(wanted, NAME_LIMIT - 10)} (NPC${count > 1 ? ` ${count}` : ''})`;
    const renamed = { ...character, name, givenName: name === wanted ? undefined : wanted };
    taken.push(renamed);
    return renamed;
  });
  return { ...state, characters };
}

/** Removes deleted characters from the fight. `/forget-me` deletes characters, but does not update the fight. */
function withPresentMembers(state: GameState): GameState {
  const { fight, characters } = state;
  if (!fight) return state;
  const members = fight.members.filter((member) => characters.some(({ id }) => id === member.id));
  return { ...state, fight: movedOn({ ...fight, members }) };
}

export function readState(system: System, stored: object): GameState {
  return withPresentMembers(withDistinctNames(stateSchema(system).parse(stored)));
}

export interface SharedSettings {
  pace?: 'free' | 'gm';
  'typed-dice'?: boolean;
  /** `nudge` and `skip` each hold a span of real time, or `off`. */
  nudge?: string;
  skip?: string;
}

export function sharedSettingsIn(stored: GameState['settings']): SharedSettings {
  return stored as SharedSettings;
}

/** The milliseconds before the bot reminds a player, and before it plays their turn. `Infinity` means off. */
export function delaysIn(stored: GameState['settings']): { nudge: number; skip: number } {
  const { nudge, skip } = sharedSettingsIn(stored);
  const delay = (span?: string): number => (span ? 1000 * (secondsIn(String(span), Number.NaN) || Infinity) : Infinity);
  return { nudge: delay(nudge), skip: delay(skip) };
}
