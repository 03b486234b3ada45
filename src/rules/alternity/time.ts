/** The length of a round has not been confirmed against the rulebook. */
export const ROUND_SECONDS = 12;
/** These durations are in rounds. */
export const MINUTE = 60 / ROUND_SECONDS;
export const HOUR = 60 * MINUTE;
export const FULL_REST = 8 * HOUR;
export const DAY = 24 * HOUR;
export const WEEK = 7 * DAY;
/** Outside a fight, an encounter (the book's "scene") ends this long after the last hit. */
export const SCENE = 10 * MINUTE;

export const PHASES = ['amazing', 'good', 'ordinary', 'marginal'] as const;
export type Phase = (typeof PHASES)[number];

export function roundAt(time: number): number {
  return time / ROUND_SECONDS + 1;
}

export function phaseAfter(round: number, phase: Phase): { round: number; phase: Phase } {
  const next = PHASES[PHASES.indexOf(phase) + 1];
  return next ? { round, phase: next } : { round: round + 1, phase: 'amazing' };
}
