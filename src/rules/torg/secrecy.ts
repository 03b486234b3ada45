import { type ContestFields, OPEN_SHARED_FIELDS, type OpenFields, type Secrecy } from '#rules/secrecy';
import type { Check, Event } from './events.ts';

const EVERYONE = ['kind', 'round', 'success', 'target', 'defended', 'result', 'results'] as const;
const OWNER = ['power', 'skill', 'roll', 'bonus', 'total', 'added'] as const;
const HIT = ['round', 'hit', 'attackers', 'reducedTo', 'boughtWith', 'secondK', 'kind', 'stun'] as const;

/** A check between a player's character and an NPC, reduced to the fields that players may see. */
export type VeiledCheck = Pick<Check, 'type' | (typeof EVERYONE)[number]> &
  Partial<Pick<Check, (typeof OWNER)[number]>> & { veiled: true };

export type SeenEvent = Event | VeiledCheck;

const open: OpenFields<Event> = {
  ...OPEN_SHARED_FIELDS,
  check: [...EVERYONE, ...OWNER, 'hits', 'against', 'difficulty', 'level', 'isFoiled'],
  strain: ['round', 'load', 'rating', 'defence', 'resistance', 'points', 'roll'],
  damage: [...HIT, 'name', 'working'],
  ended: ['round', 'power', 'cause'],
  concentration: ['rounds', 'value'],
  concentrating: ['power', 'left'],
  shock: ['points', 'cause'],
  'first-aid': ['stopsBleeding'],
  drew: ['cards', 'isEarned'],
  played: ['card'],
  surplus: ['count'],
  'pool-at-risk': [],
  inspired: [],
  distracted: [],
  unskilled: [],
  'knocked-out': [],
  died: [],
  woke: [],
};

/** The fields of an event that players may see in a contest with an NPC. Other fields would reveal NPC numbers. */
function contest(event: Event): ContestFields | undefined {
  if (event.type === 'damage') return event.working && { everyone: [], owner: HIT };
  if (event.type !== 'check') return undefined;
  if (event.kind === 'defence') return { everyone: ['kind', 'round', 'success'], owner: ['roll', 'bonus'] };
  if (event.kind === 'interaction') return { everyone: [...EVERYONE, 'power'], owner: OWNER };
  const isOpposed = event.kind === 'use' || event.kind === 'attack' || event.target !== undefined;
  return isOpposed ? { everyone: EVERYONE, owner: OWNER } : undefined;
}

export const secrecy: Secrecy<Event> = { open, contest };
