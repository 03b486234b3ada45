import { Refusal } from '../rules/refusal.ts';
import type { RequestContext } from './context.ts';
import { type Game, gmsOf } from './games.ts';
import { mention } from './reply/markup.ts';
import { noGame } from './reply/prompts.ts';

export function requireGame({ game, registry }: RequestContext): Game {
  if (!game) throw noGame(registry.contents.systems);
  return game;
}

export function requireGm({ origin }: RequestContext, game: Game, deed: string): void {
  const gms = gmsOf(game);
  if (gms.includes(origin.userId)) return;
  const advice = gms[0]
    ? `Ask ${mention(gms[0])}, who runs this game.`
    : 'This game has none: /game gm takes the chair.';
  throw new Refusal(`Only a GM can ${deed}. ${advice}`);
}

/** A GM, or a server manager where the game has no GM left to ask. */
export function requireKeeper(context: RequestContext, game: Game, deed: string): void {
  if (!context.origin.manager || gmsOf(game).length > 0) requireGm(context, game, deed);
}
