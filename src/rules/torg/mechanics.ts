// Torg's psionics, as the table sees them.

import { OPEN_SHARED_EVENTS } from '../events.ts';
import type { FieldAudience, Mechanics } from '../mechanics.ts';
import { MOST_HELD, pool } from '../pools.ts';
import { hurts } from './character/damage.ts';
import { usualRest } from './character/recovery.ts';
import { fight } from './combat/fight-rules.ts';
import type { Check, Event, Harm } from './events.ts';
import { CATALOGUE } from './psionics/catalogue.ts';
import { drop } from './psionics/maintain.ts';
import { advance, recover } from './psionics/upkeep.ts';
import { reactions } from './reactions.ts';
import type { Torg } from './scene.ts';
import { ruleContextWith } from './scene.ts';
import { blankSheet, healthOf, isDead, powerOf, type Sheet } from './sheet.ts';
import { forget, fresh, writePower } from './sheet-edits.ts';
import { ROUND_SECONDS } from './time.ts';

const SAMPLE = { perception: 12, mind: 11, manipulation: 16, resistance: 14, willpower: 12, possibilities: 5 };
const SAMPLE_EFFECTS = { Awareness: 10, 'Cloud Mind': 12, Levitation: 8 };

function sample(time: number): Sheet {
  const powers = Object.entries(SAMPLE_EFFECTS).flatMap(([name, effect]) =>
    CATALOGUE.filter((power) => power.name === name).map((power) => ({ ...power, effect })),
  );
  return powers.reduce(writePower, { ...blankSheet(time), ...SAMPLE });
}

type Audiences = Partial<Record<keyof Check, FieldAudience>>;
const DIE: Audiences = { kind: 'everyone', round: 'everyone', success: 'everyone', roll: 'owner', bonus: 'owner' };
const TOTAL: Audiences = {
  ...DIE,
  target: 'everyone',
  defended: 'everyone',
  power: 'owner',
  skill: 'owner',
  total: 'owner',
};
/** A level tells the margin, and a defender's total holds the attacker's modifiers. */
const CONTESTS: Partial<Record<Check['kind'], Audiences>> = {
  use: TOTAL,
  attack: TOTAL,
  defence: DIE,
};

/** A damage total would tell of the attacker. */
const HARM: Partial<Record<keyof Harm, FieldAudience>> = {
  round: 'owner',
  hit: 'owner',
  reducedTo: 'owner',
  secondK: 'owner',
  kind: 'owner',
  stun: 'owner',
};

const OPEN_EVENTS: Event['type'][] = [
  ...OPEN_SHARED_EVENTS,
  'check',
  'concentrating',
  'concentration',
  'damage',
  'died',
  'distracted',
  'ended',
  'knocked-out',
  'strain',
  'unskilled',
  'woke',
];

function audiences(event: Event): Record<string, FieldAudience> | undefined {
  if (event.type === 'damage') return event.working && HARM;
  return event.type === 'check' ? CONTESTS[event.kind] : undefined;
}

function verdict(event: Event): string | undefined {
  if (event.type === 'damage') return `hit ${JSON.stringify(event.hit)}`;
  if (event.type === 'knocked-out' || event.type === 'concentrating') return event.type;
  if (event.type === 'roll') return `roll ${event.total}`;
  if (event.type !== 'check' || event.veiled) return undefined;
  const graded = event.kind === 'use' || event.kind === 'plain';
  return [event.kind, event.power, event.success ?? event.total, graded && event.level].join();
}

export const mechanics: Mechanics<Torg> = {
  roundSeconds: ROUND_SECONDS,
  catalogue: CATALOGUE,
  pools: [
    pool('possibilities', 'possibilities', 'Possibility', 'Possibilities', ({ ord }) => (ord ? 0 : MOST_HELD)),
    pool('skillPoints', 'skill-points', 'skill point'),
  ],
  blank: blankSheet,
  advance: (sheet, rounds, dice, stored) => advance(sheet, rounds, ruleContextWith(dice, stored)),
  recover: (sheet, rounds, dice, stored) => recover(sheet, rounds, ruleContextWith(dice, stored)),
  fight,
  sample,
  fresh,
  openEvents: OPEN_EVENTS,
  audiences,
  usualRest,
  drop,
  forget,
  reactions,
  verdict,
  active: (sheet) => sheet.active,
  mapActive: (sheet, change) => ({ ...sheet, active: sheet.active.map(change) }),
  links: (sheet) => sheet.active.filter(({ name }) => powerOf(sheet, name).groups.includes('Telepathy')),
  linkName: 'Telepathy power',
  known: (sheet) => sheet.powers,
  health: healthOf,
  isDead,
  // Dying is left to the GM.
  risksDeath: () => false,
  harms: (event) => event.type === 'knocked-out' || (event.type === 'damage' && hurts(event.reducedTo ?? event.hit)),
};
