import { z } from 'zod';
import type { RequestContext } from '../context.ts';
import type { Choice } from '../protocol.ts';
import type { Outcome } from '../reply/outcome.ts';
import type { Ruleset } from '../system.ts';
import type { Turn } from '../turn.ts';
import type { Options } from './call.ts';
import { type OptionSpec, parseOptions, specsOf } from './options.ts';

/** What to offer for an option as it is typed. The other options may be missing or half typed. */
export type Suggester<Context> = (context: Context, options: Options) => readonly (Choice | { name: string })[];

interface Facts {
  /** As typed, without the slash: `activate`, `game start`. */
  name: string;
  description: string;
  /** Shown in `/help` and the reference, and run by a test. */
  examples: string[];
  gmOnly?: boolean;
  /** Only a button can call it. */
  unlisted?: boolean;
  /** It corrects a sheet, so `/fix` applies it before the roll that it follows. */
  edit?: boolean;
}

export interface Definition<Context, Shape extends z.ZodRawShape> extends Facts {
  options: Shape;
  suggest?: Record<string, Suggester<Context>>;
  run(context: Context, options: z.output<z.ZodObject<Shape>>): Outcome;
}

interface Runnable<Context> extends Facts {
  specs: OptionSpec[];
  /** The options that have autocomplete. */
  suggested: string[];
  suggest(context: Context, option: string, options: Options): Choice[];
  run(context: Context, options: Options): Outcome;
}

export interface GameCommand<R extends Ruleset = Ruleset> extends Runnable<Turn<R>> {
  needsGame: true;
}

/** A command that works where there is no game, or where the game cannot be read. */
export interface LobbyCommand extends Runnable<RequestContext> {
  needsGame: false;
}

export type Command = GameCommand | LobbyCommand;

function runnable<Context, Shape extends z.ZodRawShape>({
  options,
  suggest = {},
  run,
  ...facts
}: Definition<Context, Shape>): Runnable<Context> {
  const schema = z.object(options);
  const specs = specsOf(schema);
  return {
    ...facts,
    specs,
    suggested: Object.keys(suggest).filter((name) => name in options),
    suggest: (context, option, given) =>
      (suggest[option]?.(context, given) ?? []).map((item) => ({
        name: item.name,
        value: 'value' in item ? item.value : item.name,
      })),
    run: (context, given) => run(context, parseOptions(schema, specs, given)),
  };
}

export function gameCommand<Shape extends z.ZodRawShape, R extends Ruleset = Ruleset>(
  definition: Definition<Turn<R>, Shape>,
): GameCommand<R> {
  return { ...runnable(definition), needsGame: true };
}

export function lobbyCommand<Shape extends z.ZodRawShape>(definition: Definition<RequestContext, Shape>): LobbyCommand {
  return { ...runnable(definition), needsGame: false };
}
