import type { z } from 'zod';
import { COMMANDS } from '#commands/lib/declarations';
import { characters, choice, dice, rollOptions } from '#commands/lib/options';
import { listOfNames } from '#commands/lib/phrases';
import { verbCommand } from '#commands/lib/verb-command';
import { requireFight } from '#rules/fight/turns';
import type { Intent, Scene } from '#rules/scene';
import type { Ruleset } from '#rules/state';
import { type Caller, type GameCommand, groupAim } from '#table';

// `/fight do`: a turn that is spent on something other than an attack, a power or a check.

const DEEDS = ['aim', 'dodge', 'other'] as const;

const what = choice('Aim for your next attack, dodge, or do something that the bot does not run', DEEDS).unwrap();
const options = { what, character: characters, note: rollOptions.note, dice };
type OwnOptions = { actions: z.ZodOptional<z.ZodInt> };
const VERBS = { aim: 'aim', dodge: 'dodge', other: 'act' };

/** The game supplies its extra options in `own`. Its `play` function must spend every actor's turn. */
export function doCommand<R extends Ruleset>(
  own: OwnOptions,
  play: (scene: Scene<R>, choices: { what: keyof typeof VERBS; actions?: number }) => void,
  check?: (caller: Caller<R>, intent: Intent<{ actions?: number }>) => void,
): GameCommand<R> {
  return verbCommand<typeof options & OwnOptions, R>({
    ...COMMANDS.fightDo,
    description: 'Spend your turn to aim, to dodge, or on anything else',
    examples: ['/fight do what:aim', '/fight do what:other note:Bars the door'],
    options: { ...options, ...own },
    aim: groupAim,
    check,
    isTurn: () => true,
    resolve(scene, { choices: { what, actions } }) {
      requireFight(scene);
      play(scene, { what, actions });
    },
    headline: ({ actors, choices }) => ({
      title: `${listOfNames(actors)} ${VERBS[choices.what]}${actors.length > 1 ? '' : 's'}`,
      tone: 'info',
    }),
    repeats: true,
    noNextSteps: true,
  });
}
