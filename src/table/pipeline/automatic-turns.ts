// The bot can play a turn for a user. It runs an ordinary command in that user's name, and the outbox posts the card.

import type { Character } from '#rules/state';
import { deleteKeptCall, type GameId, gameById, type KeptRow, keptCalls, waitRow } from '#store/index';
import { type Call, storedCallSchema, valueInRole } from '#table/call';
import type { Outcome } from '#table/card/card';
import type { Registry } from '#table/command/registry';
import { dropKept } from '#table/decisions/endings';
import { decisionsOfKind, isPlayersTurn } from '#table/decisions/list';
import { absentMembers } from '#table/decisions/timer';
import { inPrivateThread } from '#table/game/channels';
import type { RequestContext } from '#table/game/context';
import { sharedSettingsIn } from '#table/game/state';
import { type OpenGame, openGame } from '#table/journal/open-game';
import { spendLostRolls } from '#table/play/record';
import { enqueue } from '#table/post/pings';
import { viewOf } from '#table/view/view';
import { orRefusal, Refusal } from '#text';
import { dispatch } from './dispatch.ts';
import { refreshDecisions, remind, remindOfDue } from './reminders.ts';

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
