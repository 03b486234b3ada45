import type { SharedEvent } from './events.ts';

// These lists say which events and fields players may see. Anything unlisted is shown only to the GM.

/** The fields of each kind of event that a player sees if the character's sheet is visible to them. */
export type OpenFields<Event extends { type: string }> = {
  [One in Event as One['type']]?: readonly (keyof One & string)[];
};

/** When a player's character faces an NPC, players see only these fields of an event. */
export interface ContestFields {
  everyone: readonly string[];
  /** Players also see these fields if the event happened to a player's character. */
  owner: readonly string[];
}

export interface Secrecy<Event extends { type: string }> {
  open: { [type: string]: readonly string[] | undefined };
  contest?(event: Event): ContestFields | undefined;
  /** If true, players see only the event's `ContestFields`, even when no NPC takes part. */
  isVeiled?(event: Event): boolean;
}

export const OPEN_SHARED_FIELDS: OpenFields<SharedEvent> = {
  lapsed: ['name'],
  effect: ['name'],
  untrained: ['skill'],
  roll: ['formula', 'note', 'dice', 'total'],
};
