// The bot reminds people, once, of a decision that has waited as long as the `nudge` setting. That makes no entry.
// It can also play a turn for a user. It runs an ordinary command in that user's name, and the outbox posts the card.

import type { Character } from '#rules/state';
import { deleteKeptCall, type GameId, gameById, type KeptRow, keptCalls, waitRow } from '#store/index';
import { type Call, storedCallSchema, valueInRole } from '#table/call';
import type { Card, Outcome } from '#table/card/card';
import type { Registry } from '#table/command/registry';
import { dropKept, type News } from '#table/decisions/endings';
import { decisionsIn, decisionsOfKind, isPlayersTurn, type Listed, ownersOf, putDecision } from '#table/decisions/list';
import { Decisions } from '#table/decisions/reading';
import { absentMembers, saveTimer } from '#table/decisions/timer';
import { updateDecisions } from '#table/decisions/update';
import { inPrivateThread } from '#table/game/channels';
import type { RequestContext } from '#table/game/context';
import { delaysIn, sharedSettingsIn } from '#table/game/state';
import { type OpenGame, openGame } from '#table/journal/journal';
import { spendLostRolls } from '#table/play/record';
import { enqueue, waitOf } from '#table/post/outbox';
import { ACT, NEEDED, RECAP } from '#table/prompts';
import { viewOf } from '#table/view/view';
import { orRefusal, Refusal } from '#text';
import { dispatch } from './dispatch.ts';

/** Posts a card that says whose turn it is, and describes the decisions in `due`. */
function remind(open: OpenGame, title: string, { lines, pings }: News, due: readonly Listed[] = []): void {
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
function refreshDecisions(open: OpenGame): News {
  // An empty `automatic` marks the update as the bot's own doing, and so nobody counts as having seen it.
  return updateDecisions({ ...open, context: { ...open.context, automatic: '' } }, { state: open.state });
}

/** Sends all due reminders in one post. Returns the ids of the characters whose turns the bot must now play. */
function remindOfDue(open: OpenGame): number[] {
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

function reopen(context: RequestContext, gameId: GameId): OpenGame | undefined {
  const game = gameById(context.sql, gameId);
  return game && openGame({ ...context, game }, game);
}

/** The players' characters whose turn it is, each with the id of that turn. */
function awaitedPlayers({ context, game, state: { characters } }: OpenGame): (Character & { turn?: string })[] {
  // Lasting decisions can run to thousands, and none of them is a turn.
  return context.decisionKinds
    .flatMap(({ name, isLasting }) => (isLasting ? [] : decisionsOfKind(context.sql, game.id, name)))
    .filter(isPlayersTurn)
    .flatMap(({ characterId, turn }) => characters.flatMap((one) => (one.id === characterId ? { ...one, turn } : [])));
}

function inNameOf({ context }: OpenGame, userId: string, call: Call, automatic: string): RequestContext {
  return { ...context, origin: { ...context.origin, userId, manager: false }, call, automatic };
}

function attempt(registry: Registry, context: RequestContext): Outcome | Refusal {
  const result = orRefusal(() => context.sql.atomically(() => dispatch(registry, context)));
  if (result instanceof Refusal) spendLostRolls(context);
  return result;
}

function playKept(registry: Registry, open: OpenGame, who: Character, row: KeptRow): void {
  const { game, state } = open;
  deleteKeptCall(open.context.sql, game.id, who.id);
  const stored = storedCallSchema.parse(JSON.parse(row.call));
  const there = row.threadId ? { ...open, context: inPrivateThread(open.context, row.threadId) } : open;
  const context = inNameOf(there, row.userId, stored, `Played by the bot, as ${who.name}’s player asked.`);
  // A queued command from an imported file could be anything, even another user's /forget-me. So run only actions.
  const isAction = registry.action(stored.command, game.system) !== undefined;
  const result = isAction ? attempt(registry, context) : new Refusal('It is not an action.');
  if (!(result instanceof Refusal)) {
    enqueue(context, game.id, result);
    return;
  }
  const isSecret = valueInRole(registry.specsOf(stored.command, game.system), stored.options, 'secret');
  const { lines, pings } = dropKept(there, state, row, isSecret ? 'It is no longer possible.' : result.message);
  remind(there, '', { lines, pings: [...pings, ...refreshDecisions(open).pings] });
}

/** Plays one turn by the character's standing order. */
function playOrderOnce(registry: Registry, open: OpenGame, id: number, notice: string): [RequestContext, Outcome] | [] {
  const who = awaitedPlayers(open).find((one) => one.id === id);
  if (!who) return [];
  const flags = { characterId: id, turn: who.turn, missed: true };
  for (const call of registry.contents.standingOrder(who)) {
    const context = inNameOf(open, who.owner ?? '', { ...call, ...flags }, notice);
    const result = attempt(registry, context);
    if (!(result instanceof Refusal)) return [context, result];
  }
  return [];
}

/**
 * Plays the character's turns for as long as they follow one another, and posts a run of passes as one card.
 * `owed` holds the pings of the cards in this run that were not posted.
 */
function playOrder(registry: Registry, open: OpenGame, who: Character, when: string, owed?: string[]): void {
  const notice = `Played by the bot, with no word from ${who.name}’s player ${when}.`;
  const [context, outcome] = playOrderOnce(registry, open, who.id, notice);
  const after = reopen(open.context, open.game.id);
  if (!context || !outcome || !after) return;
  const pings = [...(owed ?? []), ...(outcome.pings ?? [])];
  const routine = outcome.open?.isRoutine && !outcome.dropped ? outcome.open : undefined;
  if (routine && awaitedPlayers(after).some(({ id }) => id === who.id)) {
    playOrder(registry, after, who, when, pings);
    return;
  }
  // The cards that were not posted announced the new phases, so this card must.
  const { fight } = viewOf(after.system, after.state, 'players');
  const turn = owed && fight && after.system.wording.turn(fight, undefined);
  if (routine && turn) routine.card = { ...routine.card, lines: [notice, ...turn.card.lines] };
  enqueue(context, open.game.id, { ...outcome, pings });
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
    const absent = absentMembers(open, open.state).filter((id) => tried.get(id) !== open.number);
    const ready = [...absent, ...kept.map(({ characterId }) => characterId)];
    const who = awaitedPlayers(open).find(({ id }) => ready.includes(id));
    if (!who) return;
    const row = kept.find(({ characterId }) => characterId === who.id);
    if (row) playKept(registry, open, who, row);
    else {
      tried.set(who.id, open.number);
      playOrder(registry, open, who, 'this round');
    }
  }
}

/** Sends reminders and plays overdue turns. Timers then restart from now, so a long outage causes no backlog. */
export function playDue(registry: Registry, context: RequestContext, gameId: GameId): void {
  const open = reopen(context, gameId);
  if (!open || (waitRow(context.sql, gameId)?.dueAt ?? Infinity) > context.now()) return;
  const news = refreshDecisions(open);
  if (news.pings.length > 0) remind(open, open.state.fight ? 'The fight goes on' : '', news);
  for (const id of remindOfDue(open)) {
    const latest = reopen(context, gameId);
    const who = latest && awaitedPlayers(latest).find((one) => one.id === id);
    if (latest && who) playOrder(registry, latest, who, `after ${sharedSettingsIn(latest.state.settings).skip}`);
  }
  playReadyTurns(registry, context, gameId);
}
