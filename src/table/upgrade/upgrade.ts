import { buttonRowsOf, buttonsById, setButtons } from '#store/buttons';
import { charactersOf, putCharacter } from '#store/characters';
import { entryRows } from '#store/entries';
import { gameById, gamesBeforeFormat, setFormat, updateGame } from '#store/games';
import type { GameId } from '#store/ids';
import { type Sql, troubleOf, waitingForUpgrade } from '#store/sql';
import { putWait, waitRow } from '#store/waits';
import { columnsOf, type Game, storedState } from '#table/game/games';
import { stateSchema } from '#table/game/state';
import { entrySchema } from '#table/journal/entry';
import { Journal } from '#table/journal/journal';
import type { System } from '#table/view/system';
import { parsedJson } from '#text/json';
import { UPGRADE_STEPS } from './steps.ts';
import { Upgrader } from './upgrader.ts';

function upgradeGame(sql: Sql, game: Game, system: System): void {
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
  const wait = waitRow(sql, game.id);
  if (wait) putWait(sql, game.id, { ...wait, data: JSON.stringify(upgrader.wait(JSON.parse(wait.data), state)) });
  upgrader.finish(sql, game);
}

/** Checks the format again, because another process may have upgraded the game since it was listed. */
function upgradeIfBehind(sql: Sql, systems: readonly System[], id: GameId, format: number): void {
  const game = gameById(sql, id);
  const system = systems.find((candidate) => candidate.id === game?.system);
  if (!game || !system || game.format >= format) return;
  upgradeGame(sql, game, system);
  setFormat(sql, id, format);
}

/**
 * Each game is upgraded in one transaction, so an interrupted upgrade is tried again at the next start. A damaged game
 * is skipped without stopping the others, and is upgraded once the host has repaired it.
 */
export function upgradeGames(sql: Sql, systems: readonly System[]): void {
  const latest = Math.max(...UPGRADE_STEPS.map(({ format }) => format));
  for (const id of gamesBeforeFormat(sql, latest)) {
    try {
      waitingForUpgrade(sql.db, () => sql.atomically(() => upgradeIfBehind(sql, systems, id, latest)));
    } catch (error) {
      if (troubleOf(error)) throw error;
    }
  }
}
