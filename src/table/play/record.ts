import { differs } from '#rules/differs';
import { type Character, characterIdsIn, isNpc } from '#rules/state';
import type { Content, Outcome } from '#table/card/card';
import { announced } from '#table/decisions/announce';
import { updateDecisions } from '#table/decisions/update';
import type { RequestContext } from '#table/game/context';
import { saveState } from '#table/game/games';
import { sharedSettingsIn } from '#table/game/state';
import type { Body, Entry } from '#table/journal/entry';
import { type OpenGame, openGame } from '#table/journal/open-game';
import { changedKeys, snapshotOf } from '#table/journal/snapshot';
import { pingsFor } from '#table/post/pings';
import { addressed, type Draft, type EntryCards, finishedCards } from './announce.ts';

const NO_ACTION = { reactions: [], faces: [], spare: [], rolls: [] };

/** Lists the users that the entry mentions. `/forget-me` finds a user's entries by this list. */
function usersIn({ context, state: before }: OpenGame, draft: Draft, keys: string[]): string[] {
  const { state, users = [], involved = [] } = draft;
  const ids = [...involved, ...characterIdsIn(keys)];
  const concerned = [...before.characters, ...state.characters].filter(({ id }) => ids.includes(id));
  const owners = concerned.flatMap(({ owner }) => owner || []);
  const gms = keys.includes('gms') ? [...before.gms, ...state.gms] : [];
  return [...new Set([context.origin.userId, ...users, ...owners, ...gms])];
}

export function storedCards({ gm, players }: EntryCards): Pick<Body, 'card' | 'veiled'> {
  return { card: gm.card, veiled: players && differs(players.card, gm.card) ? players.card : undefined };
}

function entryOf(open: OpenGame, draft: Draft, given: EntryCards, cards: EntryCards): Entry {
  const { context, number } = open;
  const call = { command: context.call.command, options: {} };
  const { userId, serverId, channelId: here } = context.origin;
  const { state, body, restartsWaits, users, channelId, reads = [], involved = [], ...head } = draft;
  const touched = changedKeys(open.state, state);
  const wasPlayers = ({ id }: Character): boolean => open.state.characters.some((old) => old.id === id && !isNpc(old));
  const conceals = state.characters.filter((one) => isNpc(one) && wasPlayers(one)).map(({ id }) => id);
  return {
    number,
    conceals: conceals.length > 0 ? conceals : undefined,
    touched,
    reads,
    userId,
    serverId,
    channelId: channelId ?? here,
    undoneBy: null,
    messageId: null,
    at: context.now(),
    hidden: !cards.players,
    partial: cards.partial || undefined,
    automatic: context.automatic ? true : undefined,
    // If the players' card only announces the next turn, list nobody, or `/log character:` would reveal who acted.
    involved: cards.players && !given.players ? [] : involved,
    users: usersIn(open, draft, [...touched, ...reads]),
    body: { ...NO_ACTION, call, ...body, before: snapshotOf(open.state, touched), ...storedCards(cards) },
    ...head,
  };
}

export function record(open: OpenGame, draft: Draft, given: EntryCards): Outcome {
  const { context, game } = open;
  const { state } = draft;
  const cards = finishedCards(open, draft, given);
  const entry = entryOf(open, draft, given, cards);
  // `put` compresses the entry before it writes. Calling it first keeps that slow work outside the write lock.
  open.journal.put(entry);
  saveState(context.sql, game.id, open.system, state, entry.touched);
  open.ledger.save();
  const requestKey = draft.body?.refused ? undefined : context.call.requestKey;
  const update = updateDecisions(open, { state, entry, requestKey, restarts: draft.restartsWaits });
  const pings = pingsFor(open, state, cards.private ? undefined : cards.players, update.pings);
  const outcome = {
    entry: open.number,
    fighting: Boolean(state.fight || open.state.fight),
    undoes: draft.kind === 'undo',
    rescheduled: sharedSettingsIn(state.settings).nudge !== undefined,
    ...addressed(open, draft, cards, pings),
  };
  return announced(open, state, outcome, update);
}

/**
 * Marks a rolled-back request's rolls as spent, and returns a notice for the user.
 * A refusal can reveal something about the faces, so the next command must not reuse them.
 */
export function spendLostRolls(context: RequestContext): string | undefined {
  if (!context.game || context.draws.length === 0) return undefined;
  const open = openGame(context, context.game);
  const rolls = open.ledger.recoverLost().map(({ stream, series, n }) => ({ stream, series, n }));
  if (rolls.length === 0) return undefined;
  const title = 'A roll is spent on a refused command';
  const content: Content = { card: { title, tone: 'warning', lines: ['Nothing else was changed.'] } };
  const isSecret = open.isGm && rolls.some(({ stream }) => stream === 'hidden');
  const cards = { gm: content, players: isSecret ? undefined : content, private: true };
  record(open, { kind: 'note', state: open.state, body: { rolls, refused: true } }, cards);
  return `The dice that it drew are spent, as entry ${open.number} records.`;
}
