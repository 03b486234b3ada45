import { Refusal } from '../rules/refusal.ts';
import { inGame } from './journal/record.ts';
import type { Outcome } from './reply/outcome.ts';
import { requireGame, requireGm } from './roles.ts';
import type { Visit } from './visit.ts';

/** Authorises the call, reads its options and runs it. */
export function dispatch(visit: Visit): Outcome {
  const { registry } = visit;
  const command = registry.command(visit.call.command, visit.game?.system);
  const read = (): void => {
    visit.call = { ...visit.call, options: registry.optionsFor(command, visit.call.options) };
  };
  if (!command.needsGame) {
    read();
    return command.run(visit, visit.call.options);
  }
  const game = requireGame(visit);
  if (command.gmOnly) requireGm(visit, game, `use /${command.name}`);
  read();
  return inGame(visit, game, (turn) => {
    if (turn.call.options.dice !== undefined && !turn.isGm && turn.settings['typed-dice'] !== true) {
      throw new Refusal(
        'Only the GM may type dice in this game. Leave out dice:, or ask the GM for /game settings typed-dice:true.',
      );
    }
    if (command.edit) turn.draft.kind = 'edit';
    return command.run(turn, turn.call.options);
  });
}
