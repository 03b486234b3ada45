import { z } from 'zod';
import { EFFECT_LIMIT, effectSchema } from '#rules/effects';
import { CHARACTER_LIMIT } from '#rules/state';
import { modifiers, type Term } from '#rules/working';
import { haveDistinctNames, nameSchema, POWER_LIMIT, SKILL_LIMIT } from '#text/names';
import { Refusal } from '#text/refusal';
import type { Track } from './amounts.ts';
import { bonusesSchema } from './bonuses.ts';
import { broadSkill, DISCIPLINE_NAMES, listedSchema, type Power, powerSchema } from './disciplines.ts';
import { armourSchema, weaponSchema } from './gear.ts';
import { HIGHEST_RANK, HIGHEST_SCORE, skillSchema } from './skills.ts';
import { DEGREES } from './steps.ts';
import { HOUR, ROUND_SECONDS, WEEK } from './time.ts';

export const PROFESSIONS = [
  'mindwalker',
  'talent',
  'combat-spec',
  'diplomat',
  'free-agent',
  'tech-op',
  'none',
] as const;
export const TITLES = ['none', 'rookie', 'seasoned', 'veteran', 'exemplar', 'legend'] as const;
export const MOST_POINTS = 200;
export const HIGHEST_ABILITY = 30;
export const MOST_ACTIONS = 4;
const DEFAULT_ABILITY = 10;

const abilitySchema = z.int().min(1).max(HIGHEST_ABILITY);
const rankSchema = z.int().min(0).max(HIGHEST_RANK);
const count = z.int().min(0);
const tally = count.max(99_999);
const countdown = z
  .int()
  .min(1)
  .max(24 * HOUR);

const activeSchema = z.object({
  name: nameSchema,
  listed: listedSchema,
  degree: z.enum(DEGREES),
  /** Rounds until its next payment, or until a standing power fades. */
  dueIn: countdown,
  /** Whether the player has agreed to pay for it. */
  kept: z.boolean(),
  /** The id of the character that it is aimed at. */
  target: z.int().optional(),
  others: z.array(z.int()).max(CHARACTER_LIMIT).optional(),
  /** It needs no upkeep, and blocks no recovery. */
  standing: z.boolean().optional(),
  /** Rounds that a point of upkeep buys, where the power says. */
  upkeep: countdown.optional(),
  /** In a fight, it gives nothing until this phase ends. */
  starting: z.boolean().optional(),
  gives: bonusesSchema.optional(),
  /** It was rolled in secret. */
  covert: z.boolean().optional(),
});
export type Active = z.infer<typeof activeSchema>;

const sheetEffectSchema = effectSchema.extend({
  gives: bonusesSchema.optional(),
  starting: z.boolean().optional(),
  /** It lapses at the scene's end. */
  scene: z.boolean().optional(),
});
export type SheetEffect = z.infer<typeof sheetEffectSchema>;

const rating = z.int().min(1).max(MOST_POINTS);
const points = count.max(MOST_POINTS);

export const sheetSchema = z.object({
  strength: abilitySchema,
  dexterity: abilitySchema,
  will: abilitySchema,
  constitution: abilitySchema,
  intelligence: abilitySchema,
  personality: abilitySchema,
  profession: z.enum(PROFESSIONS),
  fraal: z.boolean(),
  /** A talent beside another profession. */
  talent: z.boolean().optional(),
  title: z.enum(TITLES),
  focus: z.enum([...DISCIPLINE_NAMES, 'none']),
  resolveMental: rankSchema,
  resolvePhysical: rankSchema,
  perception: rankSchema,
  intuition: rankSchema,
  /** Overrides the maximum that the profession gives. */
  maxPp: count.max(MOST_POINTS).optional(),
  lastResort: tally,
  skillPoints: tally,
  disciplines: z.array(z.enum(DISCIPLINE_NAMES)).max(DISCIPLINE_NAMES.length),
  powers: z.array(powerSchema).max(POWER_LIMIT),
  skills: z.array(skillSchema).max(SKILL_LIMIT),
  weapons: z.array(weaponSchema).max(POWER_LIMIT),
  lastWeapon: nameSchema.optional(),
  armour: armourSchema.optional(),
  /** These override what the abilities give. Durability is stun, wound, mortal and fatigue. */
  actionCheck: count.max(HIGHEST_SCORE).optional(),
  actions: count.max(MOST_ACTIONS).optional(),
  durability: z.tuple([rating, rating, rating, rating]).optional(),
  /** Upkeep is never paid below this. */
  floor: count.max(MOST_POINTS),
  /** Whether time that is not a `/recover` rolls the hourly check. */
  autoRecover: z.boolean(),

  /** The character's clock, in seconds. Timers count down, so setting it disturbs none. */
  time: count.multipleOf(ROUND_SECONDS),
  pp: count.max(MOST_POINTS),
  /** A smaller pool cut the points from one number to the other. They come back if it grows before any is spent. */
  ppCut: z.object({ from: count.max(MOST_POINTS), to: count.max(MOST_POINTS) }).optional(),
  fatigue: count.max(MOST_POINTS),
  stun: points,
  wounds: points,
  mortal: points,
  /** For any cause. */
  unconscious: z.boolean(),
  /** By an Amazing hit, which no full track shows. */
  knockedOut: z.boolean().optional(),
  /** A phase is simultaneous, so until it ends they act with these dazed steps, even if they are now down. */
  asPhaseBegan: z
    .array(z.object({ label: nameSchema, value: count.max(MOST_POINTS) }))
    .max(4)
    .optional(),
  /** Rounds until the scene of the last hit is over, and whether it brought wounds or mortal damage. */
  sceneEndsIn: countdown.optional(),
  bloodied: z.boolean().optional(),
  /** Rounds until the next roll for dying, which first aid makes daily. */
  dyingIn: countdown.optional(),
  firstAid: z.boolean().optional(),
  /** First aid or treatment has succeeded since they last marked damage. */
  treated: z.boolean().optional(),
  /** Rounds of rest towards the weekly check for wounds. */
  convalesced: count.max(WEEK - 1).optional(),
  effects: z.array(sheetEffectSchema).max(EFFECT_LIMIT),
  /** Rounds until a collapse that was put off. */
  collapseIn: countdown.optional(),
  /** Oldest first. */
  active: z.array(activeSchema).max(POWER_LIMIT).refine(haveDistinctNames),
  /** Powers that cannot be tried again at once, with the rounds left to wait. */
  waits: z.array(z.object({ name: nameSchema, dueIn: countdown })).max(POWER_LIMIT),
  /** Rounds into the current hour without psionics. */
  abstained: count.max(HOUR - 1),
  /** Unbroken rounds of rest. */
  rested: count,
});
export type Sheet = z.infer<typeof sheetSchema>;

