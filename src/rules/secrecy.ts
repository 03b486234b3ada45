import type { SharedEvent } from './events.ts';

// What players may know of an event. Whatever is not listed, a kind of event or a field of one, is the GM's.

/** By kind of event, the fields that go with the sheet of the character to whom it happened. */
export type OpenFields<Event extends { type: string }> = {
  [One in Event as One['type']]?: readonly (keyof One & string)[];
};

/** The fewer fields that are open where an event sets a player's character against an NPC. */
export interface ContestFields {
  everyone: readonly string[];
  /** These are open if it happened to a player's character. */
  owner: readonly string[];
}

export interface Secrecy<Event extends { type: string }> {
  open: { [type: string]: readonly string[] | undefined };
  contest?(event: Event): ContestFields | undefined;
  /** Whether the event has only its contest's fields even where no NPC takes part. */
  isVeiled?(event: Event): boolean;
}

export const OPEN_SHARED_FIELDS: OpenFields<SharedEvent> = {
  lapsed: ['name'],
  effect: ['name'],
  untrained: ['skill'],
  roll: ['formula', 'note', 'dice', 'total'],
};
