import { modifiers, type Term } from '#rules/working';
import type { Power } from './disciplines.ts';
import type { Edition } from './settings.ts';
import type { Sheet } from './sheet.ts';
import { HIGHEST_RANK } from './skills.ts';
import { DEGREES, type Degree, strengthOf } from './steps.ts';

// The differences between the 1998 book and the fan revision, Alterated Alternity Alternative (`aaa`).

/** Constitution plus Will must reach these totals for one, two, three and four actions. */
const ACTIONS_FROM = { aaa: [0, 9, 17, 25], 1998: [0, 16, 24, 32] };
const LEARNING_LIMITS = {
  rookie: { rank: 5, broadSkills: 5 },
  seasoned: { rank: 8, broadSkills: 7 },
  veteran: { rank: 10, broadSkills: 9 },
  exemplar: { rank: 12, broadSkills: 11 },
  legend: { rank: 12, broadSkills: 13 },
};
/** The price of a rank rises by 2 skill points at each of these ranks. */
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

/** Applies the edition's changes to a power. Never store the result, because the game's edition can change. */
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

export function titleIn({ title }: Sheet, edition: Edition): Sheet['title'] {
  return title === 'none' && edition === 'aaa' ? 'rookie' : title;
}

export function learningLimits(sheet: Sheet, edition: Edition): { rank: number; broadSkills: number } {
  const title = titleIn(sheet, edition);
  return edition === 'aaa' && title !== 'none' ? LEARNING_LIMITS[title] : { rank: HIGHEST_RANK, broadSkills: Infinity };
}

/** The extra cost of the next rank, on top of the skill's price. `held` is the current rank. */
export function rankSurcharge(held: number, edition: Edition): Term[] {
  if (edition === '1998') return modifiers({ 'rank held': held });
  return modifiers({ 'high rank': 2 * DEARER_RANKS.filter((rank) => held + 1 >= rank).length });
}

/** An hour's rest removes this much fatigue. `degree` is the result of the Resolve-physical check. */
export function fatigueEased(degree: Degree, edition: Edition): number {
  return edition === 'aaa' ? DEGREES.indexOf(degree) : strengthOf(degree);
}
