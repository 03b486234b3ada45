import { characterKey } from '../../rules/state.ts';
import { buttonsMentioning, deleteButtons } from '../../store/buttons.ts';
import { charactersOf, charactersOwnedBy, deleteCharacter } from '../../store/characters.ts';
import { nextEntryNumber, scrubEntries } from '../../store/entries.ts';
import { discardGame } from '../../store/erase.ts';
import { gameById, gamesOfUser, setGmLeft, updateGame } from '../../store/games.ts';
import type { EntryNumber, GameId } from '../../store/ids.ts';
import { deleteNotices } from '../../store/notices.ts';
import { deletePostsMentioning } from '../../store/outbox.ts';
import { deleteSeat } from '../../store/seats.ts';
import type { Sql } from '../../store/sql.ts';
import { deleteKeptCall, forgetInWait, keptCalls } from '../../store/waits.ts';
import { requireWorker } from '../deadline.ts';
import type { RequestContext } from '../game/context.ts';
import { gmsOf } from '../game/games.ts';

/** Erasing commits in steps, so its failure is the one that may have changed something. */
export class PartlyErased extends Error {}

export function gamesKnowing({ sql, origin }: RequestContext): number {
  return gamesOfUser(sql, origin.userId).length;
}

function deleteAll(sql: Sql, ids: string[]): void {
  sql.inSteps(() => {
    const id = ids.pop();
    if (id) deleteButtons(sql, id);
    return ids.length > 0;
  });
}

/**
 * The game goes on meanwhile, so the characters go last, in one transaction with the newest entries. So does the seat,
 * by which a second try finds the game if this one is cut short.
 */
function forgetIn({ sql, now, origin: { userId } }: RequestContext, gameId: GameId): void {
  let characters = charactersOwnedBy(sql, gameId, userId);
  let scrubbed: EntryNumber | undefined;
  const scrubMore = (): boolean => {
    const last = scrubEntries(
      sql,
      gameId,
      [userId, ...characters.flatMap(({ id }) => [id, characterKey(id)])],
      scrubbed,
    );
    scrubbed = last ?? scrubbed;
    return last !== undefined;
  };
  sql.inSteps(scrubMore);
  deleteAll(
    sql,
    buttonsMentioning(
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
  for (const kept of keptCalls(sql, gameId)) if (kept.userId === userId) deleteKeptCall(sql, gameId, kept.characterId);
  deletePostsMentioning(sql, gameId, userId);
  const game = gameById(sql, gameId);
  const gms = game ? gmsOf(game).filter((gm) => gm !== userId) : [];
  if (game) updateGame(sql, gameId, { ...game, gms: JSON.stringify(gms) });
  if (game && gms.length === 0 && gmsOf(game).length > 0) setGmLeft(sql, gameId, nextEntryNumber(sql, gameId));
  deleteNotices(sql, gameId, userId);
  // The fight may now have come to someone else's turn.
  forgetInWait(sql, gameId, userId, now());
  if (gms.length === 0 && charactersOf(sql, gameId).length === 0) discardGame(sql, gameId, now());
  sql.commit();
}

/** Removes the user from every game. It reads no sheet, so it works on a damaged game too. Returns the games whose boards now need an edit. */
export function forgetUser(context: RequestContext): GameId[] {
  const { sql, origin } = context;
  requireWorker();
  const games = gamesOfUser(sql, origin.userId);
  try {
    for (const { id } of games) forgetIn(context, id);
    deleteAll(sql, buttonsMentioning(sql, null, origin.userId, []));
  } catch (cause) {
    throw new PartlyErased('erasing was cut short', { cause });
  }
  return games.filter(({ boardMessageId }) => boardMessageId !== null).map(({ id }) => id);
}
