// Each option of a command can declare what it is for. Shared code finds options by that role, and never by name.

import type { Options } from '#rules/state';
import { omit } from './call.ts';

/**
 * - `actor` names the character who acts, and `target` names the character who is acted on.
 * - `sheet` names the character whose sheet is being made or changed.
 * - `recipient` is like `target`, but the command looks up the name itself. A whisper's `to` is one.
 * - `cast` names other characters, such as those who join a fight.
 * - `note` is text for the card, and `words` is private text for one reader.
 * - `dice` holds typed faces, and `secret` hides the roll from the players.
 */
export const OPTION_ROLES = [
  'actor',
  'target',
  'sheet',
  'recipient',
  'cast',
  'note',
  'words',
  'dice',
  'secret',
] as const;

export type OptionRole = (typeof OPTION_ROLES)[number];

/** The roles whose values may hold a character's name. */
export const NAMING_ROLES: readonly OptionRole[] = ['actor', 'target', 'recipient', 'cast', 'note', 'words'];

type Value = Options[string];

export interface RoleSpec {
  name: string;
  role?: OptionRole;
  /** The value refers to a user, a channel or an uploaded file. */
  kind?: 'user' | 'channel' | 'file';
  /** The option takes a group or several names. */
  takesGroup?: boolean;
}

export function namesOfRoles(specs: readonly RoleSpec[], ...roles: readonly OptionRole[]): string[] {
  return specs.filter(({ role }) => role && roles.includes(role)).map(({ name }) => name);
}

export function valueInRole(specs: readonly RoleSpec[], options: Options, role: OptionRole): Value | undefined {
  const spec = specs.find((one) => one.role === role);
  return spec && options[spec.name];
}

export function withoutRoles(specs: readonly RoleSpec[], options: Options, ...roles: readonly OptionRole[]): Options {
  return omit(options, ...namesOfRoles(specs, ...roles));
}
