import type { Mechanics } from '#rules/mechanics';
import { pool } from '#rules/pools';
import { PUSH_ON, type Reaction } from '#rules/reactions';
import type { Options } from '#rules/state';
import { healthOf } from './character/durability.ts';
import { risksDeath } from './character/healing.ts';
import { conditionNamed } from './combat/deeds.ts';
import { fight } from './combat/fight-rules.ts';
import { CATALOGUE, usualUse } from './disciplines.ts';
import { editionIn } from './edition.ts';
import type { Event } from './events.ts';
import { psionicSkills } from './held-skills.ts';
import { lastResortOffer, mostLastResorts } from './pools.ts';
import { advance, drop, recover, usualRest } from './psionics/time-passing.ts';
import { contextFrom, type Result } from './run.ts';
import type { Alternity } from './scene.ts';
import { concealPower, type SeenEvent, secrecy } from './secrecy.ts';
import { blankSheet, isDead, type Sheet } from './sheet.ts';
import { forget, fresh, revise, withAdvancement, writePower } from './sheet-edits.ts';
import { ROUND_SECONDS } from './time.ts';

const SAMPLE = { will: 12, intelligence: 11, personality: 12, resolveMental: 2, lastResort: 1, skillPoints: 6 };
const SAMPLE_RANKS = { Contact: 2, 'Mind Blast': 1, 'Mind Shield': 1, Empathy: 1 };

function sample(time: number): Sheet {
  const powers = Object.entries(SAMPLE_RANKS).flatMap(([name, rank]) =>
    CATALOGUE.filter((power) => power.name === name).map((power) => ({ ...power, rank })),
  );
  return powers.reduce(writePower, revise(blankSheet(time), SAMPLE).sheet);
}

function reactions({ sheet, events }: Result, settings: Options): Reaction[] {
  const check = events.findLast((event) => event.type === 'check');
  const letGo = events.some((event) => event.type === 'ended' && event.cause === 'floor');
  return [lastResortOffer(sheet, check, editionIn(settings)) ?? [], letGo ? PUSH_ON : []].flat();
}

function harms(event: SeenEvent): boolean {
  if (event.type === 'damage') return Object.keys(event.marked).length > 0;
  if (event.type === 'fatigue') return event.change > 0;
  return ['collapsed', 'marked', 'knocked-out', 'died'].includes(event.type);
}

function verdict(event: Event): string | undefined {
  if (event.type === 'check') return [event.kind, event.skill, event.degree].join();
  if (event.type === 'roll') return `roll ${event.total}`;
  if (event.type === 'damage') return harms(event) ? JSON.stringify(event.marked) : undefined;
  return harms(event) ? JSON.stringify(event) : undefined;
}

export const mechanics: Mechanics<Alternity> = {
  roundSeconds: ROUND_SECONDS,
  catalogue: CATALOGUE,
  pools: [
    {
      ...pool('lastResort', 'last-resort', 'Last Resort point'),
      most: (sheet, settings) => mostLastResorts(sheet, editionIn(settings)),
      isFullInCopies: true,
    },
    {
      ...pool('skillPoints', 'skill-points', 'skill point'),
      awarded: (sheet, points, settings) => (editionIn(settings) === 'aaa' ? withAdvancement(sheet, points) : sheet),
    },
  ],
  blank: blankSheet,
  health: healthOf,
  wounds: ({ wounds, mortal }) => wounds + mortal,
  isDead,
  advance: (sheet, rounds, inputs) => advance(sheet, rounds, contextFrom(inputs)),
  recover: (sheet, rounds, inputs) => recover(sheet, rounds, true, contextFrom(inputs)),
  fight,
  sample,
  fresh,
  conditionNamed,
  risksDeath,
  secrecy,
  concealPower,
  usualRest,
  drop,
  forget,
  reactions,
  harms,
  verdict,
  link: { name: 'Contact', is: (power) => usualUse(power).link === true },
  known: (sheet, settings) => psionicSkills(sheet, editionIn(settings)),
};
