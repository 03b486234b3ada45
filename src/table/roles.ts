import { Refusal } from '../rules/refusal.ts';
import { type Game, gmsOf } from './games.ts';
import { mention } from './reply/markup.ts';
import { noGame } from './reply/prompts.ts';
import type { Visit } from './visit.ts';

export function requireGame({ game, registry }: Visit): Game {
  if (!game) throw noGame(registry.contents.systems);
  return game;
}

export function requireGm({ origin }: Visit, game: Game, deed: string): void {
  const gms = gmsOf(game);
  if (gms.includes(origin.userId)) return;
  const advice = gms[0]
    ? `Ask ${mention(gms[0])}, who runs this game.`
    : 'This game has none: /game gm takes the chair.';
  throw new Refusal(`Only a GM can ${deed}. ${advice}`);
}

/** A GM, or a server manager where the game has no GM left to ask. */
export function requireKeeper(visit: Visit, game: Game, deed: string): void {
  if (!visit.origin.manager || gmsOf(game).length > 0) requireGm(visit, game, deed);
}
