// Asks each kind of decision which of its decisions are open now, and compares that with the stored list.

import type { GameState } from '#rules/state';
import { entryNumberSchema } from '#store/ids';
import type { Decision } from '#table/decision';
import type { DecisionKind } from '#table/decision-kind';
import type { Entry, Head } from '#table/journal/entry';
import type { OpenGame } from '#table/journal/open-game';
import { originOf } from '#table/journal/timeline';
import { openIn } from './in-journal.ts';
import { decisionsOfKind, type Listed } from './list.ts';

export interface Change {
  state: GameState;
  /** The entry that has just been stored, if the command made one. */
  entry?: Entry;
  /** A new request to the GM. */
  request?: Decision;
  /** The key of a request that has been answered or withdrawn. */
  requestKey?: string;
  /** Every wait starts afresh, and the whole journal is searched. */
  restarts?: boolean;
}

export interface Found {
  kind: DecisionKind;
  listed: Listed[];
  found: Decision[];
}

function hasSameCast({ characters: before }: GameState, { characters: now }: GameState): boolean {
  return before.length === now.length && before.every(({ id }, index) => id === now[index]?.id);
}

/** The oldest entry whose lasting decisions the change can have opened, closed or given to someone else. */
function oldestAffected(open: OpenGame, { state, entry, restarts }: Change, kind: DecisionKind): number {
  if (!entry) return restarts ? 0 : open.number;
  const earlier = [...(entry.body?.undid ?? []), ...(entry.amends ? [entry.amends] : [])];
  const affected: Head[] = [entry, ...earlier.map((number) => open.journal.get(number))];
  const reachesAll =
    restarts ||
    entry.kind === 'redo' ||
    entry.touched.includes('gms') ||
    !hasSameCast(open.state, state) ||
    affected.some(({ settles }) => settles?.kind === kind.name);
  return reachesAll ? 0 : Math.min(...affected.map((head) => originOf(open, head).number));
}

export function findDecisions(open: OpenGame, change: Change, kind: DecisionKind): Found {
  const { context, game, journal, number } = open;
  const { state, entry, request, requestKey } = change;
  const from = kind.isLasting ? oldestAffected(open, change, kind) : 0;
  // A new entry has no decisions in the list yet.
  const listed = from === number ? [] : decisionsOfKind(context.sql, game.id, kind.name, from);
  const added = request?.kind === kind.name ? [request] : [];
  const found = kind.find({
    state,
    number,
    made: entry && { userId: entry.userId, call: entry.body?.call },
    mechanics: open.system.mechanics,
    listed: [...listed.filter(({ key }) => key !== requestKey && key !== request?.key), ...added],
    inJournal() {
      const first = kind.isLasting ? from : journal.firstUnexpired(number, state.clock);
      if (first === undefined) return [];
      const heads = first === entry?.number ? [entry] : journal.headsAbout(kind.name, first);
      return openIn(journal, kind, heads).filter((one) => one.entry >= from);
    },
    sourceOf(asked) {
      const [head] = journal.headsFrom(entryNumberSchema.parse(asked));
      return { askerId: head?.userId ?? undefined, channelId: head?.channelId ?? undefined };
    },
    isReplaced(amended) {
      const version = entryNumberSchema.parse(amended);
      const [head] = journal.headsFrom(version);
      return head?.undoneBy !== null || journal.latestVersion(version) !== version;
    },
  });
  return { kind, listed, found };
}
