import { buttonRowsOf, buttonsById, setButtons } from '#store/buttons';
import { charactersOf, putCharacter } from '#store/characters';
import { entryRows } from '#store/entries';
import { channelsOf, gameById, gamesBeforeFormat, setGameColumn, updateGame } from '#store/games';
import type { GameId } from '#store/ids';
import { troubleOf, waitingForUpgrade } from '#store/sql';
import type { ActionOf } from '#table/action/action';
import { botContext } from '#table/game/channels';
import type { Services } from '#table/game/context';
import { columnsOf, storedState } from '#table/game/games';
import { stateSchema } from '#table/game/state';
import { entrySchema } from '#table/journal/entry';
import { Journal, type OpenGame, openGame } from '#table/journal/journal';
import { parsedJson } from '#text';
import { makeFirstList } from './format-6.ts';
import { UPGRADE_STEPS } from './steps.ts';
import { Upgrader, unlessDamaged } from './upgrader.ts';

/** The first format in which a game has a list of open decisions. */
const FORMAT_WITH_LIST = 6;

function upgradeGame(services: Services, actionOf: ActionOf, gameId: GameId, format: number): void {
  const { sql, systems } = services;
  const game = gameById(sql, gameId);
  const system = systems.find(({ id }) => id === game?.system);
  // The format is checked again, because another process may have upgraded the game since it was listed.
  if (!game || !system || game.format >= format) return;
  const upgrader = new Upgrader(system, game.format);
  const state = stateSchema(system).parse(upgrader.state(storedState(game, charactersOf(sql, game.id))));
  const journal = new Journal(sql, game.id);
  for (const { head, body, ...columns } of entryRows(sql, game.id)) {
    const old = { ...Object(parsedJson(head)), ...columns, body: body && parsedJson(body) };
    const { data } = entrySchema.safeParse(upgrader.entry(old, { state, earlier: (number) => journal.get(number) }));
    if (data) journal.put(data);
  }
  for (const id of buttonRowsOf(sql, game.id))
    setButtons(sql, id, JSON.stringify(upgrader.buttons(parsedJson(buttonsById(sql, id)?.buttons ?? '') ?? [])));
  updateGame(sql, game.id, columnsOf(state));
  for (const character of state.characters) putCharacter(sql, game.id, character.id, JSON.stringify(character));
  upgrader.finish(sql, game);

  const upgraded = { ...game, ...columnsOf(state) };
  const [channelId] = channelsOf(sql, game.id);
  const open = (): OpenGame =>
    openGame({ ...botContext(services, upgraded, channelId ?? ''), automatic: '' }, upgraded);
  upgrader.game(open, actionOf);
  if (channelId && game.format < FORMAT_WITH_LIST) unlessDamaged(undefined, () => makeFirstList(open()));
  setGameColumn(sql, gameId, 'format', format);
}

/**
 * Each game is upgraded in one transaction, so an interrupted upgrade is tried again at the next start. A damaged game
 * is skipped without stopping the others, and is upgraded once the host has repaired it.
 */
export function upgradeGames(services: Services, actionOf: ActionOf): void {
  const { sql } = services;
  const latest = Math.max(...UPGRADE_STEPS.map(({ format }) => format));
  for (const id of gamesBeforeFormat(sql, latest)) {
    try {
      waitingForUpgrade(sql.db, () => sql.atomically(() => upgradeGame(services, actionOf, id, latest)));
    } catch (error) {
      if (troubleOf(error)) throw error;
    }
  }
}
