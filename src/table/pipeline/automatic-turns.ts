// The bot can play a turn for a user. It runs an ordinary command in that user's name, and the outbox posts the card.

import { turnOf } from '#rules/order-of-play';
import type { Character } from '#rules/state';
import { gameById } from '#store/games';
import type { GameId } from '#store/ids';
import { parentOfThread } from '#store/threads';
import { deleteKeptCall, type KeptRow, keptCalls, waitRow } from '#store/waits';
import { type Call, storedCallSchema } from '#table/call';
import type { Card } from '#table/card/card';
import type { Registry } from '#table/command/registry';
import type { RequestContext } from '#table/game/context';
import { delaysIn, sharedSettingsIn } from '#table/game/settings';
import { type OpenGame, openGame } from '#table/journal/open-game';
import { requestsToGm } from '#table/journal/requests';
import { valueInRole } from '#table/option-roles';
import { spendLostRolls } from '#table/play/spent-rolls';
import { enqueue } from '#table/post/pings';
import { absentMembers, awaitedPlayers, saveWait, updateWait, type Wait, waitOf } from '#table/post/waits';
import { RECAP_BUTTON } from '#table/prompts';
import { viewOf } from '#table/view/view';
import { Refusal } from '#text/refusal';
import { dispatch } from './dispatch.ts';

function reopen(context: RequestContext, gameId: GameId): OpenGame | undefined {
  const game = gameById(context.sql, gameId);
  return game && openGame({ ...context, game }, game);
}

/** Runs a call in a user's name. Returns the refusal's message if the call is refused. */
function playFor(
  registry: Registry,
  { context, game }: OpenGame,
  userId: string,
  call: Call,
  automatic: string,
): string | undefined {
  const own = { ...context, origin: { ...context.origin, userId, manager: false }, call, automatic };
  try {
    context.sql.atomically(() => enqueue(own, game.id, dispatch(registry, own)));
    return undefined;
  } catch (error) {
    if (!(error instanceof Refusal)) throw error;
    spendLostRolls(own);
    return error.message;
  }
}

/** Posts a reminder, with the buttons for the current turn. A reminder is not an entry. */
function remind({ context, game, system, state }: OpenGame, title: string, lines: string[], pings: string[]): void {
  const { fight } = viewOf(system, state, 'players');
  const turn = fight && system.wording.turn(fight, undefined);
  const card: Card = { title, tone: 'warning', lines: [...lines, ...(turn?.card.lines ?? [])] };
  const recap = turn ? { ...RECAP_BUTTON, style: undefined } : RECAP_BUTTON;
  enqueue({ ...context, call: { command: '', options: {} } }, game.id, {
    open: { card, buttons: [...(turn?.buttons ?? []), recap] },
    pings,
  });
}

/** Updates who is awaited, without making an entry. Returns the users who still need a ping. */
function refreshWait(open: OpenGame): string[] {
  const context = { ...open.context, automatic: '' };
  return updateWait({ ...open, context }, { state: open.state });
}

function inPrivateThread(open: OpenGame, channelId: string): OpenGame {
  const { context } = open;
  const parentId = parentOfThread(context.sql, channelId);
  const origin = { ...context.origin, channelId, parentId, privateThread: true };
  return { ...open, context: { ...context, origin } };
}

function playKept(registry: Registry, open: OpenGame, who: Character, { userId, call, threadId }: KeptRow): void {
  deleteKeptCall(open.context.sql, open.game.id, who.id);
  const stored = storedCallSchema.parse(JSON.parse(call));
  const there = threadId ? inPrivateThread(open, threadId) : open;
  // A queued command from an imported file could be anything, even another user's /forget-me. So run only actions.
  const reason = registry.action(stored.command, open.game.system)
    ? playFor(registry, there, userId, stored, `Played by the bot, as ${who.name}’s player asked.`)
    : 'It is not an action.';
  if (!reason) return;
  const isSecret = valueInRole(registry.specsOf(stored.command, open.game.system), stored.options, 'secret');
  const lines = [isSecret ? 'It is no longer possible.' : reason];
  remind(there, `${who.name}’s kept command is dropped`, lines, [userId, ...refreshWait(open)]);
}

function playOrder(registry: Registry, open: OpenGame, who: Character): void {
  const { fight, settings } = open.state;
  const flags = { characterId: who.id, turn: fight ? turnOf(fight) : undefined, missed: true };
  const when = absentMembers(open.state).includes(who.id)
    ? 'for the rest of the round'
    : `after ${sharedSettingsIn(settings).skip}`;
  const notice = `Played by the bot, by ${who.name}’s standing order, ${when}.`;
  for (const call of registry.contents.standingOrder(who))
    if (!playFor(registry, open, who.owner ?? '', { ...call, ...flags }, notice)) return;
}

