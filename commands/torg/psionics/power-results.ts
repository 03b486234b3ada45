// The wording of what a power does, and of a sheet's effects.

import { healingDifficulty } from '../../../src/rules/torg/character/recovery.ts';
import { conditionOf } from '../../../src/rules/torg/conditions.ts';
import { measureIn } from '../../../src/rules/torg/measures.ts';
import { HIGHEST_VALUE, type Power, type UNITS } from '../../../src/rules/torg/power.ts';
import { filledFrom, hasBlanks, houseNumbers } from '../../../src/rules/torg/psionics/blanks.ts';
import { writeUpOf } from '../../../src/rules/torg/psionics/catalogue.ts';
import type { Torg } from '../../../src/rules/torg/scene.ts';
import type { Sheet } from '../../../src/rules/torg/sheet.ts';
import { measureOf, ROUND_SECONDS } from '../../../src/rules/torg/time.ts';
import type { Change, Topic } from '../../../src/table/index.ts';
import { bold, quoted } from '../../../src/text/markup.ts';
import { capital } from '../../../src/text/names.ts';
import { formatSpan, LONGEST_SPAN } from '../../../src/text/span.ts';
import { effectLine } from '../../lib/events.ts';
import { addend, joined, numeral, signed } from '../../lib/phrases.ts';
import { describePower } from '../character/profile.ts';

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

/** `/rules` on a measure or a value. */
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

/** What a power that has just been used comes to. */
export function resultOf({ before, events }: Change<Torg>, power: Power, held?: boolean): string[] {
  const checks = events
    .filter((event) => event.type === 'check')
    .filter(({ kind }) => kind === 'activation' || kind === 'use');
  if (
    held ||
    events.some(({ type }) => type === 'concentrating') ||
    (checks.length > 0 && !checks.some(({ kind, success }) => success && (kind === 'use' || checks.length === 1)))
  )
    return [];
  const { effect, unit } = power;
  const { text, reach, weight, mends } = writeUpOf(power) ?? {};
  const [bonus, difficulty] = [checks[0]?.bonus, healingDifficulty(before)];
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
  return sheet.effects.map((effect) =>
    effect.kind === 'lost-turn'
      ? `◦ Can only defend ${effect.lastRound === undefined ? 'in their next turn' : `in round ${effect.lastRound}`}`
      : effectLine(effect, describeEffect(effect), ROUND_SECONDS),
  );
}
