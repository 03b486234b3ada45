import { Refusal } from '../../rules/refusal.ts';
import { quoted } from '../reply/markup.ts';
import type { View } from '../reply/outcome.ts';
import type { System } from '../system.ts';
import type { Turn } from '../turn.ts';
import type { Options } from './call.ts';
import type { Command } from './command.ts';
import { listNames, resembling } from './lookup.ts';
import { type OptionSpec, tidyOptions } from './options.ts';

export interface ListedOption extends OptionSpec {
  autocomplete: boolean;
  /** The game that it belongs to, unless all share it. */
  system?: System;
}

/** The option's description, where both games' options are shown together. */
export function labelled({ system, description }: ListedOption): string {
  return system ? `${system.title}: ${description}` : description;
}

/** A command as users see it. Discord has one list for every channel, so it joins the options of all games. */
export interface Listing {
  name: string;
  description: string;
  gmOnly: boolean;
  options: ListedOption[];
  examples: { line: string; system?: System }[];
}

interface Variant {
  command: Command;
  system?: System;
}

export interface Contents {
  systems: readonly System[];
  shared: readonly Command[];
  /** Descriptions of the commands that only hold subcommands. */
  groups: Record<string, string>;
  board(turn: Turn): View;
}

function optionsOf(variants: readonly Variant[]): ListedOption[] {
  const options = new Map<string, ListedOption>();
  for (const { command, system } of variants) {
    for (const spec of command.specs.filter(({ unlisted }) => !unlisted)) {
      const shared = variants.every((other) => other.command.specs.some(({ name }) => name === spec.name));

      const autocomplete = command.suggested.includes(spec.name);
      if (!options.has(spec.name))
        options.set(spec.name, { ...spec, autocomplete, system: shared ? undefined : system });
    }
  }
  return [...options.values()].sort((a, b) => Number(b.required) - Number(a.required));
}

/** The games and commands that the table was given. */
export class Registry {
  readonly listings: Listing[] = [];
  readonly #variants = new Map<string, Variant[]>();

  constructor(readonly contents: Contents) {
    const owned = contents.systems.flatMap((system) => system.commands.map((command) => ({ command, system })));
    for (const variant of [...owned, ...contents.shared.map((command) => ({ command }))]) {
      this.#variants.set(variant.command.name, [...(this.#variants.get(variant.command.name) ?? []), variant]);
    }
    for (const [name, variants] of this.#variants) {
      const first = variants[0]?.command;
      if (!first || first.unlisted) continue;
      const examples = variants.flatMap(({ command, system }) => command.examples.map((line) => ({ line, system })));
      this.listings.push({
        name,
        description: first.description,
        gmOnly: first.gmOnly ?? false,
        options: optionsOf(variants),
        examples,
      });
    }
  }

  system(id: string): System {
    const system = this.contents.systems.find((candidate) => candidate.id === id);
    if (!system)
      throw new Refusal(`This release of psibot does not know the game ${quoted(id)}. Ask the host to upgrade.`);
    return system;
  }

  listing(name: string): Listing {
    const listing = this.listings.find((candidate) => candidate.name === name);
    if (listing) return listing;
    const group = this.listings.filter((candidate) => candidate.name.startsWith(`${name.split(' ')[0]} `));
    const nearest = group.length > 0 ? group : resembling(this.listings, name);
    const hint =
      nearest.length > 0 ? ` Nearest: ${listNames(nearest.map((near) => ({ name: `/${near.name}` })))}.` : '';
    throw new Refusal(`There is no command ${quoted(`/${name}`)}.${hint} /help lists them all.`);
  }

  /** The definition that serves this game. Without a game, any of them. */
  command(name: string, systemId?: string): Command {
    const variants = this.#variants.get(name) ?? [];
    const variant = variants.find(({ system }) => !system || !systemId || system.id === systemId);
    if (variant) return variant.command;
    const owner = variants[0]?.system?.title;
    const own = this.system(systemId ?? '');
    throw new Refusal(`/${name} is for ${owner}, and this game is ${own.title}. Use /${name.split(' ')[0]} ${own.id}.`);
  }

  /** Refuses an option that the command lacks in this game, and types the rest. */
  optionsFor(command: Command, given: Options): Options {
    const stray = Object.keys(given).find((name) => !command.specs.some((spec) => spec.name === name));
    if (stray === undefined) return tidyOptions(command.specs, given);
    const owner = this.#variants
      .get(command.name)
      ?.find((variant) => variant.command.specs.some(({ name }) => name === stray))?.system;
    if (owner)
      throw new Refusal(`${stray}: is an option for ${owner.title}, which this game does not play. Leave it out.`);
    const own = command.specs.filter(({ unlisted }) => !unlisted).map(({ name }) => name);
    throw new Refusal(`/${command.name} has no option ${quoted(stray)}. It takes ${own.join(', ') || 'none'}.`);
  }
}
