import type { Character, Options, Ruleset } from '#rules/state';
import type { Action } from '#table/action/action';
import { type Call, namesOfRoles, type OptionRole } from '#table/call';
import type { Content } from '#table/card/card';
import type { DecisionKind } from '#table/decision-kind';
import { putFirst } from '#table/put-first';
import { type GivenSystem, type System, withDefaults } from '#table/view/system';
import { listNames, quoted, Refusal, resembling } from '#text';
import type { Command, GameCommand } from './definition.ts';
import type { GameContext } from './game-context.ts';
import { type ListedOption, type Listing, type OptionSpec, tidyOptions } from './options.ts';

type Variant = { command: Command; system?: System };

/** A command that is built from its game's actions. For example, /fix accepts every action's options. */
export type DerivedCommand<R extends Ruleset = Ruleset> = (actions: readonly GameCommand[]) => GameCommand<R>;

const PAIRED = Symbol('game');

/** Only `defineGame` can make a module, so one game's rules are never paired with another game's commands. */
interface GameModule {
  [PAIRED]: true;
  system: System;
  commands: readonly (GameCommand | DerivedCommand)[];
}

export function defineGame<R extends Ruleset>(
  system: GivenSystem<R>,
  commands: readonly (GameCommand<NoInfer<R>> | DerivedCommand<NoInfer<R>>)[],
): GameModule {
  return { [PAIRED]: true, system: withDefaults(system), commands };
}

export interface Contents {
  games: readonly GameModule[];
  /** Builds the commands that all games share. `listings` is filled in later, so only read it when a command runs. */
  shared(listings: readonly Listing[]): readonly Command[];
  /** Descriptions of parent commands, such as `game` in `/game start`. */
  groups: Record<string, string>;
  /** In the order in which a card lists them. */
  decisionKinds: readonly DecisionKind[];
  board(context: GameContext): Content;
  /** On an absent player's turn, the bot tries these calls in order. */
  standingOrder(who: Character): Call[];
}

/** Discord enforces an option's limits itself. If games share the option, its limits must allow every game's values. */
function widened(known: ListedOption, { minimum = 0, maximum = 0, enum: choices = [] }: OptionSpec): ListedOption {
  return {
    ...known,
    minimum: known.minimum && Math.min(known.minimum, minimum),
    maximum: known.maximum && Math.max(known.maximum, maximum),
    enum: known.enum && [...new Set([...known.enum, ...choices])],
  };
}

function optionsOf(variants: readonly Variant[]): ListedOption[] {
  const options = new Map<string, ListedOption>();
  for (const { command, system } of variants)
    for (const spec of command.specs.filter(({ unlisted }) => !unlisted)) {
      const shared = variants.every((other) => other.command.specs.some(({ name }) => name === spec.name));
      const autocomplete = command.suggested.includes(spec.name);
      const listed = { ...spec, autocomplete, system: shared ? undefined : system };
      const known = options.get(spec.name);
      options.set(spec.name, known ? widened(known, spec) : listed);
    }
  return putFirst([...options.values()], ({ required }) => required);
}

function variantsOf({ system, commands }: GameModule, shared: readonly Command[]): Variant[] {
  const actions = [...commands, ...shared].flatMap((one) => ('action' in one && one.action ? one : []));
  return commands.map((one) => ({ command: typeof one === 'function' ? one(actions) : one, system }));
}

export class Registry {
  readonly listings: Listing[] = [];
  readonly #variants = new Map<string, Variant[]>();

  constructor(readonly contents: Contents) {
    const shared = contents.shared(this.listings);
    const owned = contents.games.flatMap((game) => variantsOf(game, shared));
    for (const variant of [...owned, ...shared.map((command) => ({ command }))])
      this.#variants.set(variant.command.name, [...(this.#variants.get(variant.command.name) ?? []), variant]);
    const own = contents.games.length === 1 ? contents.games[0]?.system.wording.descriptions : undefined;
    for (const [name, variants] of this.#variants) {
      const first = variants[0]?.command;
      if (!first || first.unlisted) continue;
      const examples = variants.flatMap(({ command, system }) => command.examples.map((line) => ({ line, system })));
      const options = optionsOf(variants);
      for (const option of options) option.description = own?.[`${name} ${option.name}`] ?? option.description;
      const description = own?.[name] ?? first.description;
      this.listings.push({ name, description, gmOnly: first.gmOnly ?? false, options, examples });
    }
  }

  get systems(): System[] {
    return this.contents.games.map(({ system }) => system);
  }

  listing(name: string): Listing {
    const listing = this.listings.find((candidate) => candidate.name === name);
    if (listing) return listing;
    const group = this.listings.filter((candidate) => candidate.name.startsWith(`${name.split(' ')[0]} `));
    const nearest = group.length > 0 ? group : resembling(this.listings, name);
    const names = listNames(nearest.map((near) => ({ name: `/${near.name}` })));
    const hint = names && ` Nearest: ${names}.`;
    throw new Refusal(`There is no command ${quoted(`/${name}`)}.${hint} /help lists them all.`);
  }

  command(name: string, systemId?: string): Command {
    const variants = this.#variants.get(name) ?? [];
    const variant = variants.find(({ system }) => !system || !systemId || system.id === systemId);
    if (variant) return variant.command;
    const owner = variants[0]?.system?.title;
    const own = this.contents.games.find(({ system }) => system.id === systemId)?.system;
    if (!owner || !own)
      throw new Refusal(`There is no command ${quoted(`/${name}`)} for this game. /help lists them all.`);
    const twin = `${name.split(' ')[0]} ${own.id}`;
    const advice = name.endsWith(` ${variants[0]?.system?.id}`) ? `Use /${twin}.` : '/help lists what this game has.';
    throw new Refusal(`/${name} is for ${owner}, and this game is ${own.title}. ${advice}`);
  }

  #commandIn(name: string, systemId: string): Command | undefined {
    return this.#variants.get(name)?.find(({ system }) => !system || system.id === systemId)?.command;
  }

  specsOf(name: string, systemId: string): readonly OptionSpec[] {
    return this.#commandIn(name, systemId)?.specs ?? [];
  }

  namesOfRoles(...roles: OptionRole[]): string[] {
    const commands = [...this.#variants.values()].flat();
    return [...new Set(commands.flatMap(({ command }) => namesOfRoles(command.specs, ...roles)))];
  }

  action(name: string, systemId: string): Action | undefined {
    const command = this.#commandIn(name, systemId);
    return command?.audience ? command.action : undefined;
  }

  optionsFor(command: Command, given: Options): Options {
    const stray = Object.keys(given).find((name) => !command.specs.some((spec) => spec.name === name));
    if (stray === undefined) return tidyOptions(command.specs, given);
    const variants = this.#variants.get(command.name) ?? [];
    const owner = variants.find((variant) => variant.command.specs.some(({ name }) => name === stray))?.system;
    if (owner)
      throw new Refusal(`${stray}: is an option for ${owner.title}, which this game does not play. Leave it out.`);
    const own = command.specs.filter(({ unlisted }) => !unlisted).map(({ name }) => name);
    const what = command.unlisted ? 'That button' : `/${command.name}`;
    throw new Refusal(`${what} has no option ${quoted(stray)}. It takes ${own.join(', ') || 'none'}.`);
  }
}
