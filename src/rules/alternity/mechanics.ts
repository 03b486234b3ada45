// Alternity's psionics, as the table sees them.
import type { Audience, Mechanics, Reaction } from '../mechanics.ts';
import { pool } from '../pools.ts';
import { advance, recover, usualRest } from './advance.ts';
import { CATALOGUE, type Power } from './disciplines.ts';
import { forget, revise, writePower } from './edit.ts';
import type { Check, Event } from './events.ts';
import { drop } from './maintain.ts';
import type { Result } from './run.ts';
import { blankSheet, type Sheet, skillsOf } from './sheet.ts';
import { strengthOf } from './steps.ts';
import { ROUND_SECONDS } from './time.ts';

export type Alternity = { sheet: Sheet; power: Power; event: Event };

const SAMPLE = { will: 12, intelligence: 11, personality: 12, resolveMental: 2, lastResort: 1, skillPoints: 6 };
const SAMPLE_RANKS = { Contact: 2, 'Mind Blast': 1, 'Mind Shield': 1, Empathy: 1 };

function sample(time: number): Sheet {
  const powers = Object.entries(SAMPLE_RANKS).flatMap(([name, rank]) =>
    CATALOGUE.filter((power) => power.name === name).map((power) => ({ ...power, rank })),
  );
  return powers.reduce(writePower, revise(blankSheet(time), SAMPLE).sheet);
}

/** An hourly check comes round again, so its failure is not worth stopping the GM for. */
function worth({ degree, kind }: Check): Reaction['could'] {
  if (strengthOf(degree) > 0) return degree === 'amazing' ? 'nothing' : 'improve';
  return kind === 'recovery' || kind === 'fatigue' ? 'remedy' : 'rescue';
}

function reactions({ sheet, events }: Result): Reaction[] {
  const check = events.findLast((event) => event.type === 'check');
  if (!check || check.veiled || check.liftedFrom || sheet.lastResort === 0) return [];
  return [{ label: 'Last Resort', kind: 'last-resort', spends: 'last-resort', on: check.purpose, could: worth(check) }];
}

/** Even the size of the situation die would tell of the other mind. */
const CONTEST: Partial<Record<keyof Check, Audience>> = {
  ...{ kind: 'everyone', round: 'everyone', degree: 'everyone' },
  ...{ skill: 'owner', score: 'owner', control: 'owner', liftedFrom: 'owner' },
};

function harms(event: Event): boolean {
  return event.type === 'collapsed' || (event.type === 'fatigue' && event.change > 0);
}

function verdict(event: Event): string | undefined {
  if (event.type === 'check') return [event.kind, event.skill, event.degree].join();
  return harms(event) ? JSON.stringify(event) : undefined;
}

export const mechanics: Mechanics<Alternity> = {
  roundSeconds: ROUND_SECONDS,
  catalogue: CATALOGUE,
  pools: [pool('lastResort', 'last-resort', 'Last Resort point'), pool('skillPoints', 'skill-points', 'skill point')],
  blank: blankSheet,
  recover: (sheet, rounds, dice) => recover(sheet, rounds, true, dice),
  ...{ sample, advance, usualRest, drop, forget, reactions, harms, verdict },
  active: (sheet) => sheet.running,
  mapActive: (sheet, change) => ({ ...sheet, running: sheet.running.map(change) }),
  known: skillsOf,
  audiences: (event) =>
    event.type === 'check' && (event.kind === 'activation' || event.kind === 'resist') ? CONTEST : undefined,
};
