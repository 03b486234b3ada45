import { deleteOffer, offersMentioning } from '../store/buttons.ts';
import { charactersOf, charactersOwnedBy, deleteCharacter } from '../store/characters.ts';
import { scrubEntries } from '../store/entries.ts';
import { discardGame } from '../store/erase.ts';
import { gameById, gamesOfUser, updateGame } from '../store/games.ts';
import { deleteSeat } from '../store/seats.ts';
import type { Sql } from '../store/sql.ts';
import type { RequestContext } from './context.ts';
import { requireWorker } from './deadline.ts';
import { gmsOf } from './games.ts';

export function gamesKnowing({ sql, origin }: RequestContext): number {
  return gamesOfUser(sql, origin.userId).length;
}

function deleteOffers(sql: Sql, ids: string[]): void {
  sql.inSteps(() => {
    const id = ids.pop();
    if (id) deleteOffer(sql, id);
    return ids.length > 0;
  });
}

/**
 * The game goes on meanwhile, so the characters go last, in one transaction with the newest entries. So does the seat,
 * by which a second try finds the game if this one is cut short.
 */
function forgetIn({ sql, now, origin: { userId } }: RequestContext, gameId: number): void {
  let characters = charactersOwnedBy(sql, gameId, userId);
  let scrubbed = 0;
  const scrubMore = (): boolean => {
    const last = scrubEntries(
      sql,
      gameId,
      userId,
      characters.map(({ id }) => id),
      scrubbed,
    );
    scrubbed = last ?? scrubbed;
    return last !== undefined;
  };
  sql.inSteps(scrubMore);
  deleteOffers(
    sql,
    offersMentioning(
      sql,
      gameId,
      userId,
      characters.map(({ name }) => name),
    ),
  );

  deleteSeat(sql, gameId, userId);
  characters = charactersOwnedBy(sql, gameId, userId);
  while (scrubMore());
  for (const { id } of characters) deleteCharacter(sql, gameId, id);
  const game = gameById(sql, gameId);
  const gms = game ? gmsOf(game).filter((gm) => gm !== userId) : [];
  if (game) updateGame(sql, gameId, { ...game, gms: JSON.stringify(gms) });
  if (gms.length === 0 && charactersOf(sql, gameId).length === 0) discardGame(sql, gameId, now());
  sql.commit();
}

/** Removes the user from every game. It reads no sheet, so it works on a damaged game too. Returns the games whose boards now need an edit. */
export function forgetUser(context: RequestContext): number[] {
  const { sql, origin } = context;
  requireWorker();
  const games = gamesOfUser(sql, origin.userId);
  for (const { id } of games) forgetIn(context, id);
  deleteOffers(sql, offersMentioning(sql, null, origin.userId, []));
  return games.filter(({ boardMessageId }) => boardMessageId !== null).map(({ id }) => id);
}
