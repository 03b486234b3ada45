import { modifiers, type Term } from '#rules/working';
import type { Power } from './disciplines.ts';
import type { Edition } from './settings.ts';
import { type Sheet, TITLES } from './sheet.ts';
import { HIGHEST_RANK } from './skills.ts';
import { DEGREES, type Degree, strengthOf } from './steps.ts';

// All that the fan revision, Alterated Alternity Alternative, does otherwise than the 1998 book.

/** The least Constitution plus Will for each action. */
const ACTIONS_FROM = { aaa: [0, 9, 17, 25], 1998: [0, 16, 24, 32] };
/** By title, from rookie. */
const HIGHEST_RANKS = [5, 8, 10, 12, 12];
const MOST_BROAD_SKILLS = [5, 7, 9, 11, 13];
/** Each of these ranks costs 2 more than the one before it. */
const DEARER_RANKS = [6, 9, 11];

const REVISED_POWERS: Record<string, Partial<Power>> = {
  empathy: { extended: true },
  kineticshield: { price: 3, removed: ['modifier'] },
  levitation: { price: 3 },
  mindreading: { visual: false, range: [100, 200, 500] },
  photokinetics: { extended: true },
  postcognition: { price: 4 },
  precognition: { trained: true },
  pyrokinetics: { price: 3 },
  tire: { price: 2 },
};
const TELEKINESIS_PRICE = 5;

/** The power as this edition has it. It is for use, and is never stored. */
export function inEdition(power: Power, edition: Edition): Power {
  if (edition !== 'aaa') return power;
  if (power.name === 'Telekinesis') return { ...power, price: TELEKINESIS_PRICE };
  const { removed = [], range, ...revised } = REVISED_POWERS[power.listed ?? ''] ?? {};
  const changes = Object.entries(revised).filter(([field]) => !power.own?.some((own) => own === field));
  return {
    ...power,
    ...Object.fromEntries(changes),
    ...(range && !power.range && !power.removed?.includes('range') && { range }),
    removed: [...removed, ...(power.removed ?? [])],
  };
}

export function actionsFrom({ constitution, will }: Sheet, edition: Edition): number {
  return ACTIONS_FROM[edition].filter((least) => constitution + will >= least).length;
}

/** In the revision, no title is a rookie's. */
export function titleIn({ title }: Sheet, edition: Edition): Sheet['title'] {
  return title === 'none' && edition === 'aaa' ? 'rookie' : title;
}

export function learningLimits(sheet: Sheet, edition: Edition): { rank: number; broadSkills: number } {
  const level = edition === 'aaa' ? TITLES.indexOf(titleIn(sheet, edition)) - 1 : -1;
  return { rank: HIGHEST_RANKS[level] ?? HIGHEST_RANK, broadSkills: MOST_BROAD_SKILLS[level] ?? Infinity };
}

/** What the rank after the one that is `held` costs beyond the price. */
export function rankSurcharge(held: number, edition: Edition): Term[] {
  return modifiers(
    edition === 'aaa'
      ? { 'high rank': 2 * DEARER_RANKS.filter((rank) => held + 1 >= rank).length }
      : { 'rank held': held },
  );
}

/** For an hour's rest. */
export function fatigueEased(degree: Degree, edition: Edition): number {
  return edition === 'aaa' ? DEGREES.indexOf(degree) : strengthOf(degree);
}
