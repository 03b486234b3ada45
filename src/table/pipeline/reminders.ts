// Reminds people, once, of the decisions that have waited as long as the `nudge` setting. A reminder is not an entry.

import type { Card } from '#table/card/card';
import type { News } from '#table/decisions/endings';
import { decisionsIn, isPlayersTurn, type Listed, ownersOf, putDecision } from '#table/decisions/list';
import { Decisions } from '#table/decisions/reading';
import { saveTimer } from '#table/decisions/timer';
import { updateDecisions } from '#table/decisions/update';
import { delaysIn, sharedSettingsIn } from '#table/game/state';
import type { OpenGame } from '#table/journal/open-game';
import { waitOf } from '#table/post/outbox';
import { enqueue } from '#table/post/pings';
import { ACT, NEEDED, RECAP } from '#table/prompts';

/** Posts a card that says whose turn it is, and describes the decisions in `due`. */
export function remind(open: OpenGame, title: string, { lines, pings }: News, due: readonly Listed[] = []): void {
  const { context, game } = open;
  const decisions = new Decisions(open, 'channel');
  const dueKeys = new Set(due.map(({ key }) => key));
  const shown = decisions.all.filter(({ key, turn }) => turn || dueKeys.has(key));
  // Each player gets the buttons for what is theirs. The GM's are in /act, since some have no place on a public card.
  const part = decisions.describe(shown.map((one) => ({ ...one, maySettle: one.owner !== null || Boolean(one.turn) })));
  const unshown = due.some(({ key }) => !shown.some((one) => one.key === key)) ? NEEDED.card.lines : [];
  const card: Card = { title, tone: 'warning', lines: [...lines, ...part.lines, ...unshown] };
  const buttons = [ACT, RECAP, ...part.buttons.filter(({ call }) => call.command !== ACT.call.command)];
  enqueue({ ...context, call: { command: '', options: {} } }, game.id, { open: { card, buttons }, pings });
}

/** Brings the list up to date without making an entry. */
export function refreshDecisions(open: OpenGame): News {
  // An empty `automatic` marks the update as the bot's own doing, and so nobody counts as having seen it.
  return updateDecisions({ ...open, context: { ...open.context, automatic: '' } }, { state: open.state });
}

/** Sends all due reminders in one post. Returns the ids of the characters whose turns the bot must now play. */
export function remindOfDue(open: OpenGame): number[] {
  const { context, game, state } = open;
  const { sql } = context;
  const wait = waitOf(sql, game.id);
  if (!wait) return [];
  const delays = delaysIn(state.settings);
  const now = context.now();
  const all = decisionsIn(sql, game.id);
  const skipped = all.filter((one) => isPlayersTurn(one) && now - one.since >= delays.skip);
  const due = all.filter((one) => !one.reminded && now - one.since >= delays.nudge && !skipped.includes(one));
  for (const one of skipped) putDecision(sql, game.id, Object.assign(one, { since: now, reminded: false }));
  // A ping would give a secret decision away, so its reminder is to lead the GM's next reply again.
  for (const one of due) putDecision(sql, game.id, { ...one, reminded: true, heard: one.secret ? [] : one.heard });
  saveTimer(open, state, wait, all);

  // A player who is away is left in peace, unless their time is running out. So is one whose answer waits for the GM.
  const isSpared = ({ owner, characterId, until }: Listed): boolean =>
    until === undefined
      ? owner !== null && state.characters.some(({ id, away }) => away && id === characterId)
      : all.some((one) => one.request && one.characterId === characterId);
  const pinged = due.filter((one) => !one.secret && !isSpared(one));
  const spans = sharedSettingsIn(state.settings);
  const warnsOfSkip = pinged.some(isPlayersTurn) && Number.isFinite(delays.skip);
  const warning = `After ${spans.skip} in all, the bot plays the turn for you: it passes, unless /fight order says to repeat your last action.`;
  const lines = warnsOfSkip ? [warning] : [];
  const pings = pinged.flatMap((one) => ownersOf(one, state.gms));
  if (pings.length > 0) remind(open, `Still waiting, after ${spans.nudge}`, { lines, pings }, pinged);
  return skipped.flatMap(({ characterId }) => characterId ?? []);
}
