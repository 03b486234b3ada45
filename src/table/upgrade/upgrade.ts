// Brings stored games to today's format, once. Nothing else in the program knows of an older one.

import { charactersOf, putCharacter } from '../../store/characters.ts';
import { entryBefore, lastEntry } from '../../store/entries.ts';
import { gameById, gamesBeforeFormat, setFormat, updateGame } from '../../store/games.ts';
import type { GameId } from '../../store/ids.ts';
import { type Sql, troubleOf } from '../../store/sql.ts';
import { putWait, waitRow } from '../../store/waits.ts';
import { FORMAT_VERSION } from '../archive/archive.ts';
import { differs } from '../differs.ts';
import type { Game } from '../games.ts';
import { columnsOf, storedState } from '../games.ts';
import { Journal } from '../journal/journal.ts';
import type { System } from '../system.ts';
import { upgradeBody, upgradeState, upgradeWait } from './format-3.ts';

/** Data that is too damaged to upgrade is left as it is, and refused when it is read. */
export function unlessDamaged<Value>(upgrade: () => Value): Value | undefined {
  try {
    return upgrade();
  } catch (error) {
    if (troubleOf(error)) throw error;
    return undefined;
  }
}

function upgradeStoredState(sql: Sql, game: Game, system: System): void {
  const state = unlessDamaged(() => upgradeState(system, storedState(game, charactersOf(sql, game.id))));
  if (!state) return;
  updateGame(sql, game.id, columnsOf(state));
  for (const character of state.characters) putCharacter(sql, game.id, character.id, JSON.stringify(character));
  const row = waitRow(sql, game.id);
  const data = row && unlessDamaged(() => upgradeWait(state, JSON.parse(row.data)));
  if (row && data) putWait(sql, game.id, { ...row, data: JSON.stringify(data) });
}

/** One entry at a time, with a commit every few milliseconds. */
export function upgradeJournal(sql: Sql, gameId: GameId, system: System): void {
  const [journal, last] = [new Journal(sql, gameId), lastEntry(sql, gameId)];
  let number = last?.number;
  sql.inSteps(() => {
    if (number === undefined) return false;
    const at = number;
    unlessDamaged(() => {
      const entry = journal.get(at);
      const body = entry.body && upgradeBody(system, entry.body);
      if (differs(body, entry.body)) journal.put({ ...entry, body });
    });
    number = entryBefore(sql, gameId, at);
    return true;
  });
}

/** A game is marked last, so one that was cut short is taken up again at the next start. */
export function upgradeGames(sql: Sql, systems: readonly System[]): void {
  for (const id of gamesBeforeFormat(sql, FORMAT_VERSION)) {
    const game = gameById(sql, id);
    const system = systems.find((candidate) => candidate.id === game?.system);
    if (!game || !system) continue;
    sql.lazily(() => {
      upgradeJournal(sql, id, system);
      upgradeStoredState(sql, game, system);
      setFormat(sql, id, FORMAT_VERSION);
    });
  }
}
