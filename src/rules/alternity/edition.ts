import { z } from 'zod';
import { differs } from '#rules/differs';
import type { Options } from '#rules/state';
import { modifiers, type Term } from '#rules/working';
import { listedWeapon } from './catalogue/gear.ts';
import type { Power } from './disciplines.ts';
import type { Weapon } from './gear.ts';
import { type Sheet, TITLES } from './sheet.ts';
import { HIGHEST_RANK, standardOf } from './skills.ts';
import { DEGREES, type Degree, strengthOf } from './steps.ts';
import { HOUR, MINUTE } from './time.ts';

// The rules that a game's settings choose: the 1998 book, or the fan revision, Alterated Alternity Alternative (`aaa`).

export const EDITIONS = ['aaa', '1998'] as const;
export type Edition = (typeof EDITIONS)[number];

export const settingsSchema = z.object({
  /** An optional rule: checks are one step harder for each stun or wound track that is over half full. */
  dazed: z.boolean().default(true),
  edition: z.enum(EDITIONS).default('aaa'),
});

const compiled = z.compile(settingsSchema);

export function settingsIn(stored: Options): z.infer<typeof settingsSchema> {
  return compiled.parse(stored);
}

export function editionIn(stored: Options): Edition {
  return settingsIn(stored).edition;
}

/** Constitution plus Will must reach these totals for one, two, three and four actions. */
const ACTIONS_FROM = { aaa: [0, 9, 17, 25], 1998: [0, 16, 24, 32] };
/** The `advancement` that earns each title, the rounds that a point of `upkeep` then buys, and what may be learnt. */
const BY_TITLE = {
  none: { advancement: 0, upkeep: 1, learning: { rank: HIGHEST_RANK, broadSkills: Infinity } },
  rookie: { advancement: 0, upkeep: 3, learning: { rank: 5, broadSkills: 5 } },
  seasoned: { advancement: 50, upkeep: 10, learning: { rank: 8, broadSkills: 7 } },
  veteran: { advancement: 100, upkeep: 10 * MINUTE, learning: { rank: 10, broadSkills: 9 } },
  exemplar: { advancement: 200, upkeep: HOUR, learning: { rank: 12, broadSkills: 11 } },
  legend: { advancement: 300, upkeep: 5 * HOUR, learning: { rank: 12, broadSkills: 13 } },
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

/** `scatters` doubles the damage at short range, and halves it at long. */
export type RevisedWeapon = Weapon & { scatters?: boolean };
const REVISED_WEAPONS: Record<string, Partial<RevisedWeapon>> = {
  Shotgun: { scatters: true },
  'Short bow': { range: [20, 40, 100] },
};

/** The steps at short, medium and long range, by the weapon's specialty. */
const USUAL_RANGE_STEPS = [-1, 1, 2];
const STEADY = [-1, 0, 1];
const LONG_GUNS = { rifle: STEADY, 'direct fire': STEADY };
const RANGE_STEPS = {
  aaa: bySkill({ ...LONG_GUNS, bow: STEADY, crossbow: STEADY, sling: STEADY, 'indirect fire': [2, -2, 0] }),
  1998: bySkill({ ...LONG_GUNS, pistol: [-1, 1, 3], SMG: [-1, 1, 3] }),
};

function bySkill(steps: Record<string, number[]>): Map<string, number[]> {
  return new Map(Object.entries(steps).map(([specialty, row]) => [standardOf(specialty).name, row]));
}

export function rangeStepsOf(skill: string, edition: Edition): number[] {
  return RANGE_STEPS[edition].get(standardOf(skill).name) ?? USUAL_RANGE_STEPS;
}

/** Applies the edition's changes to a listed weapon. Damage or ranges of the sheet's own stay as they are. */
export function weaponInEdition<Held extends Weapon>(weapon: Held, edition: Edition): Held & RevisedWeapon {
  const listed = listedWeapon(weapon);
  if (edition !== 'aaa' || !listed) return weapon;
  const ownRange = differs(weapon.range, listed.range) && { range: weapon.range };
  return { ...weapon, ...REVISED_WEAPONS[listed.name], ...ownRange };
}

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

export function advancementFor(title: Sheet['title']): number {
  return BY_TITLE[title].advancement;
}

export function titleEarnedBy(advancement: number): Sheet['title'] {
  return TITLES.findLast((title) => advancement >= advancementFor(title)) ?? 'none';
}

export function learningLimits(sheet: Sheet, edition: Edition): { rank: number; broadSkills: number } {
  return BY_TITLE[edition === 'aaa' ? titleIn(sheet, edition) : 'none'].learning;
}

export function upkeepPeriod(sheet: Sheet, { upkeep }: { upkeep?: number }, edition: Edition): number {
  return upkeep ?? BY_TITLE[titleIn(sheet, edition)].upkeep;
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
