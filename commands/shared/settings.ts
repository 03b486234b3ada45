import type { z } from 'zod';
import type { Options, Ruleset } from '../../src/rules/state.ts';
import { actionCommand, type GameCommand } from '../../src/table/input/command.ts';
import type { Content } from '../../src/table/reply/content.ts';
import { bold } from '../../src/table/reply/markup.ts';
import { requireGm } from '../../src/table/roles.ts';
import type { View } from '../../src/table/view.ts';
import { byNobody } from '../common/acting.ts';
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
  const listing = (title: string, { settings }: View): Content => {
    const values: Options = { ...defaults, ...SHARED_DEFAULTS, ...settings };
    const lines = command.specs.map(({ name, description }) => `${bold(`${name}: ${values[name]}`)}\n${description}`);
    return { card: { title, tone: 'info', lines } };
  };
  const command: GameCommand<R> = actionCommand<typeof SHARED, R>({
    name: 'game settings',
    description: 'Show the game’s settings, or change them as the GM',
    examples,
    options: { ...own, ...SHARED },
    aim: byNobody,
    check: ({ userId, view }) => requireGm(userId, view.gms, 'change the settings'),
    resolve: (scene, { choices }) => scene.write({ settings: { ...scene.read('settings'), ...choices } }),
    tell: (view) => listing('The settings are changed', view),
  });
  return {
    ...command,
    run: (context) =>
      Object.keys(context.call.options).length > 0 ? command.run(context) : listing('Settings', context.view),
  };
}
