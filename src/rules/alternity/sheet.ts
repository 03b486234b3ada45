import { z } from 'zod';
import { EFFECT_LIMIT, effectSchema } from '#rules/effects';
import { CHARACTER_LIMIT } from '#rules/state';
import { modifiers, type Term } from '#rules/working';
import { capital, haveDistinctNames, nameSchema, POWER_LIMIT, Refusal, SKILL_LIMIT } from '#text';
import type { Track } from './amounts.ts';
import { bonusesSchema, modifierSchema } from './bonuses.ts';
import { DISCIPLINE_NAMES, listedSchema, powerSchema } from './disciplines.ts';
import { armourSchema, weaponSchema } from './gear.ts';
import { HIGHEST_RANK, HIGHEST_SCORE, type Skill, skillSchema, standardOf } from './skills.ts';
import { DEGREES } from './steps.ts';
import { DAY, HOUR, ROUND_SECONDS, WEEK } from './time.ts';

const MUNDANE_PROFESSIONS = ['combat-spec', 'diplomat', 'free-agent', 'tech-op'] as const;
export const PROFESSIONS = ['mindwalker', 'talent', ...MUNDANE_PROFESSIONS, 'none'] as const;
export const SPECIES = ['human', 'fraal', 'mechalus', 'sesheyan', 'tsa', 'weren'] as const;
const IRREGULAR_NAMES: Record<string, string> = { none: 'No profession', tsa: 'T’sa' };
/** A psionic character of these species has this share of their Will as further energy points. */
const EXTRA_ENERGY: Partial<Record<(typeof SPECIES)[number], number>> = { fraal: 0.5 };
export const TITLES = ['none', 'rookie', 'seasoned', 'veteran', 'exemplar', 'legend'] as const;
/** The highest numbers that a sheet takes. `points` is for energy and for damage. */
export const MOST = { ability: 30, points: 200, actions: 4, lastResorts: 5, advancement: 99_999 };

const abilitySchema = z.int().min(1).max(MOST.ability);
const rankSchema = z.int().min(0).max(HIGHEST_RANK);
const count = z.int().min(0);
const points = count.max(MOST.points);
const tally = count.max(99_999);
const countdown = z.int().min(1).max(DAY);

const activeSchema = z.object({
  name: nameSchema,
  listed: listedSchema,
  degree: z.enum(DEGREES),
  /** Rounds until upkeep is next paid. For a power that needs no upkeep, this is the rounds until the power fades. */
  dueIn: countdown,
  /** Whether the player has agreed to pay the upkeep. */
  kept: z.boolean(),
  /** The id of the power's first target. `others` holds the ids of any further targets. */
  target: z.int().optional(),
  others: z.array(z.int()).max(CHARACTER_LIMIT).optional(),
  /** A standing power needs no upkeep, and does not block recovery. */
  standing: z.boolean().optional(),
  /** One point of upkeep buys this many rounds. The default depends on the sheet's `title`. */
  upkeep: countdown.optional(),
  /** The power started during the fight's current phase. Its bonuses apply only after that phase ends. */
  starting: z.boolean().optional(),
  gives: bonusesSchema.optional(),
  /** The power was activated with a secret roll. */
  covert: z.boolean().optional(),
});
export type Active = z.infer<typeof activeSchema>;

const sheetEffectSchema = effectSchema.extend({
  gives: bonusesSchema.optional(),
  starting: z.boolean().optional(),
  /** The effect ends when the encounter does. */
  scene: z.boolean().optional(),
  /** The steps that it adds to one check, which ends it. With `on`, that check must be under this broad skill. */
  steps: modifierSchema.optional(),
  on: nameSchema.optional(),
});
export type SheetEffect = z.infer<typeof sheetEffectSchema>;

const rating = z.int().min(1).max(MOST.points);
const penaltySchema = z.object({ label: nameSchema, value: points });

