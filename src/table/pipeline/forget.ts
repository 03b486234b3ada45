import { differs } from '#rules/differs';
import { type Character, characterIdsIn, characterKey } from '#rules/state';
import type { EntryNumber, GameId } from '#store/ids';
import * as store from '#store/index';
import type { Sql } from '#store/sql';
import type { Button } from '#table/card/card';
import { requireWorker } from '#table/deadline';
import { decisionsIn, putDecision } from '#table/decisions/list';
import type { Game, RequestContext } from '#table/game/context';
import { gmsOf } from '#table/game/roles';
import { type Body, bodySchema, headSchema } from '#table/journal/entry';
import { notify } from '#table/post/notices';
import { parsedJson } from '#text';
import { isAboutThem, redactBody, redactCall, redactHead, Traces } from './redaction.ts';

/** /forget-me commits in batches. Unlike other commands, it can fail after it has changed something. */
export class PartlyErased extends Error {}

export function gamesKnowing({ sql, origin }: RequestContext): number {
  return store.gamesOfUser(sql, origin.userId).length;
}

/** Empties `ids`, and commits every few milliseconds. */
function eachInSteps(sql: Sql, ids: string[], work: (id: string) => void): void {
  sql.inSteps(() => {
    const id = ids.pop();
    if (id) work(id);
    return ids.length > 0;
  });
}

/** Collects the user's characters, under their current names and every earlier name in the journal. */
function tracesIn({ sql, specsOf, origin: { userId } }: RequestContext, { id: gameId, system }: Game): Traces {
  const characters = store.namesAndOwners(sql, gameId);
  const others = characters.filter(({ owner }) => owner !== userId);
  const traces = new Traces(userId, others, (command) => specsOf(command, system));
  const versions = new Map<string, Character>();
  for (const { head, body } of store.entryRows(sql, gameId)) {
    if (!head.includes(JSON.stringify(userId))) continue;
    const { before = {} }: Partial<Body> = Object(parsedJson(body ?? ''));
    for (const id of characterIdsIn(Object.keys(before))) {
      const past = before[characterKey(id)] as Character | null;
      if (past) versions.set(`${id} ${past.name} ${past.owner}`, past);
    }
  }
  // The old versions are listed twice. The first pass finds each character that the user ever owned.
  // The second pass finds the names that those characters had under other owners.
  for (const character of [...characters, ...versions.values(), ...versions.values()]) traces.note(character);
  return traces;
}

/** Redacts one entry. An entry that is too damaged to redact is erased if it mentions the user. */
function forgetInEntry(sql: Sql, gameId: GameId, traces: Traces, row: store.EntryRow): void {
  const { data: head } = headSchema.safeParse(parsedJson(row.head));
  const isErased = (number: EntryNumber): boolean => store.entryRow(sql, gameId, number)?.body === null;
  const { data: old } = bodySchema.safeParse(parsedJson(row.body ?? ''));
  const mentionsUser = (): boolean =>
    traces.redact(row.head + row.body) !== row.head + row.body || row.head.includes(JSON.stringify(traces.userId));
  if (!old && !mentionsUser()) return;
  const body = head && old ? redactBody(traces, head, old, isErased) : null;
  const redacted = head && redactHead(traces, head, body === null);
  if (body && !differs(body, old) && !differs(redacted, head)) return;
  store.putEntry(sql, gameId, { ...row, head: JSON.stringify(redacted ?? {}), body: body && JSON.stringify(body) });
  if (!body) store.deleteMessageId(sql, gameId, row.number);
}

/** Deletes the user's queued commands and unsent posts, and removes the user's details from everyone else's. */
function forgetInWaiting(sql: Sql, gameId: GameId, traces: Traces): void {
  for (const kept of store.keptCalls(sql, gameId)) {
    const call = JSON.stringify(redactCall(traces, JSON.parse(kept.call)));
    if (kept.userId === traces.userId || traces.ids.has(kept.characterId))
      store.deleteKeptCall(sql, gameId, kept.characterId);
    else store.putKeptCall(sql, gameId, { ...kept, call });
  }
  store.deletePostsMentioning(sql, gameId, traces.userId);
  for (const { id, message } of store.postRows(sql, gameId)) store.setPostMessage(sql, id, traces.redactJson(message));
}

