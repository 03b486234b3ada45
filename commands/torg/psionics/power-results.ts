import { effectLine } from '#commands/lib/events';
import { addend, joined, numeral, signed } from '#commands/lib/phrases';
import { describePower } from '#commands/torg/character/profile';
import { healingDifficulty } from '#rules/torg/character/recovery';
import { conditionOf } from '#rules/torg/conditions';
import { measureIn } from '#rules/torg/measures';
import { HIGHEST_VALUE, type Power, type UNITS } from '#rules/torg/power';
import { filledFrom, hasBlanks, houseNumbers } from '#rules/torg/psionics/blanks';
import { writeUpOf } from '#rules/torg/psionics/catalogue';
import type { Torg } from '#rules/torg/scene';
import type { Sheet } from '#rules/torg/sheet';
import { measureOf, ROUND_SECONDS } from '#rules/torg/time';
import type { Change, Topic } from '#table';
import { bold, capital, formatSpan, LONGEST_SPAN, quoted } from '#text';

const UNIT_NAMES: Record<(typeof UNITS)[number], string> = {
  kilograms: 'kg',
  metres: 'm',
  'metres-a-round': 'm a round',
  seconds: 'seconds',
};

function measure(value: number, unit: string): string {
  return `${value < 0 ? 'less than 1' : measureOf(value).toLocaleString('en', { maximumSignificantDigits: 2 })} ${unit}`;
}

export function writeUp(power: Power): string[] {
  const house = hasBlanks(power) && houseNumbers(power);
  return [
    power.text ??
      writeUpOf(power)?.text ??
      'Its effect is the GM’s to judge. /power torg gives it damage or a line of text.',
    ...(house ? [`If you take them: ${describePower(filledFrom(power, house), { catalogue: [] })}`] : []),
  ];
}

export function numbersUsed({ house, effect }: Power, typed: string | undefined): string[] {
  return [joined(typed && `${quoted(typed)} is value ${effect}`, house && 'By psibot’s house numbers')].filter(Boolean);
}

/** Converts between a measure, such as `2km`, and its number on Torg's value chart. */
export function convert(typed: string): Topic | undefined {
  const value = measureIn(typed)?.value ?? Number(/^(?:value\s*)?(\d{1,3})$/i.exec(typed)?.[1]);
  if (!(value <= HIGHEST_VALUE)) return undefined;
  const seconds = measureOf(value);
  const span = seconds >= 60 && seconds <= LONGEST_SPAN ? ` As time, that is ${formatSpan(seconds)}.` : '';
  return {
    name: /^\D*\d+$/.test(typed) ? `Value ${value}` : `${typed} is value ${value}`,
    lines: [`It reaches ${measure(value, 'metres, kilograms or seconds')}.${span}`],
  };
}

/** Describes a power's range, effect and rules text, but only when the power takes effect. */
export function resultOf({ before, events }: Change<Torg>, power: Power, held?: boolean): string[] {
  const checks = events
    .filter((event) => event.type === 'check')
    .filter(({ kind }) => kind === 'activation' || kind === 'use');
  const uses = checks.filter(({ kind }) => kind === 'use');
  const deciding = uses.length > 0 ? uses : checks;
  const failed = deciding.length > 0 && !deciding.some(({ success }) => success);
  if (held || failed || events.some(({ type }) => type === 'concentrating')) return [];
  const { effect, unit } = power;
  const { text, reach, weight, mends } = writeUpOf(power) ?? {};
  const bonus = checks[0]?.bonus;
  const difficulty = healingDifficulty(before);
  const facts = joined(
    reach && `${capital(reach)} ${before.manipulation} m`,
    effect !== undefined && unit && `Effect ${effect}: ${measure(effect, UNIT_NAMES[unit])}`,
    effect !== undefined &&
      weight !== undefined &&
      `Rises or sinks ${measure(effect - weight, 'm a round')}, at weight value ${weight}`,
    mends !== undefined &&
      bonus !== undefined &&
      difficulty !== undefined &&
      `Effect ${mends} ${addend(bonus)} vs DN ${difficulty}: margin ${bold(numeral(mends + bonus - difficulty))}`,
  );
  return [facts, power.text ?? text ?? ''].filter(Boolean);
}

function describeEffect(effect: Sheet['effects'][number]): string {
  const { modifier, defence, losesAdds } = effect;
  const description = conditionOf(effect)?.description;
  return [
    defence === undefined ? description : `${signed(defence)} ${description}`,
    losesAdds && 'and without adds',
    modifier && `${signed(modifier)} to all totals`,
  ]
    .filter(Boolean)
    .join(', ');
}

export function effects(sheet: Sheet): string[] {
  return sheet.effects.map((effect) => {
    if (effect.kind !== 'lost-turn') return effectLine(effect, describeEffect(effect), ROUND_SECONDS);
    return `◦ Can only defend ${effect.lastRound === undefined ? 'in their next turn' : `in round ${effect.lastRound}`}`;
  });
}
