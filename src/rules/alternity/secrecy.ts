import { type ContestFields, OPEN_SHARED_FIELDS, type OpenFields, type Secrecy } from '#rules/secrecy';
import type { Check, Event } from './events.ts';
import type { Active } from './sheet.ts';

const EVERYONE = ['kind', 'round', 'degree', 'target'] as const;
const OWN_ROLL = ['skill', 'score', 'control', 'sharesDie', 'liftedFrom', 'liftedTwiceBy'] as const;
const OWNER = [...OWN_ROLL, 'use', 'ownSteps', 'countedInDamage'] as const;
const ARMOUR = ['degradedTo', 'armour', 'stopped'] as const;
const HIT = ['points', 'track', 'attackers', ...ARMOUR, 'secondary', 'lessStun', 'marked'] as const;

/** A contest with an NPC, as a player sees it. */
export type VeiledCheck = Pick<Check, 'type' | (typeof EVERYONE)[number]> &
  Partial<Pick<Check, (typeof OWNER)[number]>> & { veiled: true };

export type SeenEvent = Event | VeiledCheck;

const open: OpenFields<Event> = {
  ...OPEN_SHARED_FIELDS,
  check: [...EVERYONE, ...OWNER, 'purpose', 'steps', 'step', 'situation', 'total', 'loweredFrom'],
  damage: [...HIT, 'roll'],
  cost: ['cost', 'overdraft', 'benefits'],
  started: ['power', 'round', 'phase', 'hoursDie', 'hours'],
  upkeep: ['round', 'power'],
  ended: ['round', 'power', 'cause'],
  energy: ['change'],
  fatigue: ['change'],
  marked: ['marks'],
  restored: ['marks'],
  lowered: ['from', 'to'],
  absorbed: ['by', 'points', 'of'],
  pool: ['roll'],
  'scene-end': [],
  'knocked-out': [],
  'first-aid': [],
  'full-rest': [],
  collapsed: [],
  died: [],
  woke: [],
};

function isVeiled(event: Event): boolean {
  return event.type === 'check' && event.hasUnseenSteps === true;
}

/** Hides the results of a power's secret roll from players. Its weapon stays visible, because `/act` needs it. */
export function concealPower(power: Active): Active {
  const weapon = power.gives?.weapon;
  return { ...power, degree: 'ordinary', dueIn: 1, gives: weapon && { weapon: { ...weapon, steps: 0, bonus: 0 } } };
}

/** Players do not see the situation die or damage roll against an NPC, since these would reveal the NPC's numbers. */
function contest(event: Event): ContestFields | undefined {
  if (event.type === 'damage') return { everyone: [], owner: HIT };
  const isContest =
    event.type === 'check' && (event.resisted || ['activation', 'resist', 'attack'].includes(event.kind));
  return isContest || isVeiled(event) ? { everyone: EVERYONE, owner: OWNER } : undefined;
}

export const secrecy: Secrecy<Event> = { open, contest, isVeiled };
