// Brings the list of open decisions up to date after a command, and works out who must hear of the difference.

import { differs } from '#rules/differs';
import type { GameState } from '#rules/state';
import { channelsOf, deleteDecision, entryNumberSchema, restartTimers } from '#store/index';
import { requireWorker } from '#table/deadline';
import type { Decision } from '#table/decision';
import type { DecisionKind } from '#table/decision-kind';
import { delaysIn } from '#table/game/state';
import type { Head } from '#table/journal/entry';
import type { OpenGame } from '#table/journal/open-game';
import { type Change, endDecision, type News, pruneKept, type Update } from './endings.ts';
import { openIn } from './in-journal.ts';
import { decisionsOfKind, isPlayersTurn, type Listed, ownersOf, putDecision } from './list.ts';
import { playedAtOnce, saveTimer, timerAfter } from './timer.ts';

interface Listing extends Change {
  /** The number of the entry that has just been made, or of the entry that it amends. */
  origin?: number;
  /** The characters whose turns the bot is about to play. Their players are spared the ping. */
  playedByBot: readonly number[];
}

type Found = { kind: DecisionKind; listed: Listed[]; found: Decision[] };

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
  return reachesAll ? 0 : Math.min(...affected.map((head) => open.journal.originOf(head).number));
}

/** Asks one kind which of its decisions are open now, and reads those that the stored list has. */
function findDecisions(open: OpenGame, change: Change, kind: DecisionKind): Found {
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

/**
 * A decision's wait goes on while it has the same owner. A user's characters share one wait in each turn of a fight,
 * so that the user gets one ping and one reminder.
 */
function runningWait(decision: Decision, old: Listed | undefined, listed: readonly Listed[]): Listed | undefined {
  const isAlike = ({ owner, secret }: Listed): boolean => owner === decision.owner && secret === decision.secret;
  if (old && isAlike(old)) return old;
  return decision.turn ? listed.find((one) => one.turn === decision.turn && isAlike(one)) : undefined;
}

/** The owners who hear of the decision with this command. */
function newlyTold({ context }: OpenGame, listing: Listing, decision: Decision, wait: Listed | undefined): string[] {
  if (isPlayersTurn(decision) && listing.playedByBot.includes(decision.characterId ?? 0)) return [];
  const untold = ownersOf(decision, listing.state.gms).filter((userId) => !wait?.heard.includes(userId));
  if (!decision.secret) return untold;
  // Nobody is pinged for a secret decision, but a GM whose own command opens it sees it on that command's card.
  const isOnOwnCard = decision.entry === listing.origin && context.automatic === undefined;
  return isOnOwnCard ? untold.filter((userId) => userId === context.origin.userId) : [];
}

/** Stores one kind's open decisions, and ends the others. */
function relist(open: OpenGame, listing: Listing, { kind, listed, found }: Found): { current: Listed[]; news: News[] } {
  const { sql, now } = open.context;
  const gone = new Map(listed.map((one) => [one.key, one]));
  const pings: string[] = [];
  const current = found.map((decision) => {
    const old = gone.get(decision.key);
    gone.delete(decision.key);
    const wait = runningWait(decision, old, listed);
    const told = newlyTold(open, listing, decision, wait);
    if (!decision.secret) pings.push(...told);
    if (old?.owner && old.owner !== decision.owner) pings.push(old.owner);
    const { since, reminded } = wait && !listing.restarts ? wait : { since: now(), reminded: false };
    const owners = ownersOf(decision, listing.state.gms);
    const heard = owners.filter((userId) => told.includes(userId) || wait?.heard.includes(userId));
    const one = Object.assign({}, decision, { since, reminded, heard });
    if (differs(one, old)) putDecision(sql, open.game.id, one);
    return one;
  });
  const endings = [...gone.values()].map((old) => {
    deleteDecision(sql, open.game.id, old);
    return endDecision(open, listing, kind, old);
  });
  return { current, news: [{ pings, lines: [] }, ...endings] };
}

function opensPublicly({ listed, found }: Found): boolean {
  return found.some(({ key, secret }) => !secret && !listed.some((one) => one.key === key));
}

export function updateDecisions(open: OpenGame, change: Change): Update {
  const { context, game, state: before } = open;
  const { state, entry, requestKey } = change;
  // Nobody can play an imported game until it has a channel, so its whole journal is searched without the write lock.
  if (entry && change.restarts && channelsOf(context.sql, game.id).length === 0) {
    requireWorker();
    context.sql.commit();
  }
  const all = context.decisionKinds.map((kind) => findDecisions(open, change, kind));
  const timer = timerAfter(open, state, () => all.some(opensPublicly));
  const restarts = change.restarts || timer?.resumes || differs(delaysIn(state.settings), delaysIn(before.settings));
  if (restarts) restartTimers(context.sql, game.id, context.now());

  const dropped = pruneKept(open, state);
  // The bot plays no turn straight after an undo, because the GM may have more to undo.
  const playedByBot = entry?.kind === 'undo' || timer?.obstacle ? [] : playedAtOnce(open, state);
  const origin = entry && open.journal.originOf(entry).number;
  const listing = { state, entry, requestKey, restarts, origin, playedByBot };
  const changed = all.filter(({ listed, found }) => listed.length + found.length > 0);
  const results = changed.map((found) => relist(open, listing, found));
  const current = results.flatMap((one) => one.current);
  if (timer) saveTimer(open, state, timer, current);

  const news = [...dropped, ...results.flatMap((one) => one.news)];
  return {
    pings: news.flatMap(({ pings }) => pings),
    lines: [...new Set(news.flatMap(({ lines }) => lines))],
    ofEntry: current.filter((one) => one.entry === origin),
  };
}
