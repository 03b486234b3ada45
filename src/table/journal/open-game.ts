import type { GameState } from '#rules/state';
import { type EntryNumber, isPrivateThread } from '#store/index';
import { Ledger } from '#table/dice/ledger';
import type { Game, RequestContext } from '#table/game/context';
import { loadState, systemOf } from '#table/game/games';
import type { System } from '#table/view/system';
import type { Head } from './entry.ts';
import { Journal } from './journal.ts';

/** One game, loaded for one request. It includes secrets, so it never leaves `src/table`. */
export interface OpenGame {
  context: RequestContext;
  game: Game;
  system: System;
  state: GameState;
  journal: Journal;
  ledger: Ledger;
  isGm: boolean;
  /** The number that the next entry will have. */
  number: EntryNumber;
}

export function openGame(context: RequestContext, game: Game): OpenGame {
  const system = systemOf(context, game.system);
  const state = loadState(context.sql, game, system);
  const journal = new Journal(context.sql, game.id);
  const isGm = state.gms.includes(context.origin.userId);
  const ledger = new Ledger(context, game.id);
  return { context, game, system, state, journal, ledger, isGm, number: journal.nextNumber() };
}

export function isInAnotherPrivateThread({ context: { sql, origin }, game }: OpenGame, { channelId }: Head): boolean {
  return channelId !== null && channelId !== origin.channelId && isPrivateThread(sql, game.id, channelId);
}
