import { z } from 'zod';
import type { Options, Ruleset } from '#rules/state';
import type { Action, ActionOf, Caller } from '#table/action/action';
import { usualAim } from '#table/action/characters';
import type { Declaration } from '#table/call';
import type { Content, Outcome } from '#table/card/card';
import type { RequestContext } from '#table/game/context';
import type { GameContext } from './game-context.ts';
import { type Choice, type OptionSpec, parseOptions, specsOf } from './options.ts';

export type ChoicesOf<Shape extends z.ZodRawShape> = z.output<z.ZodObject<Shape>>;

type Suggestions = readonly (Choice | { name: string })[];

/** Suggests values for an option. `others` holds the command's other options, which may be half typed. */
type Suggester<Context, Choices = unknown> = (context: Context, typed: string, others: Partial<Choices>) => Suggestions;

export type Suggesters<Context, Shape extends z.ZodRawShape> = {
  [Name in keyof Shape]?: Suggester<Context, ChoicesOf<Shape>>;
};

const usualSuggesters = new WeakMap<object, Suggester<never>>();

/** Sets an option's default autocomplete. A command's own `suggest` field overrides it. */
export function suggesting<Option extends z.ZodOptional>(option: Option, suggester: Suggester<Caller>): Option {
  usualSuggesters.set(option, suggester).set(option.unwrap(), suggester);
  return option;
}

interface Facts {
  /** The name without its slash, such as `activate` or `game start`. */
  name: string;
  description: string;
  /** `/help` and the reference show these examples, and a test runs them. */
  examples: string[];
  gmOnly?: boolean;
  /** Only a button can call the command. */
  unlisted?: boolean;
}

export interface Definition<Context, Shape extends z.ZodRawShape> extends Facts {
  options: Shape;
  /** The compiler uses this field to check that `options` has every option that the command's buttons may pass. */
  takes?: NoInfer<Declaration<z.input<z.ZodObject<Shape>>>['takes']>;
  suggest?: Suggesters<Context, NoInfer<Shape>>;
}

/** The audience of a command's reply. The command's view hides anything that this audience may not know. */
type ReplyTo = 'channel' | 'user' | 'channel, or a GM alone';

interface Runnable<Context> extends Facts {
  shape: z.ZodRawShape;
  specs: OptionSpec[];
  /** The options that have autocomplete. */
  suggested: string[];
  suggest(context: Context, option: string, typed: Options): Choice[];
}

export interface GameCommand<R extends Ruleset = Ruleset> extends Runnable<Caller<R>> {
  audience: ReplyTo;
  action?: Action<R>;
  run(context: GameContext<R>): Outcome | (Content & Outcome);
}

/** A lobby command needs no game, so it works even if the channel's game is missing or damaged. */
export interface LobbyCommand extends Runnable<RequestContext> {
  audience?: undefined;
  run(context: RequestContext, actionOf: ActionOf): Outcome;
}

export type Command = GameCommand | LobbyCommand;

function runnable<Context, Shape extends z.ZodRawShape>(
  definition: Definition<Context, Shape>,
): Runnable<Context> & { parse(options: Options): ChoicesOf<Shape> } {
  const { name, description, examples, gmOnly, unlisted, options } = definition;
  const suggesterFor = (option: string): Suggester<Context> | undefined =>
    (definition.suggest?.[option] ?? usualSuggesters.get(options[option] ?? {})) as Suggester<Context> | undefined;
  const schema = z.object(options);
  const specs = specsOf(schema);
  const facts: Facts = { name, description, examples, gmOnly, unlisted };
  return {
    ...facts,
    specs,
    shape: options,
    parse: (given) => parseOptions(schema, specs, given),
    suggested: Object.keys(options).filter(suggesterFor),
    suggest(context, option, typed) {
      const items = suggesterFor(option)?.(context, String(typed[option] ?? ''), typed) ?? [];
      return items.map((item) => ({ name: item.name, value: 'value' in item ? item.value : item.name }));
    },
  };
}

export interface ActionCommand<R extends Ruleset, Choices> extends GameCommand<R>, Declaration<Choices> {
  action: Action<R, Choices>;
}

export type ActionDefinition<R extends Ruleset, Shape extends z.ZodRawShape> = Definition<Caller<R>, Shape> &
  Omit<Action<R, ChoicesOf<Shape>>, 'parse' | 'aim' | 'specs'> &
  Partial<Pick<Action<R, ChoicesOf<Shape>>, 'aim'>>;

export function actionCommand<Shape extends z.ZodRawShape, R extends Ruleset = Ruleset>(
  definition: ActionDefinition<R, Shape>,
): ActionCommand<R, ChoicesOf<Shape>> {
  const command = runnable(definition);
  const action = { aim: usualAim, ...definition, parse: command.parse, specs: command.specs };
  return { ...command, audience: 'user', action, run: (context) => context.perform(action) };
}

export function gameCommand<Shape extends z.ZodRawShape, R extends Ruleset = Ruleset>(
  definition: Definition<Caller<R>, Shape> & {
    audience: ReplyTo;
    run(context: GameContext<R>, options: ChoicesOf<Shape>): Outcome | (Content & Outcome);
  },
): GameCommand<R> {
  const command = runnable(definition);
  const { audience, run } = definition;
  return { ...command, audience, run: (context) => run(context, command.parse(context.call.options)) };
}

export function lobbyCommand<Shape extends z.ZodRawShape>(
  definition: Definition<RequestContext, Shape> & {
    run(context: RequestContext, options: ChoicesOf<Shape>, actionOf: ActionOf): Outcome;
  },
): LobbyCommand {
  const command = runnable(definition);
  const { run } = definition;
  return { ...command, run: (context, actionOf) => run(context, command.parse(context.call.options), actionOf) };
}