export const sheetSchema = z.object({
  strength: abilitySchema,
  dexterity: abilitySchema,
  will: abilitySchema,
  constitution: abilitySchema,
  intelligence: abilitySchema,
  personality: abilitySchema,
  profession: z.enum(PROFESSIONS),
  species: z.enum(SPECIES),
  /** What the player picked for the benefit of their species, and for that of their profession. */
  speciesPick: nameSchema.optional(),
  professionPick: nameSchema.optional(),
  /** The character is a talent as well as having another profession. */
  talent: z.boolean().optional(),
  title: z.enum(TITLES),
  /** The skill points that have been awarded, spent or not. They earn the title. */
  advancement: count.max(MOST.advancement),
  focus: z.enum([...DISCIPLINE_NAMES, 'none']),
  resolveMental: rankSchema,
  resolvePhysical: rankSchema,
  perception: rankSchema,
  intuition: rankSchema,
  /** Overrides the profession's maximum energy points. */
  maxPp: points.optional(),
  lastResort: tally,
  skillPoints: tally,
  disciplines: z.array(z.enum(DISCIPLINE_NAMES)).max(DISCIPLINE_NAMES.length),
  powers: z.array(powerSchema).max(POWER_LIMIT),
  skills: z.array(skillSchema).max(SKILL_LIMIT),
  weapons: z.array(weaponSchema).max(POWER_LIMIT),
  lastWeapon: nameSchema.optional(),
  armour: armourSchema.optional(),
  /** If set, `actionCheck`, `actions` and `durability` override the values derived from abilities. */
  actionCheck: count.max(HIGHEST_SCORE).optional(),
  actions: count.max(MOST.actions).optional(),
  /** In order: stun, wound, mortal, fatigue. */
  durability: z.tuple([rating, rating, rating, rating]).optional(),
  /** Upkeep is never paid if it would take the energy points below this number. */
  floor: points,
  /** If false, the hourly recovery check is rolled only during a rest or a `/recover`. */
  autoRecover: z.boolean(),

  /** The character's clock, in seconds. Timers store the rounds left, so setting the clock does not affect them. */
  time: count.multipleOf(ROUND_SECONDS),
  pp: points,
  /** `pp` before and after it was cut to fit a lower maximum. This lets a corrected maximum restore the points. */
  ppCut: z.object({ from: points, to: points }).optional(),
  fatigue: points,
  stun: points,
  wounds: points,
  mortal: points,
  /** Also true for a dead character. */
  unconscious: z.boolean(),
  /** An Amazing hit knocked the character out. This can happen even when no track is full. */
  knockedOut: z.boolean().optional(),
  /** The damage penalties when this phase began. They apply until the phase ends, despite any new damage. */
  asPhaseBegan: z.array(penaltySchema).max(4).optional(),
  /** The character was brought round in this phase, and gives no resistance until the phase ends. */
  comingRound: z.boolean().optional(),
  /** A taunt has succeeded against the character in this encounter, so no other can. */
  wasTaunted: z.boolean().optional(),
  /** A taunt was rolled in secret in this encounter, so players must not learn whether `wasTaunted` is set. */
  tauntedInSecret: z.boolean().optional(),
  /** Rounds until the encounter ends. The book calls an encounter a "scene". */
  sceneEndsIn: countdown.optional(),
  /** This encounter caused wounds or mortal damage. */
  bloodied: z.boolean().optional(),
  /** Rounds until a dying character must roll again. After first aid, they roll only once a day. */
  dyingIn: countdown.optional(),
  firstAid: z.boolean().optional(),
  /** First aid or treatment has succeeded since the character last took damage. */
  treated: z.boolean().optional(),
  /** Rounds of rest so far. After a week of rest, the character rolls to heal wounds. */
  convalesced: count.max(WEEK - 1).optional(),
  effects: z.array(sheetEffectSchema).max(EFFECT_LIMIT),
  /** Rounds until the character collapses from fatigue. It is set when a successful check delays the collapse. */
  collapseIn: countdown.optional(),
  /** The running powers, oldest first. */
  active: z.array(activeSchema).max(POWER_LIMIT).refine(haveDistinctNames),
  /** Powers that cannot be tried again at once, with the rounds left to wait. */
  waits: z.array(z.object({ name: nameSchema, dueIn: countdown })).max(POWER_LIMIT),
  /** Rounds without psionics that count towards the next hourly recovery check. */
  abstained: count.max(HOUR - 1),
  /** Consecutive rounds of rest. */
  rested: count,
});
export type Sheet = z.infer<typeof sheetSchema>;

export const UNHURT = { fatigue: 0, stun: 0, wounds: 0, mortal: 0, unconscious: false };

