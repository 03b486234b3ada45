export const DEGREES = ['critical-failure', 'failure', 'ordinary', 'good', 'amazing'] as const;
export type Degree = (typeof DEGREES)[number];

const SIDES_BY_STEP = [0, 4, 6, 8, 12];
/** From +5 steps up, the situation dice are d20s, and a 1 on the control die is no longer an automatic success. */
const D20_STEP = 5;

export function situationAt(step: number): { sign: 1 | -1; count: number; sides: number } {
  const count = step === 0 ? 0 : 1 + Math.max(0, step - D20_STEP);
  return { sign: step < 0 ? -1 : 1, count, sides: SIDES_BY_STEP[Math.abs(step)] ?? 20 };
}

/** The highest totals for an Ordinary, a Good and an Amazing success. */
export function thresholds(score: number): [number, number, number] {
  return [score, Math.floor(score / 2), Math.floor(score / 4)];
}

export function degreeOf(score: number, step: number, control: number, total: number): Degree {
  const [ordinary, good, amazing] = thresholds(score);
  if (control === 20) return 'critical-failure';
  if (total <= amazing) return 'amazing';
  if (total <= good) return 'good';
  return total <= ordinary || (control === 1 && step < D20_STEP) ? 'ordinary' : 'failure';
}

/** The strength of a success: 1, 2 or 3 for Ordinary, Good or Amazing, and 0 for any failure. */
export function strengthOf(degree: Degree): number {
  return Math.max(0, DEGREES.indexOf(degree) - 1);
}

export function oneWorse(degree: Degree): Degree {
  return DEGREES[DEGREES.indexOf(degree) - 1] ?? degree;
}

export function oneBetter(degree: Degree): Degree {
  return DEGREES[DEGREES.indexOf(degree) + 1] ?? degree;
}
