// The wording of what a power does, and of a sheet's effects.

import { healingDifficulty } from '../../../src/rules/torg/character/recovery.ts';
import type { Power, UNITS } from '../../../src/rules/torg/power.ts';
import { writeUpOf } from '../../../src/rules/torg/psionics/catalogue.ts';
import type { Torg } from '../../../src/rules/torg/scene.ts';
import type { Sheet } from '../../../src/rules/torg/sheet.ts';
import { measureOf, ROUND_SECONDS } from '../../../src/rules/torg/time.ts';
import type { Change } from '../../../src/table/index.ts';
import { bold } from '../../../src/text/markup.ts';
import { capital } from '../../../src/text/names.ts';
import { effectLine } from '../../lib/events.ts';
import { addend, joined, numeral, signed } from '../../lib/phrases.ts';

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
  return [
    power.text ??
      writeUpOf(power)?.text ??
      'Its effect is the GM’s to judge. /power torg gives it damage or a line of text.',
  ];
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

export function effects(sheet: Sheet): string[] {
  return sheet.effects.map((effect) =>
    effectLine(effect, effect.modifier ? `${signed(effect.modifier)} to all totals` : '', ROUND_SECONDS),
  );
}
