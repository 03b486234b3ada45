// Reads and writes the stored list of a game's open decisions. Only update.ts works out what belongs in the list.

import * as store from '#store/index';
import { checkDeadline } from '#table/deadline';
import type { Decision } from '#table/decision';

export interface Listed extends Decision {
  /** The real time at which the wait began. */
  since: number;
  reminded: boolean;
  /** The users who have been told of the decision. */
  heard: string[];
}

const ROWS_PER_CHECK = 20;

function byAge(a: Listed, b: Listed): number {
  if (a.entry !== b.entry) return a.entry - b.entry;
  if (a.request && b.request) return a.since - b.since;
  // A request has the number of the entry that followed it, so it is older than that entry's decisions.
  if (a.request || b.request) return a.request ? -1 : 1;
  return (a.characterId ?? 0) - (b.characterId ?? 0);
}

function listedIn(rows: readonly store.DecisionRow[]): Listed[] {
  if (rows.length === 0) return [];
  checkDeadline(rows.length / ROWS_PER_CHECK);
  const all = rows.map(({ data, secret, reminded, ...columns }): Listed => {
    return { secret: secret === 1 || undefined, reminded: reminded === 1, ...columns, ...JSON.parse(data) };
  });
  return all.sort(byAge);
}

/** Oldest first, like the other lists here. */
export function decisionsIn(sql: store.Sql, gameId: store.GameId): Listed[] {
  return listedIn(store.decisionRows(sql, gameId));
}

export function decisionsOfKind(sql: store.Sql, gameId: store.GameId, kind: string, fromEntry = 0): Listed[] {
  return listedIn(store.decisionRowsOfKind(sql, gameId, kind, fromEntry));
}

export function secretDecisionsIn(sql: store.Sql, gameId: store.GameId): Listed[] {
  return listedIn(store.secretDecisionRows(sql, gameId));
}

export function putDecision(sql: store.Sql, gameId: store.GameId, decision: Listed): void {
  const { kind, entry, key, since, secret, reminded, ...rest } = decision;
  const flags = { secret: Number(secret === true), reminded: Number(reminded) };
  store.putDecisionRow(sql, gameId, { kind, entry, key, since, data: JSON.stringify(rest), ...flags });
}

export function ownersOf({ owner }: Decision, gms: readonly string[]): readonly string[] {
  return owner === null ? gms : [owner];
}

export function isPlayersTurn({ turn, owner }: Decision): boolean {
  return turn !== undefined && owner !== null;
}
