// Torg's psionics, as the table sees them.
import type { Dice } from '../dice.ts';
import type { Audience, Mechanics } from '../mechanics.ts';
import { pool } from '../pools.ts';
import type { Options } from '../state.ts';
import { advance, recover } from './advance.ts';
import { CATALOGUE } from './catalogue.ts';
import { forget, writePower } from './edit.ts';
import type { Check, Event, Harm } from './events.ts';
import { drop } from './maintain.ts';
import type { Power } from './power.ts';
import { reactions } from './reactions.ts';
import { usualRest } from './recovery.ts';
import type { World } from './run.ts';
import { settingsIn } from './settings.ts';
import { blankSheet, type Sheet } from './sheet.ts';
import { ROUND_SECONDS } from './time.ts';

export type Torg = { sheet: Sheet; power: Power; event: Event };

export function worldWith(dice: Dice, stored: Options): World {
  return { dice, settings: settingsIn(stored) };
}

const SAMPLE = { perception: 12, mind: 11, manipulation: 16, resistance: 14, willpower: 12, possibilities: 5 };
const SAMPLE_EFFECTS = { Awareness: 10, 'Cloud Mind': 12, Levitation: 8 };

function sample(time: number): Sheet {
  const powers = Object.entries(SAMPLE_EFFECTS).flatMap(([name, effect]) =>
    CATALOGUE.filter((power) => power.name === name).map((power) => ({ ...power, effect })),
  );
  return powers.reduce(writePower, { ...blankSheet(time), ...SAMPLE });
}

type Audiences = Partial<Record<keyof Check, Audience>>;
const DIE: Audiences = { kind: 'everyone', round: 'everyone', success: 'everyone', roll: 'owner', bonus: 'owner' };
/** A level tells the margin, and a defender's total holds the attacker's modifiers. */
const CONTESTS: Partial<Record<Check['kind'], Audiences>> = {
  use: { ...DIE, power: 'owner', skill: 'owner', total: 'owner' },
  defence: DIE,
};

function hurts({ hit, reducedTo = hit }: Harm): boolean {
  return reducedTo.wounds > 0 || reducedTo.shock > 0 || Boolean(reducedTo.knockdown || reducedTo.marks);
}

function verdict(event: Event): string | undefined {
  if (event.type === 'damage') return `hit ${JSON.stringify(event.hit)}`;
  if (event.type === 'knocked-out') return event.type;
  if (event.type !== 'check' || event.veiled) return undefined;
  const graded = event.kind === 'use' || event.kind === 'plain';
  return [event.kind, event.power, event.success ?? event.total, graded && event.level].join();
}

export const mechanics: Mechanics<Torg> = {
  roundSeconds: ROUND_SECONDS,
  catalogue: CATALOGUE,
  pools: [
    pool('possibilities', 'possibilities', 'Possibility', 'Possibilities'),
    pool('skillPoints', 'skill-points', 'skill point'),
  ],
  blank: blankSheet,
  advance: (sheet, rounds, dice, stored) => advance(sheet, rounds, worldWith(dice, stored)),
  recover: (sheet, rounds, dice, stored) => recover(sheet, rounds, worldWith(dice, stored)),
  ...{ sample, usualRest, drop, forget, reactions, verdict },
  active: (sheet) => sheet.active,
  mapActive: (sheet, change) => ({ ...sheet, active: sheet.active.map(change) }),
  known: (sheet) => sheet.powers,
  audiences: (event) => (event.type === 'check' ? CONTESTS[event.kind] : undefined),
  harms: (event) => event.type === 'knocked-out' || (event.type === 'damage' && hurts(event)),
};
