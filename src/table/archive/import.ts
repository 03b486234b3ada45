import { putSeat } from '../../store/seats.ts';
import { Ledger } from '../dice/ledger.ts';
import { createGame, type Game } from '../games.ts';
import { Journal } from '../journal/journal.ts';
import { cleanText } from '../reply/markup.ts';
import { type GameState, stateSchema } from '../state.ts';
import type { System } from '../system.ts';
import type { Visit } from '../visit.ts';
import { type Archive, damaged, firstIssue, unpack } from './archive.ts';

/** An export that has passed every check. */
export interface Arrival {
  archive: Archive;
  system: System;
  state: GameState;
}

function ascending(numbers: readonly number[]): boolean {
  return numbers.every((number, index) => number > (numbers[index - 1] ?? 0));
}

export function readExport({ registry }: Visit, bytes: Buffer): Arrival {
  const archive = unpack(bytes);
  const system = registry.system(archive.system);
  const state = stateSchema(system).safeParse(archive.state);
  if (!state.success) throw damaged(`state.${firstIssue(state.error)}`);
  const { entries, dice } = archive;
  const numberings = [
    entries.map(({ number }) => number),
    dice.map(({ series }) => series),
    ...dice.map(({ rolls }) => rolls.map(({ n }) => n)),
  ];
  if (!numberings.every(ascending)) throw damaged('its entries or rolls are out of order');
  const last = entries.at(-1)?.number ?? 0;
  if (state.data.characters.some(({ id, name }) => id > last || name !== cleanText(name)))
    throw damaged('a character does not fit its journal');
  return { archive, system, state: state.data };
}

export function importGame(visit: Visit, { archive, system, state }: Arrival, channelIds?: string[]): Game {
  const game = createGame(visit, system, state, channelIds);
  const journal = new Journal(visit.sql, game.id);
  const ledger = new Ledger(visit, game.id);
  for (const entry of archive.entries) journal.append(entry);
  for (const series of archive.dice) ledger.adopt(series);
  for (const seat of archive.seats) putSeat(visit.sql, game.id, seat);
  return game;
}
