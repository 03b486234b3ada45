// Brings the list of open decisions up to date after a command, and works out who must hear of the difference.

import { differs } from '#rules/differs';
import { deleteDecision, restartTimers } from '#store/decisions';
import type { Button } from '#table/card/button';
import type { Content, Outcome } from '#table/card/content';
import type { Decision } from '#table/decision';
import { delaysIn } from '#table/game/settings';
import type { OpenGame } from '#table/journal/open-game';
import { originOf } from '#table/journal/timeline';
import { NEEDED } from '#table/prompts';
import { endDecision, type News, nameIn } from './endings.ts';
import { type Change, type Found, findDecisions } from './find.ts';
import { playedAtOnce, pruneKept } from './kept.ts';
import { isPlayersTurn, type Listed, ownersOf, putDecision } from './list.ts';
import { saveTimer, timerAfter } from './timer.ts';

export interface Update extends News {
  /** The buttons to add to the entry's public card, and to the GM's. */
  onCard: { open: Button[]; secret: Button[] };
}

/**
 * A decision's wait goes on while it has the same owner. A user's characters share one wait in each turn of a fight,
 * so that the user gets one ping and one reminder.
 */
function waitOf(decision: Decision, listed: readonly Listed[], old: Listed | undefined): Listed | undefined {
  const isAlike = ({ owner, secret }: Listed): boolean => owner === decision.owner && secret === decision.secret;
  if (old && isAlike(old)) return old;
  return decision.turn ? listed.find((one) => one.turn === decision.turn && isAlike(one)) : undefined;
}

function buttonsOnCard(open: OpenGame, { state, entry }: Change, { kind, found }: Found, secret: boolean): Button[] {
  if (!kind.onCard || !entry || found.length === 0) return [];
  const origin = originOf(open, entry).number;
  const own = found.filter((one) => one.entry === origin && Boolean(one.secret) === secret);
  const isNamed = secret || own.length > 1;
  return own.flatMap((one) => kind.onCard?.(one, isNamed ? nameIn(open, state, one.characterId) : undefined) ?? []);
}

export function updateDecisions(open: OpenGame, change: Change): Update {
  const { context, game } = open;
  const { sql, origin, automatic } = context;
  const { state, entry } = change;
  const now = context.now();
  const all = context.decisionKinds.map((kind) => findDecisions(open, change, kind));
  const isNew = ({ listed, found }: Found): boolean =>
    found.some(({ key, secret }) => !secret && !listed.some((one) => one.key === key));
  const timer = timerAfter(open, state, () => all.some(isNew));
  const restarts =
    change.restarts || timer?.resumes || differs(delaysIn(state.settings), delaysIn(open.state.settings));
  if (restarts) restartTimers(sql, game.id, now);

  const news = pruneKept(open, state);
  // The bot plays no turn straight after an undo, because the GM may have more to undo.
  const playedByBot = entry?.kind === 'undo' || timer?.obstacle ? [] : playedAtOnce(open, state);
  const pings: string[] = [];
  const current: Listed[] = [];
  for (const { kind, listed, found } of all) {
    const gone = new Map(listed.map((one) => [one.key, one]));
    for (const decision of found) {
      const old = gone.get(decision.key);
      gone.delete(decision.key);
      const wait = waitOf(decision, listed, old);
      const isSpared = isPlayersTurn(decision) && playedByBot.includes(decision.characterId ?? 0);
      const untold = ownersOf(decision, state.gms).filter((userId) => !isSpared && !wait?.heard.includes(userId));
      // Nobody is pinged for a secret decision. The GM who brought it about has just seen it on their own card.
      const told = decision.secret
        ? untold.filter((userId) => userId === origin.userId && automatic === undefined)
        : untold;
      if (!decision.secret) pings.push(...told);
      if (old?.owner && old.owner !== decision.owner) pings.push(old.owner);
      const isRunning = wait && !restarts;
      const timing = { since: isRunning ? wait.since : now, reminded: isRunning ? wait.reminded : false };
      const listing = Object.assign({}, decision, timing, { heard: [...(wait?.heard ?? []), ...told] });
      if (old && old.entry !== listing.entry) deleteDecision(sql, game.id, old);
      if (differs(listing, old)) putDecision(sql, game.id, listing);
      current.push(listing);
    }
    for (const old of gone.values()) {
      deleteDecision(sql, game.id, old);
      news.push(endDecision(open, change, kind, old));
    }
  }
  if (timer) saveTimer(open, state, timer, current);

  const onCard = (secret: boolean): Button[] => all.flatMap((found) => buttonsOnCard(open, change, found, secret));
  return {
    pings: [...pings, ...news.flatMap((one) => one.pings)],
    lines: [...new Set(news.flatMap(({ lines }) => lines))],
    onCard: { open: onCard(false), secret: onCard(true) },
  };
}

const MOST_LINES = 12;

/** The buttons go after the reactions, since they are the other answer to the same hit. */
function withButtons(content: Content | undefined, added: readonly Button[]): Content | undefined {
  const { buttons = [] } = content ?? {};
  const after = buttons.findLastIndex(({ purpose }) => purpose === 'reaction') + 1;
  return content && added.length > 0 ? { ...content, buttons: buttons.toSpliced(after, 0, ...added) } : content;
}

/** Adds an update's buttons and lines to a command's outcome. Pings need a public card, so one is made if need be. */
export function withUpdate({ isGm }: OpenGame, outcome: Outcome, { lines: all, onCard }: Update): Outcome {
  const lines = all.length > MOST_LINES ? [...all.slice(0, MOST_LINES), '…and so are more.'] : all;
  const dropped: Content | undefined = all.length > 0 ? { card: { title: '', tone: 'warning', lines } } : undefined;
  outcome.dropped = outcome.open && dropped;
  outcome.open = withButtons(outcome.open, onCard.open) ?? dropped ?? (outcome.pings?.length ? NEEDED : undefined);
  if (isGm) outcome.private = withButtons(outcome.private, onCard.secret);
  return outcome;
}