/** Deletes the open decisions of the user and their characters, and removes the user's details from the others. */
function forgetInDecisions(sql: Sql, gameId: GameId, traces: Traces): void {
  const { userId } = traces;
  for (const one of decisionsIn(sql, gameId)) {
    const { owner, askerId, characterId = 0, request, heard } = one;
    if (owner === userId || askerId === userId || traces.ids.has(characterId)) {
      store.deleteDecision(sql, gameId, one);
      if (owner) notify(sql, gameId, owner, `Entry ${one.entry} has been erased, so it no longer waits for you.`);
      continue;
    }
    const lines = request?.lines.map((line) => traces.redact(line)) ?? [];
    const redacted = request && { ...request, call: redactCall(traces, request.call), lines };
    putDecision(sql, gameId, { ...one, request: redacted, heard: heard.filter((id) => id !== userId) });
  }
  store.deleteNotices(sql, gameId, userId);
  store.rewordNotices(sql, gameId, (text) => traces.redact(text));
}

function forgetInButtons(sql: Sql, gameId: GameId, traces: Traces): void {
  eachInSteps(sql, store.buttonsOfUser(sql, gameId, traces.userId), (id) => store.deleteButtons(sql, id));
  eachInSteps(sql, store.buttonRowsOf(sql, gameId), (id) => {
    const row = store.buttonsById(sql, id);
    if (!row) return;
    const buttons: Button[] = JSON.parse(row.buttons);
    if (buttons.every(({ call }) => isAboutThem(traces, call))) return store.deleteButtons(sql, id);
    store.putButtons(sql, { ...row, buttons: traces.redactJson(row.buttons), spent: traces.redactJson(row.spent) });
  });
}

/**
 * Redacts the journal in batches, so that the game can continue meanwhile. A final transaction does all other changes.
 * The user's `seats` row is deleted only in that transaction, because a retry needs the row to find the game.
 */
function forgetIn(context: RequestContext, known: Game): void {
  const { sql, now } = context;
  const { userId } = context.origin;
  const gameId = known.id;
  const traces = tracesIn(context, known);
  let reached = 0;
  const forgetMore = (): boolean => {
    const rows = store.entryRowsAfter(sql, gameId, reached);
    for (const row of rows) forgetInEntry(sql, gameId, traces, row);
    reached = rows.at(-1)?.number ?? reached;
    return rows.length > 0;
  };
  sql.inSteps(forgetMore);
  forgetInButtons(sql, gameId, traces);

  store.deleteSeat(sql, gameId, userId);
  const characters = store.namesAndOwners(sql, gameId).filter(({ owner }) => owner === userId);
  for (const character of characters) traces.note(character);
  while (forgetMore());
  for (const { id } of characters) store.deleteCharacter(sql, gameId, id);
  forgetInWaiting(sql, gameId, traces);
  const game = store.gameById(sql, gameId);
  const gms = game ? gmsOf(game).filter((gm) => gm !== userId) : [];
  if (game) store.updateGame(sql, gameId, { ...game, gms: JSON.stringify(gms) });
  if (game && gms.length === 0 && gmsOf(game).length > 0)
    store.setGameColumn(sql, gameId, 'gm_left_at', store.nextEntryNumber(sql, gameId));
  forgetInDecisions(sql, gameId, traces);
  // The turn may have passed to someone else, who must be pinged.
  store.wakeAt(sql, gameId, now());
  if (gms.length === 0 && store.charactersOf(sql, gameId).length === 0) store.discardGame(sql, gameId, now());
  sql.commit();
}

/** Removes the user from every game, including damaged games. Returns the games whose boards now need an edit. */
export function forgetUser(context: RequestContext): GameId[] {
  const { sql, origin } = context;
  requireWorker();
  const games = store.gamesOfUser(sql, origin.userId);
  try {
    for (const game of games) forgetIn(context, game);
    eachInSteps(sql, store.buttonsOfUser(sql, null, origin.userId), (id) => store.deleteButtons(sql, id));
  } catch (cause) {
    throw new PartlyErased('erasing was cut short', { cause });
  }
  return games.filter(({ boardMessageId }) => boardMessageId !== null).map(({ id }) => id);
}