export function blankSheet(time: number): Sheet {
  return {
    strength: DEFAULT_ABILITY,
    dexterity: DEFAULT_ABILITY,
    will: DEFAULT_ABILITY,
    constitution: DEFAULT_ABILITY,
    intelligence: DEFAULT_ABILITY,
    personality: DEFAULT_ABILITY,
    profession: 'mindwalker',
    fraal: false,
    title: 'none',
    focus: 'none',
    resolveMental: 0,
    resolvePhysical: 0,
    perception: 0,
    intuition: 0,
    lastResort: 0,
    skillPoints: 0,
    disciplines: [],
    powers: [],
    skills: [],
    weapons: [],
    floor: 0,
    autoRecover: true,
    time,
    pp: DEFAULT_ABILITY,
    fatigue: 0,
    stun: 0,
    wounds: 0,
    mortal: 0,
    unconscious: false,
    effects: [],
    active: [],
    waits: [],
    abstained: 0,
    rested: 0,
  };
}

export function isTalent({ profession, talent }: Sheet): boolean {
  return profession === 'talent' || (talent === true && profession !== 'mindwalker');
}

export function maxPpOf(sheet: Sheet): number {
  const { maxPp, profession, fraal, will } = sheet;
  if (maxPp !== undefined) return maxPp;
  if (profession === 'mindwalker') return fraal ? Math.floor(will * 1.5) : will;
  if (isTalent(sheet)) return fraal ? will : Math.ceil(will / 2);
  return 0;
}

export function ratingsOf({ constitution, durability }: Sheet): Record<Track, number> {
  const half = Math.ceil(constitution / 2);
  const [stun, wounds, mortal, fatigue] = durability ?? [constitution, constitution, half, half];
  return { stun, wounds, mortal, fatigue };
}

export function fatigueRating(sheet: Sheet): number {
  return ratingsOf(sheet).fatigue;
}

export function isDead(sheet: Sheet): boolean {
  return sheet.mortal >= ratingsOf(sheet).mortal;
}

export function isDying(sheet: Sheet): boolean {
  return sheet.mortal > 0 && !isDead(sheet);
}

/** The steps that damage adds to every check. A GM may waive those for stun and wounds. */
export function dazedSteps(sheet: Sheet, waived = false): Term[] {
  const ratings = ratingsOf(sheet);
  const pastHalf = (track: 'stun' | 'wounds'): number => Number(!waived && sheet[track] > ratings[track] / 2);
  return modifiers({
    stun: pastHalf('stun'),
    wounds: pastHalf('wounds'),
    mortal: sheet.mortal,
    fatigue: sheet.fatigue,
  });
}

/** The powers that are paid for, and so block recovery. */
export function paidFor({ active }: Sheet): Active[] {
  return active.filter(({ standing }) => !standing);
}

export function mostLastResorts({ personality }: Sheet): number {
  return [8, 11, 13, 15].filter((least) => personality >= least).length;
}

/** Specialties, then broad skills. */
export function skillsOf(sheet: Sheet): Power[] {
  return [...sheet.powers, ...sheet.disciplines.map(broadSkill)];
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
