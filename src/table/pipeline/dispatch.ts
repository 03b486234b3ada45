import { Refusal } from '../../text/refusal.ts';
import { typedAs } from '../action/action.ts';
import type { Outcome } from '../card/content.ts';
import { GameContext } from '../command/game-context.ts';
import type { Registry } from '../command/registry.ts';
import type { RequestContext } from '../game/context.ts';
import { gmsOf } from '../game/games.ts';
import { requireGame, requireGm } from '../game/roles.ts';

/** Authorises the call, reads its options and runs it. */
export function dispatch(registry: Registry, context: RequestContext): Outcome {
  const command = registry.command(context.call.command, context.game?.system);
  const read = (): void => {
    context.call = { ...context.call, options: registry.optionsFor(command, context.call.options) };
  };
  if (!command.audience) {
    read();
    return command.run(context);
  }
  const game = requireGame(context);
  const [{ userId }, gms] = [context.origin, gmsOf(game)];
  if (command.gmOnly) requireGm(userId, gms, command.unlisted ? 'press that button' : `use /${command.name}`);
  read();
  const open = command.audience === 'channel' || (command.audience !== 'user' && !gms.includes(userId));
  const inGame = new GameContext(context, game, open ? 'channel' : 'user', (name) =>
    registry.action(name, game.system),
  );
  if (typedAs(inGame, 'dice') !== undefined && !inGame.isGm && inGame.view.settings['typed-dice'] !== true)
    throw new Refusal(
      'Only the GM may type dice in this game. Leave out dice:, or ask the GM for /game settings typed-dice:true.',
    );
  const result = command.run(inGame);
  // Further pages go to whoever turns to them.
  return 'card' in result
    ? { ...result, [open && context.call.page === undefined ? 'open' : 'private']: result }
    : result;
}
