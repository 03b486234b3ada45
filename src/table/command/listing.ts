import type { System } from '#table/view/system';
import type { OptionSpec } from './options.ts';

export interface ListedOption extends OptionSpec {
  autocomplete: boolean;
  /** The game that the option belongs to. This is missing if all games have the option. */
  system?: System;
}

/** The option's description, prefixed with its game's title if only one game has the option. */
export function labelled({ system, description }: ListedOption): string {
  return system ? `${system.title}: ${description}` : description;
}

/** A command as users see it. Discord shows the same commands in every channel, so a listing has all games' options. */
export interface Listing {
  name: string;
  description: string;
  gmOnly: boolean;
  options: ListedOption[];
  examples: { line: string; system?: System }[];
}