export function blankSheet(time: number): Sheet {
  const abilities = { strength: 10, dexterity: 10, will: 10, constitution: 10, intelligence: 10, personality: 10 };
  const career = { profession: 'mindwalker', species: 'human', title: 'none', advancement: 0, focus: 'none' } as const;
  const ranks = { resolveMental: 0, resolvePhysical: 0, perception: 0, intuition: 0 };
  const holdings = { lastResort: 0, skillPoints: 0, disciplines: [], powers: [], skills: [], weapons: [] };
  const orders = { floor: 0, autoRecover: true };
  const state = { time, pp: abilities.will, ...UNHURT, effects: [], active: [], waits: [], abstained: 0, rested: 0 };
  return { ...abilities, ...career, ...ranks, ...holdings, ...orders, ...state };
}

/** A profession or a species as a card names it, such as Combat Spec. */
export function nameOf(kind: Sheet['profession' | 'species']): string {
  return IRREGULAR_NAMES[kind] ?? kind.split('-').map(capital).join(' ');
}

export function isTalent({ profession, talent }: Sheet): boolean {
  return profession === 'talent' || (talent === true && profession !== 'mindwalker');
}

export function maxPpOf(sheet: Sheet): number {
  const { maxPp, profession, species, will } = sheet;
  if (maxPp !== undefined) return maxPp;
  const extra = Math.floor(will * (EXTRA_ENERGY[species] ?? 0));
  if (profession === 'mindwalker') return will + extra;
  return isTalent(sheet) ? Math.ceil(will / 2) + extra : 0;
}

export function ratingsOf({ constitution, durability }: Sheet): Record<Track, number> {
  const half = Math.ceil(constitution / 2);
  const [stun, wounds, mortal, fatigue] = durability ?? [constitution, constitution, half, half];
  return { stun, wounds, mortal, fatigue };
}

export function isDead(sheet: Sheet): boolean {
  return sheet.mortal >= ratingsOf(sheet).mortal;
}

export function isDying(sheet: Sheet): boolean {
  return sheet.mortal > 0 && !isDead(sheet);
}

/** The damage penalties on every check. If `waived` is true, stun and wounds give no penalty. */
export function dazedSteps(sheet: Sheet, waived = false): Term[] {
  const ratings = ratingsOf(sheet);
  const pastHalf = (track: 'stun' | 'wounds'): number => (!waived && sheet[track] > ratings[track] / 2 ? 1 : 0);
  const { mortal, fatigue } = sheet;
  return modifiers({ stun: pastHalf('stun'), wounds: pastHalf('wounds'), mortal, fatigue });
}

/** The running powers that need upkeep. Any such power blocks recovery. */
export function paidFor({ active }: Sheet): Active[] {
  return active.filter(({ standing }) => !standing);
}

export function canAct({ unconscious, asPhaseBegan }: Sheet): boolean {
  return !unconscious || asPhaseBegan !== undefined;
}

export function requireConscious(sheet: Sheet): void {
  if (canAct(sheet)) return;
  if (isDead(sheet))
    throw new Refusal('A dead character cannot act. If that is a mistake, use /character adjust mortal:.');
  throw new Refusal('An unconscious character cannot act. Use /recover until they come round.');
}

/** The sheet stores these ranks in separate fields, outside its `skills` list. */
export const WILL_SKILLS = {
  resolveMental: 'Resolve-mental',
  resolvePhysical: 'Resolve-physical',
  perception: 'Awareness-perception',
  intuition: 'Awareness-intuition',
} as const;
export const WILL_FIELDS = ['resolveMental', 'resolvePhysical', 'perception', 'intuition'] as const;

/** Adds those of the broad skills that are not listed yet. */
export function withBroadSkills(skills: readonly Skill[], names: readonly string[]): Skill[] {
  const listed = new Set(skills.map(({ name }) => standardOf(name).name));
  return [...skills, ...[...new Set(names)].flatMap((name) => (listed.has(name) ? [] : { name, broad: true }))];
}

/** The sheet's own skills, and the broad skill of each ranked specialty. */
export function writtenSkills(sheet: Sheet): Skill[] {
  const ranked = WILL_FIELDS.map((field) => ({ name: WILL_SKILLS[field], rank: sheet[field] }));
  const own: Skill[] = [...sheet.skills, ...ranked.filter(({ rank }) => rank > 0)];
  const implied = own.flatMap(({ name, rank, ability }) => (rank && !ability && standardOf(name).broad) || []);
  return withBroadSkills(own, implied);
}
