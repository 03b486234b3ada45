import type { z } from 'zod';
import type { Options } from '../../src/table/input/call.ts';
import { type GameCommand, gameCommand } from '../../src/table/input/command.ts';
import { bold } from '../../src/table/reply/markup.ts';
import { requireGm } from '../../src/table/roles.ts';
import type { Ruleset } from '../../src/table/system.ts';
import type { Turn } from '../../src/table/turn.ts';
import { flag } from '../common/options.ts';
import { pace } from '../common/verbs.ts';

const SHARED = { pace, 'typed-dice': flag('Players may type the faces of real dice') };
const SHARED_DEFAULTS = { pace: 'free', 'typed-dice': false };

/** `own` are the game's settings, and `defaults` their values until the GM chooses. */
export function settingsCommand<R extends Ruleset>(
  own: z.ZodRawShape,
  defaults: Options,
  examples: string[],
): GameCommand<R> {
  const command: GameCommand<R> = gameCommand({
    name: 'game settings',
    description: 'Show the game’s settings, or change them as the GM',
    examples,
    options: { ...own, ...SHARED },
    run(turn: Turn<R>) {
      const changing = Object.keys(turn.call.options).length > 0;
      if (changing) requireGm(turn.context, turn.game, 'change the settings');
      turn.update({ settings: { ...turn.settings, ...turn.call.options } });
      const values: Options = { ...defaults, ...SHARED_DEFAULTS, ...turn.settings };
      const lines = command.specs.map(({ name, description }) => `${bold(`${name}: ${values[name]}`)}\n${description}`);
      return {
        card: { title: changing ? 'The settings are changed' : 'Settings', tone: 'info', lines },
        private: !changing,
      };
    },
  });
  return command;
}
