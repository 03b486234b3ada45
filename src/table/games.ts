import { z } from 'zod';
import { charactersOf, deleteCharacter, putCharacter } from '../store/characters.ts';
import {
  channelsOf,
  deleteGame,
  type GameColumns,
  type GameRow,
  insertChannel,
  insertGame,
  updateGame,
} from '../store/games.ts';
import type { Sql } from '../store/sql.ts';
import type { Registry } from './input/registry.ts';
import { changedKeys, characterIdIn } from './journal/images.ts';
import { type GameState, stateSchema } from './state.ts';
import type { System } from './system.ts';
import type { Visit } from './visit.ts';

export type Game = GameRow;

/** A game's stored state cannot be read. */
export class DamagedGame extends Error {
  constructor(
    readonly gameId: number,
    cause: unknown,
  ) {
    super(`game ${gameId} is damaged`, { cause });
  }
}

const gmsSchema = z.array(z.string());

/** Read apart from the rest, so that a damaged game can still be deleted or replaced. Unreadable, it has no GM. */
export function gmsOf(game: Game): string[] {
  try {
    return gmsSchema.parse(JSON.parse(game.gms));
  } catch {
    return [];
  }
}

export function loadState(sql: Sql, game: Game, system: System): GameState {
  const characters = charactersOf(sql, game.id);
  try {
    return stateSchema(system).parse({
      clock: game.clock,
      gms: JSON.parse(game.gms),
      settings: JSON.parse(game.settings),
      catalogue: JSON.parse(game.catalogue),
      characters: characters.map((data) => JSON.parse(data)),
    });
  } catch (error) {
    throw new DamagedGame(game.id, error);
  }
}

/** The channels of those games that cannot be loaded. */
export function unreadableChannels(sql: Sql, registry: Registry, games: readonly Game[]): string[] {
  return games.flatMap((game) => {
    try {
      loadState(sql, game, registry.system(game.system));
      return [];
    } catch {
      return channelsOf(sql, game.id);
    }
  });
}

function columnsOf({ clock, gms, settings, catalogue }: GameState): GameColumns {
  return { clock, gms: JSON.stringify(gms), settings: JSON.stringify(settings), catalogue: JSON.stringify(catalogue) };
}

/** Throws sooner than store what could not be read back. */
export function saveState(sql: Sql, gameId: number, system: System, state: GameState, keys: readonly string[]): void {
  const ids = keys.flatMap((key) => characterIdIn(key) ?? []);
  stateSchema(system).parse({ ...state, characters: state.characters.filter(({ id }) => ids.includes(id)) });
  if (ids.length < keys.length) updateGame(sql, gameId, columnsOf(state));
  for (const id of ids) {
    const character = state.characters.find((candidate) => candidate.id === id);
    if (character) putCharacter(sql, gameId, id, JSON.stringify(character));
    else deleteCharacter(sql, gameId, id);
  }
}

export function createGame(
  { sql, origin }: Visit,
  system: System,
  state: GameState,
  channelIds = [origin.channelId],
): Game {
  const game = insertGame(sql, { serverId: origin.serverId, system: system.id, ...columnsOf(state) });
  for (const channelId of channelIds) insertChannel(sql, channelId, game.id);
  saveState(sql, game.id, system, state, changedKeys({ ...state, characters: [] }, state));
  return game;
}

export function removeGame(visit: Visit, game: Game): void {
  deleteGame(visit.sql, game.id);
  visit.game = undefined;
}
