// Brings the database's games to today's format, once. An import calls the same functions as it reads.

import type { GameState } from '../../rules/state.ts';
import { buttonRowsOf, buttonsById, setButtons } from '../../store/buttons.ts';
import { charactersOf, putCharacter } from '../../store/characters.ts';
import { entryRows } from '../../store/entries.ts';
import { gameById, gamesBeforeFormat, setFormat, updateGame } from '../../store/games.ts';
import type { GameId } from '../../store/ids.ts';
import { isBeforeFormat } from '../../store/migrate.ts';
import { type Sql, troubleOf, waitingForUpgrade } from '../../store/sql.ts';
import { putWait, waitRow } from '../../store/waits.ts';
import { FORMAT_VERSION } from '../game/format.ts';
import type { Game } from '../game/games.ts';
import { columnsOf, storedState } from '../game/games.ts';
import { stateSchema } from '../game/state.ts';
import { entrySchema } from '../journal/entry.ts';
import { Journal } from '../journal/journal.ts';
import { notifyGms } from '../post/notices.ts';
import type { System } from '../view/system.ts';
import { upgradeButtons, upgradeEntry, upgradeState, upgradeWait } from './format-3.ts';

/** Nothing, for text that is not JSON. */
function parsed(text: string): unknown {
  try {
    return JSON.parse(text);
  } catch {
    return undefined;
  }
}

function upgradeGame(sql: Sql, game: Game, system: System, state: GameState): void {
  const journal = new Journal(sql, game.id);
  for (const { head, body, ...columns } of entryRows(sql, game.id)) {
    const old = { ...Object(parsed(head)), ...columns, body: body && parsed(body) };
    const { data } = entrySchema.safeParse(
      upgradeEntry({ system, state, earlier: (number) => journal.get(number) }, old),
    );
    if (data) journal.put(data);
  }
  for (const id of buttonRowsOf(sql, game.id))
    setButtons(sql, id, JSON.stringify(upgradeButtons(parsed(buttonsById(sql, id)?.buttons ?? '') ?? [])));
  updateGame(sql, game.id, columnsOf(state));
  for (const character of state.characters) putCharacter(sql, game.id, character.id, JSON.stringify(character));
  const wait = waitRow(sql, game.id);
  if (wait) putWait(sql, game.id, { ...wait, data: JSON.stringify(upgradeWait(state, JSON.parse(wait.data))) });
  if (system.upgrade) notifyGms(sql, game, system.upgrade.notice.text, system.upgrade.notice.button);
  setFormat(sql, game.id, FORMAT_VERSION);
}

/** Another process may have upgraded the game, and played on, since the games were listed. */
function upgradeIfBehind(sql: Sql, systems: readonly System[], id: GameId): void {
  const game = gameById(sql, id);
  const system = systems.find((candidate) => candidate.id === game?.system);
  if (!game || !system || !isBeforeFormat(sql, id, FORMAT_VERSION)) return;
  const state = stateSchema(system).parse(upgradeState(system, storedState(game, charactersOf(sql, id))));
  upgradeGame(sql, game, system, state);
}

/**
 * Each game is read and written in one transaction, so one that was cut short is taken up again at the next start. So is
 * one whose state is damaged: it stops alone, and is upgraded if the host mends it.
 */
export function upgradeGames(sql: Sql, systems: readonly System[]): void {
  for (const id of gamesBeforeFormat(sql, FORMAT_VERSION)) {
    try {
      waitingForUpgrade(sql.db, () => sql.atomically(() => upgradeIfBehind(sql, systems, id)));
    } catch (error) {
      if (troubleOf(error)) throw error;
    }
  }
}
