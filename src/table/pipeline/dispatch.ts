import { typedAs } from '#table/action/action';
import type { Outcome } from '#table/card/card';
import { GameContext } from '#table/command/game-context';
import type { Registry } from '#table/command/registry';
import { requireRequest } from '#table/decisions/requests';
import type { RequestContext } from '#table/game/context';
import { gmsOf, requireGame, requireGm } from '#table/game/roles';
import { sharedSettingsIn } from '#table/game/state';
import { Refusal } from '#text';

export function dispatch(registry: Registry, context: RequestContext): Outcome {
  const command = registry.command(context.call.command, context.game?.system);
  const readOptions = (): void => {
    context.call = { ...context.call, options: registry.optionsFor(command, context.call.options) };
  };
  const actionOf = registry.action.bind(registry);
  if (!command.audience) {
    readOptions();
    return command.run(context, actionOf);
  }
  const game = requireGame(context);
  const { userId } = context.origin;
  const gms = gmsOf(game);
  if (command.gmOnly) requireGm(userId, gms, command.unlisted ? 'press that button' : `use /${command.name}`);
  readOptions();
  if (context.call.requestKey) requireRequest(context, game, context.call.requestKey);
  const isPublic = command.audience === 'channel' || (command.audience !== 'user' && !gms.includes(userId));
  const inGame = new GameContext(context, game, isPublic ? 'channel' : 'user', actionOf);
  const mayTypeDice = inGame.isGm || sharedSettingsIn(inGame.view.settings)['typed-dice'] === true;
  if (typedAs(inGame, 'dice') !== undefined && !mayTypeDice)
    throw new Refusal(
      'Only the GM may type dice in this game. Leave out dice:, or ask the GM for /game settings typed-dice:true.',
    );
  const result = command.run(inGame);
  if (!('card' in result)) return result;
  // Later pages of a long card are shown only to the user who pressed **Next page**.
  return isPublic && context.call.page === undefined ? { ...result, open: result } : { ...result, private: result };
}
