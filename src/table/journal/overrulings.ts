import type { EntryNumber } from '#store/ids';
import type { Head, Replay } from './entry.ts';
import type { Journal } from './journal.ts';
import { originOf } from './timeline.ts';
// What amendments have made of the later entries that they played again.

/** How an entry now stands, where an amendment of an earlier entry has dropped it or changed how it went. */
export interface Overruling extends Pick<Replay, 'retold'> {
  by: Head;
  dropped: boolean;
}

/** Answers for the entries from `oldest` on, and reads each amendment once. */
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
