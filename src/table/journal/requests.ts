// Some entries wait for the GM's answer, such as a whisper to the GM. This file calls them requests.

import type { GameState } from '#rules/state';
import type { EntryNumber } from '#store/ids';
import type { Journal } from './journal.ts';
import { overrulingsFrom } from './overrulings.ts';

const ENTRIES_SEARCHED = 5000;
export const MOST_REQUESTS = 100;

export interface RequestToGm {
  /** The entry as it was first made. */
  origin: EntryNumber;
  /** The entry's latest version. */
  entry: EntryNumber;
  characterId: number;
  isWhisper: boolean;
}

/** The unanswered requests, oldest first. The list is derived from the journal, so it stays correct after an undo. */
export function requestsToGm(journal: Journal, { characters }: GameState): RequestToGm[] {
  const open = new Map<EntryNumber, RequestToGm>();
  const origins = new Map<EntryNumber, EntryNumber>();
  const answered = new Set<EntryNumber>();
  const heads = journal.headsForGm(ENTRIES_SEARCHED);
  const replaced = new Set(heads.map(({ amends, undoneBy }) => (undoneBy === null ? amends : undefined)));
  for (const { number, amends, awaitsGm, answers, sealed, undoneBy } of heads) {
    const origin = amends === undefined ? number : (origins.get(amends) ?? amends);
    origins.set(number, origin);
    if (undoneBy !== null) continue;
    if (awaitsGm) open.set(origin, { origin, entry: number, characterId: awaitsGm, isWhisper: sealed === true });
    else open.delete(origin);
    if (!answers || replaced.has(number)) continue;
    if (answers.entry) answered.add(origins.get(answers.entry) ?? answers.entry);
    for (const request of open.values()) {
      const isTheirWhisper = request.isWhisper && request.origin < origin && request.characterId === answers.whispersOf;
      if (isTheirWhisper || request.entry <= (answers.upTo ?? 0)) answered.add(request.origin);
    }
  }
  const requests = [...open.values()].filter(
    ({ origin, characterId }) => !answered.has(origin) && characters.some(({ id }) => id === characterId),
  );
  if (!requests[0]) return [];
  const overrulingOf = overrulingsFrom(journal, requests[0].origin);
  return requests.filter(({ entry }) => {
    const { dropped, retold } = overrulingOf(journal.get(entry)) ?? {};
    return !dropped && (!retold || retold.awaitsGm !== undefined);
  });
}
