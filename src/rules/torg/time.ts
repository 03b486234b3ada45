export const ROUND_SECONDS = 10;
export const ROUND_VALUE = 5;
/** `MINUTE`, `HOUR` and `DAY` are measured in rounds. */
export const MINUTE = 6;
export const HOUR = 60 * MINUTE;
export const DAY = 24 * HOUR;

const MEASURES = [1, 1.5, 2.5, 4, 6];
const EXACT_PERIODS: Record<number, number> = { 18: HOUR, 25: DAY };

export function measureOf(value: number): number {
  return (MEASURES[value % 5] ?? 1) * 10 ** Math.floor(value / 5);
}

/** Converts a real quantity, such as seconds, to a value on Torg's value chart. The result is rounded up. */
export function valueOfMeasure(measure: number): number {
  let value = 0;
  while (measureOf(value) < measure) value++;
  return value;
}

/** The number of rounds between a power's strain checks. */
export function periodOf(duration: number): number {
  return EXACT_PERIODS[duration] ?? Math.ceil(measureOf(duration) / ROUND_SECONDS);
}

/** Rounds are numbered from 1. */
export function roundAt(time: number): number {
  return time / ROUND_SECONDS + 1;
}

/** One year on Torg's value chart. */
export const LONGEST_DURATION = 38;
