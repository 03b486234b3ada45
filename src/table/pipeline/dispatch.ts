import { typedAs } from '#table/action/action';
import type { Outcome } from '#table/card/content';
import { GameContext } from '#table/command/game-context';
import type { Registry } from '#table/command/registry';
import type { RequestContext } from '#table/game/context';
import { gmsOf } from '#table/game/games';
import { requireGame, requireGm } from '#table/game/roles';
import { sharedSettingsIn } from '#table/game/settings';
import { Refusal } from '#text/refusal';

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
  const mayTypeDice = inGame.isGm || sharedSettingsIn(inGame.view.settings)['typed-dice'] === true;
  if (typedAs(inGame, 'dice') !== undefined && !mayTypeDice)
    throw new Refusal(
      'Only the GM may type dice in this game. Leave out dice:, or ask the GM for /game settings typed-dice:true.',
    );
  const result = command.run(inGame);
  // Further pages go to whoever turns to them.
  return 'card' in result
    ? { ...result, [open && context.call.page === undefined ? 'open' : 'private']: result }
    : result;
}
