import type { z } from 'zod';
import { byNobody } from '#commands/lib/aims';
import { choice, flag, text } from '#commands/lib/options';
import { infoCard } from '#commands/lib/phrases';
import { newsBlocks } from '#commands/time/cards';
import type { Options, Ruleset } from '#rules/state';
import {
  actionCommand,
  type Caller,
  type ChoicesOf,
  type Content,
  type Declaration,
  delaysIn,
  type GameCommand,
  requireGm,
  type SharedSettings,
  sections,
  type View,
} from '#table';
import { bold, formatSpan, quoted, Refusal, secondsIn } from '#text';

const SHARED = {
  pace: choice('With gm, a player needs approval to go more than a round past the scene', ['free', 'gm']),
  'typed-dice': flag('Players may type the faces of real dice'),
  nudge: text('Remind a player or the GM who is awaited this long, such as 24h, or off'),
  skip: text('In a fight, play the standing order of one who is awaited this long, or off'),
} satisfies Record<keyof SharedSettings, z.ZodType>;

const SHARED_DEFAULTS: Required<SharedSettings> = { pace: 'free', 'typed-dice': false, nudge: 'off', skip: 'off' };
const SHORTEST_WAIT = 10 * 60;
const LONGEST_WAIT = 30 * 86_400;

/** Parses a delay in real time. The unit is required, because a bare number means game rounds elsewhere. */
function tidyWait(name: string, typed: string): string {
  if (/^(off|none|never|no|false|0)$/i.test(typed)) return 'off';
  const seconds = secondsIn(typed, Number.NaN);
  if (seconds >= SHORTEST_WAIT && seconds <= LONGEST_WAIT) return formatSpan(Math.round(seconds));
  const range = `from ${formatSpan(SHORTEST_WAIT)} to ${formatSpan(LONGEST_WAIT)}`;
  throw new Refusal(`${name}: takes off, or real time ${range}, such as 24h, and not ${quoted(typed)}.`);
}

function changed(old: Options, { nudge, skip, ...choices }: ChoicesOf<typeof SHARED>): Options {
  const waits = { ...(nudge && { nudge: tidyWait('nudge', nudge) }), ...(skip && { skip: tidyWait('skip', skip) }) };
  const settings = { ...old, ...choices, ...waits };
  const delays = delaysIn(settings);
  if (Number.isFinite(delays.nudge) && delays.skip < delays.nudge)
    throw new Refusal(
      `skip: would be ${settings.skip}, which is shorter than nudge: at ${settings.nudge}, so no reminder would come. Change one.`,
    );
  return settings;
}

export const EDITION = 'Torg’s tables: 1.0 or 1.5. Alternity: aaa, the fan revision, or 1998';

export function settingsCommand<R extends Ruleset, Settings extends Options>(
  own: Record<keyof Settings, z.ZodType>,
  defaults: Settings,
  examples: string[],
  askFirst?: (caller: Caller<R>, choices: Options) => void,
): GameCommand<R> & Declaration<Settings> {
  const listing = (title: string, { settings }: View, only?: object, news: string[][] = []): Content => {
    const values: Options = { ...defaults, ...SHARED_DEFAULTS, ...settings };
    const lines = command.specs
      .filter(({ name }) => !only || name in only)
      .map(({ name, description }) => `${bold(`${name}: ${values[name]}`)}\n${description}`);
    return infoCard(title, ...sections(lines, ...news));
  };
  const command: GameCommand<R> = actionCommand<typeof SHARED, R>({
    name: 'game settings',
    description: 'Show the game’s settings, or change them as the GM',
    examples,
    options: { ...own, ...SHARED },
    aim: byNobody,
    restartsWaits: ({ nudge, skip }) => nudge !== undefined || skip !== undefined,
    check(caller) {
      requireGm(caller.userId, caller.view.gms, 'change the settings');
      askFirst?.(caller, caller.call.options);
    },
    resolve: (scene, { choices }) => scene.write({ settings: changed(scene.read('settings'), choices) }),
    tell(view) {
      const news = newsBlocks(view).filter(([block]) => block?.includes('\n'));
      return listing('The settings are changed', view, view.choices, news);
    },
  });
  return {
    ...command,
    run: (context) =>
      Object.keys(context.call.options).length > 0 ? command.run(context) : listing('Settings', context.view),
  };
}
