export const ROUND_SECONDS = 10;
export const ROUND_VALUE = 5;
/** `MINUTE`, `HOUR` and `DAY` are counted in rounds. */
export const MINUTE = 6;
export const HOUR = 60 * MINUTE;
export const DAY = 24 * HOUR;

const MEASURES = [1, 1.5, 2.5, 4, 6];
const EXACT_PERIODS: Record<number, number> = { 18: HOUR, 25: DAY };

export function measureOf(value: number): number {
  return (MEASURES[value % 5] ?? 1) * 10 ** Math.floor(value / 5);
}

/** A measure rounds up to the next value on the chart. */
export function valueOfMeasure(measure: number): number {
  let value = 0;
  while (measureOf(value) < measure) value++;
  return value;
}

/** The rounds between a power's strain checks. */
export function periodOf(duration: number): number {
  return EXACT_PERIODS[duration] ?? Math.ceil(measureOf(duration) / ROUND_SECONDS);
}

/** The number, from 1, of the round that starts at `time`. */
export function roundAt(time: number): number {
  return time / ROUND_SECONDS + 1;
}
