import { fold, quoted, Refusal, withFigures } from '#text';
import { HIGHEST_VALUE, type Power, type UNITS } from './power.ts';
import { ROUND_SECONDS, valueOfMeasure } from './time.ts';

// Converts a measure such as `2km` or `250 kg` to its value on Torg's chart.

type Unit = (typeof UNITS)[number];

/** A week is 604,800 seconds, but Torg's chart rounds it down so that its value is 29. */
const WEEK = 600_000;
const SIZES: [pattern: RegExp, unit: Unit, size: number][] = [
  [/^m(et(re|er)s?)?$/, 'metres', 1],
  [/^(kms?|kilomet(re|er)s?)$/, 'metres', 1000],
  [/^(cm|centimet(re|er)s?)$/, 'metres', 0.01],
  [/^(ft|f(oo|ee)t)$/, 'metres', 0.3048],
  [/^(yds?|yards?)$/, 'metres', 0.9144],
  [/^mi(les?)?$/, 'metres', 1609.344],
  [/^(kgs?|kilo(gram(me)?)?s?)$/, 'kilograms', 1],
  [/^g(ram(me)?s?)?$/, 'kilograms', 0.001],
  [/^(t|ton(ne)?s?)$/, 'kilograms', 1000],
  [/^(lbs?|pounds?)$/, 'kilograms', 0.45359237],
  [/^m(et(re|er)s?)?(\/|a|per)r(ou)?n?d?$/, 'metres-a-round', 1],
  [/^(km\/h|kph)$/, 'metres-a-round', ROUND_SECONDS / 3.6],
  [/^s(ec(ond)?s?)?$/, 'seconds', 1],
  [/^rounds?$/, 'seconds', ROUND_SECONDS],
  [/^min(ute)?s?$/, 'seconds', 60],
  [/^h((ou)?rs?)?$/, 'seconds', 3600],
  [/^d(ays?)?$/, 'seconds', 86_400],
  [/^w((ee)?ks?)?$/, 'seconds', WEEK],
];

export function measureIn(typed: string): { unit: Unit; value: number } | undefined {
  const text = fold(withFigures(typed.replace(/^an? /i, '1 ').replace(/^half an? /i, '0.5 ')))
    .replace(/,(?=\d{3}(?!\d))/g, '')
    .replace(',', '.');
  const [, amount, word = ''] = /^(\d{1,15}(?:\.\d+)?|\.\d+)([a-z/]+)\.?$/.exec(text) ?? [];
  const [, unit, size = 1] = SIZES.find(([pattern]) => pattern.test(word)) ?? [];
  // Rounding removes floating-point error, which could push an exact measure up to the next value.
  return unit && { unit, value: valueOfMeasure(Number((Number(amount) * size).toPrecision(12))) };
}

/** The effect value for a typed measure. A unit that does not suit the power is refused. */
export function effectFrom({ name, unit, strain, damage }: Power, typed: string): number {
  const measure = measureIn(typed);
  if (!measure || measure.value > HIGHEST_VALUE)
    throw new Refusal(`${quoted(typed)} is not a measure. Write a number and its unit, such as 2km, 40m or 250 kg.`);
  const powersUnit = unit ?? (strain?.basis === 'range' ? 'metres' : undefined);
  if (damage && !powersUnit)
    throw new Refusal(`The effect of ${name} is a damage value, and no measure. Give effect: instead.`);
  if (!powersUnit || powersUnit.startsWith(measure.unit)) return measure.value;
  const unitName = powersUnit.replaceAll('-', ' ');
  throw new Refusal(`${name} is measured in ${unitName}, and ${quoted(typed)} is not. Give it in that unit.`);
}
