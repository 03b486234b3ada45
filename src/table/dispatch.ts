import { Refusal } from '../rules/refusal.ts';
import type { RequestContext } from './context.ts';
import { inGame } from './journal/record.ts';
import type { Outcome } from './reply/outcome.ts';
import { requireGame, requireGm } from './roles.ts';

/** Authorises the call, reads its options and runs it. */
export function dispatch(context: RequestContext): Outcome {
  const { registry } = context;
  const command = registry.command(context.call.command, context.game?.system);
  const read = (): void => {
    context.call = { ...context.call, options: registry.optionsFor(command, context.call.options) };
  };
  if (!command.needsGame) {
    read();
    return command.run(context, context.call.options);
  }
  const game = requireGame(context);
  if (command.gmOnly) requireGm(context, game, `use /${command.name}`);
  read();
  return inGame(context, game, (turn) => {
    if (turn.call.options.dice !== undefined && !turn.isGm && turn.settings['typed-dice'] !== true) {
      throw new Refusal(
        'Only the GM may type dice in this game. Leave out dice:, or ask the GM for /game settings typed-dice:true.',
      );
    }
    if (command.edit) turn.draft.kind = 'edit';
    return command.run(turn, turn.call.options);
  });
}
