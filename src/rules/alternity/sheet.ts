import { z } from 'zod';
import { haveDistinctNames, NAME_LIMIT, POWER_LIMIT } from '../names.ts';
import { Refusal } from '../refusal.ts';
import {
  broadSkill,
  DISCIPLINE_NAMES,
  HIGHEST_RANK,
  listedSchema,
  type Power,
  powerSchema,
  withKey,
} from './disciplines.ts';
import { DEGREES } from './steps.ts';
import { HOUR, ROUND_SECONDS } from './time.ts';

export const PROFESSIONS = ['mindwalker', 'talent', 'none'] as const;
export const TITLES = ['none', 'rookie', 'seasoned', 'veteran', 'exemplar', 'legend'] as const;
export const MOST_POINTS = 200;
export const HIGHEST_ABILITY = 30;
const DEFAULT_ABILITY = 10;

const abilitySchema = z.int().min(1).max(HIGHEST_ABILITY);
const rankSchema = z.int().min(0).max(HIGHEST_RANK);
const count = z.int().min(0);
const tally = count.max(99_999);
const countdown = z
  .int()
  .min(1)
  .max(24 * HOUR);
const nameSchema = z.string().max(NAME_LIMIT);

const runningSchema = z
  .object({
    name: nameSchema,
    listed: listedSchema,
    degree: z.enum(DEGREES),
    /** Rounds until its next payment, or until a Mind Shield fades. */
    dueIn: countdown,
    /** Whether the player has agreed to pay for it. */
    kept: z.boolean(),
    /** The id of the character that it is aimed at. */
    target: z.int().optional(),
    /** It was rolled in secret. */
    covert: z.boolean().optional(),
  })
  .overwrite(withKey);
export type Running = z.infer<typeof runningSchema>;

export const sheetSchema = z.object({
  will: abilitySchema,
  constitution: abilitySchema,
  intelligence: abilitySchema,
  personality: abilitySchema,
  profession: z.enum(PROFESSIONS),
  fraal: z.boolean(),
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
  /** Upkeep is never paid below this. */
  floor: count.max(MOST_POINTS),
  /** Whether time that is not a `/recover` rolls the hourly check. */
  autoRecover: z.boolean(),

  /** The character's clock, in seconds. Timers count down, so setting it disturbs none. */
  time: count.multipleOf(ROUND_SECONDS),
  pp: count.max(MOST_POINTS),
  fatigue: count.max(MOST_POINTS),
  unconscious: z.boolean(),
  /** Rounds until a collapse that was put off. */
  collapseIn: countdown.optional(),
  /** Oldest first. */
  running: z.array(runningSchema).max(POWER_LIMIT).refine(haveDistinctNames),
  /** Powers that allow one try an hour, with the rounds left to wait. */
  waits: z.array(z.object({ name: nameSchema, dueIn: countdown })).max(POWER_LIMIT),
  /** Rounds into the current hour without psionics. */
  abstained: count.max(HOUR - 1),
  /** Unbroken rounds of rest. */
  rested: count,
});
export type Sheet = z.infer<typeof sheetSchema>;

export function blankSheet(time: number): Sheet {
  return {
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
    floor: 0,
    autoRecover: true,
    time,
    pp: DEFAULT_ABILITY,
    fatigue: 0,
    unconscious: false,
    running: [],
    waits: [],
    abstained: 0,
    rested: 0,
  };
}

export function maxPpOf({ maxPp, profession, fraal, will }: Sheet): number {
  if (maxPp !== undefined) return maxPp;
  if (profession === 'mindwalker') return fraal ? Math.floor(will * 1.5) : will;
  if (profession === 'talent') return fraal ? will : Math.ceil(will / 2);
  return 0;
}

export function fatigueRating(sheet: Sheet): number {
  return Math.ceil(sheet.constitution / 2);
}

export function mostLastResorts({ personality }: Sheet): number {
  return [8, 11, 13, 15].filter((least) => personality >= least).length;
}

/** Specialties, then broad skills. */
export function skillsOf(sheet: Sheet): Power[] {
  return [...sheet.powers, ...sheet.disciplines.map(broadSkill)];
}

export function requireConscious(sheet: Sheet): void {
  if (sheet.unconscious)
    throw new Refusal('An unconscious character cannot act. Use /recover until a point of fatigue comes back.');
}
