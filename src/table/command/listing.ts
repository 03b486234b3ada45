import type { System } from '#table/view/system';
import type { OptionSpec } from './options.ts';

export interface ListedOption extends OptionSpec {
  autocomplete: boolean;
  /** The game that the option belongs to. This is missing if all games have the option. */
  system?: System;
}

export function labelled({ system, description }: ListedOption): string {
  return system ? `${system.title}: ${description}` : description;
}

/** Discord shows the same commands in every channel, so a listing merges a command's options from all games. */
export interface Listing {
  name: string;
  description: string;
  gmOnly: boolean;
  options: ListedOption[];
  examples: { line: string; system?: System }[];
}
