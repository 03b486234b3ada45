import type { System } from '#table/view/system';
import type { OptionSpec } from './options.ts';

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
