import type { SharedEvent } from './events.ts';

// What players may know of an event. Only the GM sees a kind of event, or a field, that is not listed.

/** For each kind of event, the fields that are shown to anyone who may see the character's sheet. */
export type OpenFields<Event extends { type: string }> = {
  [One in Event as One['type']]?: readonly (keyof One & string)[];
};

/** The smaller set of fields that players see when an event sets a player's character against an NPC. */
export interface ContestFields {
  everyone: readonly string[];
  /** Players also see these fields if the event happened to a player's character. */
  owner: readonly string[];
}

export interface Secrecy<Event extends { type: string }> {
  open: { [type: string]: readonly string[] | undefined };
  contest?(event: Event): ContestFields | undefined;
  /** Whether players see only the event's contest fields, even when no NPC takes part. */
  isVeiled?(event: Event): boolean;
}

export const OPEN_SHARED_FIELDS: OpenFields<SharedEvent> = {
  lapsed: ['name'],
  effect: ['name'],
  untrained: ['skill'],
  roll: ['formula', 'note', 'dice', 'total'],
};
