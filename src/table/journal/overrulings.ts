// An amendment replays later entries. This file finds which of those entries were dropped or changed.

import type { EntryNumber } from '#store/ids';
import type { Head, Replay } from './entry.ts';
import type { Journal } from './journal.ts';
import { originOf } from './timeline.ts';

/** Says that a later amendment cancelled an entry or changed its result. `by` is that amendment. */
export interface Overruling extends Pick<Replay, 'retold'> {
  by: Head;
  dropped: boolean;
}

/** Returns a function that finds which amendment, if any, cancelled or changed an entry. `oldest` limits the search. */
export function overrulingsFrom(journal: Journal, oldest: EntryNumber): (entry: Head) => Overruling | undefined {
  const newestFirst = journal.amendmentsAfter(oldest).reverse();
  const replays = new Map<EntryNumber, Replay[]>();
  const replaysOf = ({ number }: Head): Replay[] => {
    const all = replays.get(number) ?? journal.get(number).body?.replays ?? [];
    replays.set(number, all);
    return all;
  };
  return (entry) => {
    const origin = originOf({ journal }, entry).number;
    for (const by of newestFirst) {
      if (by.number <= entry.number || !by.replayed?.includes(origin)) continue;
      const { dropped = false, changed, retold } = replaysOf(by).find((replay) => replay.entry === origin) ?? {};
      if (dropped || changed || retold) return { by, dropped, retold };
    }
    return undefined;
  };
}