/** Plays each turn that is due, if its player is absent or has queued a command with **On my turn**. */
export function playReadyTurns(registry: Registry, context: RequestContext, gameId: GameId): void {
  const { sql } = context;
  /** For each character, the entry number at which the bot last tried their turn. A refused turn is not tried twice. */
  const tried = new Map<number, number>();
  for (;;) {
    const kept = keptCalls(sql, gameId);
    const game = gameById(sql, gameId);
    // Most fights have no queued command and no absent member, so return before loading the state again.
    if (!game || (kept.length === 0 && !game.fight?.includes('"absent"')) || waitRow(sql, gameId)?.obstacle) return;
    const open = openGame({ ...context, game }, game);
    const absent = absentMembers(open.state).filter((id) => tried.get(id) !== open.number);
    const who = awaitedPlayers(open.state).find(
      ({ id }) => absent.includes(id) || kept.some(({ characterId }) => characterId === id),
    );
    if (!who) return;
    const row = kept.find(({ characterId }) => characterId === who.id);
    if (row) playKept(registry, open, who, row);
    else {
      tried.set(who.id, open.number);
      playOrder(registry, open, who);
    }
  }
}

/** Sends all due reminders in one post. Returns the ids of the characters whose turns the bot must now play. */
function nudge(open: OpenGame, wait: Wait): number[] {
  const { context, game, journal, state } = open;
  const delays = delaysIn(state.settings);
  const now = context.now();
  const isDue = ({ since, nudged }: { since: number; nudged?: boolean }): boolean =>
    !nudged && now - since >= delays.nudge;
  const skipped = wait.players.filter(({ since }) => now - since >= delays.skip);
  const nudged = wait.players.filter((one) => isDue(one) && !skipped.includes(one));
  const gmIsDue = wait.gm !== undefined && isDue(wait.gm);
  const requests = wait.requests.filter(isDue);
  const isUnanswered =
    requests.length > 0 &&
    requestsToGm(journal, state).some(({ origin }) => requests.some(({ entry }) => entry === origin));
  const players = wait.players.map((one) =>
    skipped.includes(one)
      ? { ...one, since: now, nudged: false }
      : { ...one, nudged: one.nudged || nudged.includes(one) },
  );
  const gm = wait.gm && { ...wait.gm, nudged: wait.gm.nudged || gmIsDue };
  const notYetDue = wait.requests.filter((one) => !isDue(one));
  saveWait(context.sql, game.id, { ...wait, players, gm, requests: notYetDue }, state.settings);

  const yetToRoll = state.characters.filter(({ asked }) => requests.some(({ entry }) => asked?.includes(entry)));
  const pings = [
    ...[...nudged, ...yetToRoll].flatMap(({ owner }) => owner ?? []),
    ...(gmIsDue || isUnanswered ? state.gms : []),
  ];
  const spans = sharedSettingsIn(state.settings);
  const lines: string[] = [];
  if (yetToRoll.length > 0) lines.push('The GM has asked for a roll. /recap has its button.');
  if (isUnanswered) lines.push('A player is waiting for the GM’s answer. /recap shows what for.');
  if (nudged.length > 0 && Number.isFinite(delays.skip))
    lines.push(`After ${spans.skip} in all, the bot plays the standing order.`);
  if (pings.length > 0) remind(open, `Still waiting, after ${spans.nudge}`, lines, pings);
  return skipped.map(({ id }) => id);
}

/** Sends reminders and plays overdue turns. Timers then restart from now, so a long outage causes no backlog. */
export function playDue(registry: Registry, context: RequestContext, gameId: GameId): void {
  const open = reopen(context, gameId);
  if (!open || (waitRow(context.sql, gameId)?.dueAt ?? Infinity) > context.now()) return;
  const unaware = refreshWait(open);
  if (unaware.length > 0) remind(open, 'The fight goes on', [], unaware);
  const wait = waitOf(context.sql, gameId);
  for (const id of wait ? nudge(open, wait) : []) {
    const latest = reopen(context, gameId);
    const who = latest && awaitedPlayers(latest.state).find((one) => one.id === id);
    if (latest && who) playOrder(registry, latest, who);
  }
  playReadyTurns(registry, context, gameId);
}
