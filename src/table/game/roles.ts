import { z } from 'zod';
import { firstIdIn, type GameState } from '#rules/state';
import { Question } from '#table/card/card';
import { startButtons } from '#table/prompts';
import { mention, parsedJson, Refusal } from '#text';
import type { Game, RequestContext } from './context.ts';

const gmsSchema = z.array(z.string());

/** Parses only the list of GMs, so that a GM can still delete a damaged game. A damaged list counts as empty. */
export function gmsOf(game: Pick<Game, 'gms'>): string[] {
  return gmsSchema.safeParse(parsedJson(game.gms)).data ?? [];
}

export function requireGame({ game, systems }: RequestContext): Game {
  if (game) return game;
  const message = 'This channel has no game yet. Start one here or with /game start, and you will be its GM.';
  throw new Question(message, startButtons(systems));
}

export function requireGm(userId: string, gms: readonly string[], what: string): void {
  if (gms.includes(userId)) return;
  const advice = gms[0]
    ? `Ask ${mention(gms[0])}, who runs this game.`
    : 'This game has none: one of its players, or a server manager, can take over with /game gm.';
  throw new Refusal(`Only a GM can ${what}. ${advice}`);
}

/** Refuses anyone but a GM. If the game has no GM, a server manager is allowed too. */
export function requireGmOrManager({ origin }: RequestContext, game: Game, what: string): void {
  if (!origin.manager || gmsOf(game).length > 0) requireGm(origin.userId, gmsOf(game), what);
}

/** Whether the game has no GM, and this user's character was already in the game when the last GM left. */
export function isLeftWithoutGm({ gmLeftAt }: Game, { gms, characters }: GameState, userId: string): boolean {
  const firstLaterId = firstIdIn(gmLeftAt ?? Infinity);
  return gms.length === 0 && characters.some(({ id, owner }) => owner === userId && id < firstLaterId);
}
