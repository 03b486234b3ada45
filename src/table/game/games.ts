import { isDeepStrictEqual } from 'node:util';
import { GameFull } from '#rules/scene';
import { CHARACTER_LIMIT, characterIdsIn, type GameState, isHidden, isNpc } from '#rules/state';
import type { EntryNumber, GameId } from '#store/ids';
import * as store from '#store/index';
import type { Sql } from '#store/sql';
import type { System } from '#table/view/system';
import { fold, haveDistinctNames, type Named, named, quoted, Refusal } from '#text';
import type { Game, RequestContext } from './context.ts';
import { FORMAT_VERSION, readState, stateSchema } from './state.ts';

export class DamagedGame extends Error {}

export function systemOf({ systems }: { systems: readonly System[] }, id: string): System {
  const system = systems.find((candidate) => candidate.id === id);
  if (!system)
    throw new Refusal(`This release of psibot does not know the game ${quoted(id)}. Ask the host to upgrade.`);
  return system;
}

/** Refuses if the game changed while a worker ran the command. For example, /forget-me may have run meanwhile. */
function requireUnchanged(sql: Sql, game: Game, characters: readonly string[], next: EntryNumber): void {
  const isUnchanged =
    store.gameById(sql, game.id)?.gms === game.gms &&
    store.nextEntryNumber(sql, game.id) === next &&
    isDeepStrictEqual(store.charactersOf(sql, game.id), characters);
  if (!isUnchanged)
    throw new Refusal('The game changed while that was being worked out, so nothing was done. Try again.');
}

/** Assembles the game's stored JSON into a state, without checking it. */
export function storedState(game: Game, characters: readonly string[]): GameState {
  return {
    clock: game.clock,
    gms: JSON.parse(game.gms),
    settings: JSON.parse(game.settings),
    catalogue: JSON.parse(game.catalogue),
    fight: JSON.parse(game.fight ?? 'null'),
    characters: characters.map((data) => JSON.parse(data)),
  };
}

export function loadState(sql: Sql, game: Game, system: System): GameState {
  const characters = store.charactersOf(sql, game.id);
  if (!sql.db.inTransaction) {
    const next = store.nextEntryNumber(sql, game.id);
    sql.beforeWriting(() => requireUnchanged(sql, game, characters, next));
  }
  try {
    return readState(system, storedState(game, characters));
  } catch (cause) {
    throw new DamagedGame(`game ${game.id} is damaged`, { cause });
  }
}

export function unreadableChannels(sql: Sql, systems: readonly System[], games: readonly Game[]): string[] {
  return games.flatMap((game) => {
    try {
      loadState(sql, game, systemOf({ systems }, game.system));
      return [];
    } catch {
      return store.channelsOf(sql, game.id);
    }
  });
}

export function columnsOf({ clock, gms, settings, catalogue, fight }: GameState): store.GameColumns {
  return {
    clock,
    gms: JSON.stringify(gms),
    settings: JSON.stringify(settings),
    catalogue: JSON.stringify(catalogue),
    fight: fight && JSON.stringify(fight),
  };
}

/** Ten thousand years, in seconds. An import refuses a later time, so that the clock cannot overflow. */
export const LATEST_TIME = 10_000 * 365 * 86_400;

function requireStorable({ clock, characters }: GameState): void {
  const shown = characters.filter((character) => !isHidden(character));
  const twin = haveDistinctNames(shown) ? undefined : shown.find((one) => named(shown, fold(one.name)) !== one);
  if (twin) throw new Refusal(`Two characters would be named ${twin.name}, so nothing was done. Rename one first.`);
  if (characters.length > CHARACTER_LIMIT) throw new GameFull();
  if (clock > LATEST_TIME || characters.some(({ sheet }) => sheet.time > LATEST_TIME))
    throw new Refusal('A game’s clock stops at 10,000 years, so nothing was changed. Take a shorter span.');
}

/** Validates first, so that nothing is stored that could not be read back. */
export function saveState(sql: Sql, gameId: GameId, system: System, state: GameState, keys: readonly string[]): void {
  requireStorable(state);
  // The schema below sees only the characters who have changed.
  if (system.mechanics.isWithinDeck?.(state.characters) === false) throw new Error('a card has been doubled');
  const ids = characterIdsIn(keys);
  const changesGameRow = ids.length < keys.length;
  const { characters } = stateSchema(system).parse({
    ...state,
    catalogue: keys.includes('catalogue') ? state.catalogue : [],
    characters: state.characters.filter(({ id }) => ids.includes(id)),
  });
  if (changesGameRow) store.updateGame(sql, gameId, columnsOf(state));
  for (const id of ids) {
    const character = characters.find((candidate) => candidate.id === id);
    if (character) store.putCharacter(sql, gameId, id, JSON.stringify(character));
    else store.deleteCharacter(sql, gameId, id);
  }
}

export function createGame({ sql, origin }: RequestContext, system: System, state: GameState): Game {
  const identity = { serverId: origin.serverId, system: system.id, format: FORMAT_VERSION };
  const game = store.insertGame(sql, { ...identity, ...columnsOf(state) });
  store.insertChannel(sql, origin.channelId, game.id);
  return game;
}

export function removeGame(context: RequestContext, game: Game): void {
  store.discardGame(context.sql, game.id, context.now());
  context.game = undefined;
}

/** The names of the players' characters, without the cost of reading their sheets. */
export function playersIn({ sql }: RequestContext, game: Game): Named[] {
  return store.namesAndOwners(sql, game.id).filter((one) => !isNpc(one));
}
