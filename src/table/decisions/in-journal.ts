// Finds the decisions that entries have opened and not settled. The journal records both, so an undo, a correction and
// an import need no code of their own.

import { entryNumberSchema } from '#store/ids';
import type { Decision, Settlement } from '#table/decision';
import type { DecisionKind } from '#table/decision-kind';
import type { Head } from '#table/journal/entry';
import type { Journal } from '#table/journal/journal';

function openedBy(kind: DecisionKind, { opens = [], channelId }: Head, origin: number): Decision[] {
  return opens.flatMap(({ entry = origin, details, ...opening }) => {
    const checked = opening.kind === kind.name ? (kind.details?.safeParse(details) ?? { success: true }) : undefined;
    if (!checked?.success) return [];
    const key = `${kind.name} ${entry} ${opening.characterId}`;
    return { key, entry, owner: null, channelId: channelId ?? undefined, details, ...opening };
  });
}

function fits({ upTo = Infinity, characterIds, sealed }: Settlement, decision: Decision): boolean {
  const isTheirs = characterIds?.includes(decision.characterId ?? 0) ?? true;
  return decision.entry <= upTo && isTheirs && (!sealed || decision.sealed === true);
}

/** `heads` must be oldest first, and must include every amendment from the first of them on. */
export function openIn(journal: Journal, kind: DecisionKind, heads: readonly Head[]): Decision[] {
  const standing = heads.filter(({ undoneBy }) => undoneBy === null);
  const replaced = new Set(standing.map(({ amends }) => amends));
  const origins = new Map<number | undefined, number>();
  const byEntry = new Map<number, Decision[]>();
  const settled = new Set<string>();
  const matterOf = ({ key, outcome }: Decision): string => `${key} ${outcome}`;
  const keepUnsettled = (entry: number, decisions: readonly Decision[]): void => {
    const open = decisions.filter((one) => !settled.has(matterOf(one)));
    if (open.length > 0) byEntry.set(entry, open);
    else byEntry.delete(entry);
  };

  for (const head of standing) {
    const { number, amends, overruled = [], settles } = head;
    const origin = origins.get(amends) ?? journal.originOf(head).number;
    origins.set(number, origin);
    const opened = openedBy(kind, head, origin);
    for (const entry of [origin, ...overruled]) {
      const own = opened.filter((one) => one.entry === entry);
      // A replayed entry stays in the channel where it was made.
      for (const one of entry === origin ? [] : own)
        one.channelId = journal.get(entryNumberSchema.parse(entry)).channelId ?? undefined;
      keepUnsettled(entry, own);
    }
    if (settles?.kind !== kind.name || replaced.has(number)) continue;
    const entries = settles.entry === undefined ? [...byEntry.keys()] : [origins.get(settles.entry) ?? settles.entry];
    for (const entry of entries.filter((one) => one < origin || settles.entry !== undefined)) {
      const open = byEntry.get(entry) ?? [];
      for (const one of open) if (fits(settles, one)) settled.add(matterOf(one));
      keepUnsettled(entry, open);
    }
  }
  return [...byEntry.values()].flat();
}
