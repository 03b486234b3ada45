// A ping would tell players of a secret decision. So the GM hears of one in private, with their next command.

import { gameById } from '#store/games';
import type { Content } from '#table/card/content';
import type { RequestContext } from '#table/game/context';
import { gmsOf } from '#table/game/games';
import { openGame } from '#table/journal/open-game';
import { putDecision, secretDecisionsIn } from './list.ts';
import { Decisions, withinRoom } from './reading.ts';

const MOST_BUTTONS = 10;

/**
 * The card of secret decisions that this GM has not heard of, leaving out any that `reply` tells of. They all then count
 * as heard.
 */
export function takeUnheard(context: RequestContext, reply: Content | undefined): Content | undefined {
  const { sql, origin, readOnly } = context;
  if (!context.game || readOnly || !gmsOf(context.game).includes(origin.userId)) return undefined;
  const unheard = secretDecisionsIn(sql, context.game.id).filter(({ heard }) => !heard.includes(origin.userId));
  const game = unheard.length > 0 ? gameById(sql, context.game.id) : undefined;
  if (!game) return undefined;
  for (const one of unheard) putDecision(sql, game.id, { ...one, heard: [...one.heard, origin.userId] });
  if (reply?.listsDecisions) return undefined;
  const others = unheard.filter(({ key }) => !reply?.buttons?.[0]?.call.closes?.includes(key));
  const { lines, buttons } = new Decisions(openGame(context, game), 'user', others).describe();
  if (lines.length === 0) return undefined;
  return { card: { title: 'For you to decide', tone: 'warning', lines }, buttons: withinRoom(buttons, MOST_BUTTONS) };
}
