import { charactersOf, deleteCharactersOf } from '../store/characters.ts';
import { scrubEntries } from '../store/entries.ts';
import { deleteGame, gamesOfUser, updateGame } from '../store/games.ts';
import { deleteOffersOf } from '../store/offers.ts';
import { deleteSeats } from '../store/seats.ts';
import { gmsOf } from './games.ts';
import type { Visit } from './visit.ts';

export function gamesKnowing({ sql, origin }: Visit): number {
  return gamesOfUser(sql, origin.userId).length;
}

/** Removes the user from every game. It reads no sheet, so it works on a damaged game too. Returns the games whose boards now need an edit. */
export function forgetUser({ sql, origin: { userId } }: Visit): number[] {
  const games = gamesOfUser(sql, userId);
  for (const game of games) {
    const gms = gmsOf(game).filter((gm) => gm !== userId);
    const characters = deleteCharactersOf(sql, game.id, userId);
    scrubEntries(
      sql,
      game.id,
      userId,
      characters.map(({ id }) => id),
    );
    deleteOffersOf(
      sql,
      game.id,
      userId,
      characters.map(({ name }) => name),
    );
    updateGame(sql, game.id, { ...game, gms: JSON.stringify(gms) });
    if (gms.length === 0 && charactersOf(sql, game.id).length === 0) deleteGame(sql, game.id);
  }
  deleteOffersOf(sql, null, userId, []);
  deleteSeats(sql, userId);
  return games.filter(({ boardMessageId }) => boardMessageId !== null).map(({ id }) => id);
}
