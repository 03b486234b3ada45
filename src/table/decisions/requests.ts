// A request is a player's command that waits for a GM to agree. It makes no entry, so it is filed and settled here.

import { deleteDecision } from '#store/index';
import type { Call } from '#table/call';
import { type Outcome, Stale } from '#table/card/card';
import type { Decision, RequestToGm } from '#table/decision';
import { ownBoard } from '#table/game/channels';
import type { Game, RequestContext } from '#table/game/context';
import type { OpenGame } from '#table/journal/open-game';
import { digest } from '#table/reply/button-id';
import { announced } from './announce.ts';
import type { Change } from './endings.ts';
import { decisionsOfKind, type Listed } from './list.ts';
import { updateDecisions } from './update.ts';

export const REQUEST = 'request';

/** The same call always has the same key, so asking twice makes one request. */
export function keyOfRequest({ command, options, characterId }: Call): string {
  return `${REQUEST} ${digest(JSON.stringify([command, options, characterId]))}`;
}

export function asDecision(request: RequestToGm, source: Pick<Decision, 'entry' | 'askerId' | 'channelId'>): Decision {
  const { characterId, call } = request;
  return { kind: REQUEST, key: keyOfRequest(call), owner: null, characterId, request, ...source };
}

export function requireRequest({ sql }: RequestContext, game: Game, key: string): Listed {
  const request = decisionsOfKind(sql, game.id, REQUEST).find((one) => one.key === key);
  if (request) return request;
  throw new Stale(
    'That request has been answered, withdrawn or dropped, so nothing was done. /recap has any that wait.',
  );
}

/** Files or closes a request, and adds to `outcome` what people must hear of that. */
export function withRequestsChanged(open: OpenGame, outcome: Outcome, change: Omit<Change, 'state'>): Outcome {
  const { state, context } = open;
  const update = updateDecisions(open, { state, ...change });
  const pings = update.pings.filter((userId) => userId !== context.origin.userId);
  return announced(open, state, { ...outcome, pings, staleBoards: ownBoard(context), rescheduled: true }, update);
}

/** Adds the request to the list. If it is there already, its wait starts again. */
export function fileRequest(open: OpenGame, outcome: Outcome, request: RequestToGm): Outcome {
  const { sql, origin } = open.context;
  const decision = asDecision(request, { entry: open.number, askerId: origin.userId, channelId: origin.channelId });
  for (const old of decisionsOfKind(sql, open.game.id, REQUEST))
    if (old.key === decision.key) deleteDecision(sql, open.game.id, old);
  return withRequestsChanged(open, outcome, { request: decision });
}
