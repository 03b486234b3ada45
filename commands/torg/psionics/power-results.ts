import { addend, joined, numeral, quotedBelow, signed } from '#commands/lib/phrases';
import { differs } from '#rules/differs';
import { healingDifficulty } from '#rules/torg/character/recovery';
import { personalDifficulty } from '#rules/torg/character/skills';
import { HIGHEST_VALUE, measureIn, type Power } from '#rules/torg/power';
import { asCatalogued, CATALOGUE, withHouseNumbers, writeUpOf } from '#rules/torg/psionics/catalogue';
import { checksIn } from '#rules/torg/roll';
import type { Torg } from '#rules/torg/scene';
import type { Sheet } from '#rules/torg/sheet';
import { measureOf, periodOf, ROUND_SECONDS, ROUND_VALUE } from '#rules/torg/time';
import { sum } from '#rules/working';
import type { Change, TableRules, Topic } from '#table';
import { bold, capital, formatSpan, LONGEST_SPAN, named, quoted } from '#text';

const UNIT_NAMES = { kilograms: 'kg', metres: 'm', 'metres-a-round': 'm a round', seconds: 'seconds' };
const NO_TEXT = 'Its effect is the GM’s to judge. /power torg gives it damage or a line of text.';

function measure(value: number, unit: string): string {
  return `${value < 0 ? 'less than 1' : measureOf(value).toLocaleString('en', { maximumSignificantDigits: 2 })} ${unit}`;
}

export function writeUp(power: Power): string[] {
  const byHouse = withHouseNumbers(power);
  const text = power.text ?? writeUpOf(power)?.text ?? NO_TEXT;
  return byHouse ? [text, `If you take them: ${describePower(byHouse, { catalogue: [] })}`] : [text];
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
  const name = /^\D*\d+$/.test(typed) ? `Value ${value}` : `${typed} is value ${value}`;
  return { name, lines: [`It reaches ${measure(value, 'metres, kilograms or seconds')}.${span}`] };
}

/** Describes a power's range, effect and rules text, but only when the power takes effect. */
export function resultOf({ before, events }: Change<Torg>, power: Power, held?: boolean): string[] {
  const checks = checksIn(events, 'activation', 'use');
  const uses = checksIn(events, 'use');
  const deciding = uses.length > 0 ? uses : checks;
  const failed = deciding.length > 0 && !deciding.some(({ success }) => success);
  if (held || failed || events.some(({ type }) => type === 'concentrating')) return [];
  const { effect, unit } = power;
  const { text, reach, weight, mends } = writeUpOf(power) ?? {};
  const bonus = checks[0]?.bonus;
  const difficulty = healingDifficulty(before);
  const speed = effect !== undefined && weight !== undefined && measure(effect - weight, 'm a round');
  const heals = mends !== undefined && bonus !== undefined && difficulty !== undefined;
  const facts = joined(
    reach && `${capital(reach)} ${before.manipulation} m`,
    effect !== undefined && unit && `Effect ${effect}: ${measure(effect, UNIT_NAMES[unit])}`,
    speed && `Rises or sinks ${speed}, at weight value ${weight}`,
    heals &&
      `Effect ${mends} ${addend(bonus)} vs DN ${difficulty}: margin ${bold(numeral(mends + bonus - difficulty))}`,
  );
  return [facts, power.text ?? text ?? ''].filter(Boolean);
}

function difficultyText(power: Power, sheet: Sheet | undefined): string {
  if (power.difficulty === undefined) return 'DN not set';
  const personal = sheet ? sum(personalDifficulty(sheet, power)) : power.difficulty;
  const gap = personal - power.difficulty;
  const axiom = power.groups.includes('Kinesis') ? `Tech ${sheet?.tech}` : `Social ${sheet?.social}`;
  const reason = `${signed(gap)} for having ${axiom}`;
  return gap === 0 ? `DN ${personal}` : `DN ${personal} (listed ${power.difficulty}, ${reason})`;
}

function strainText({ strain, effect }: Power): string {
  if (!strain) return 'strain not set';
  if (!strain.basis) return `strain ${strain.plus}`;
  const formula = `${strain.basis}${strain.plus === 0 ? '' : signed(strain.plus)}`;
  return effect === undefined ? `strain ${formula}` : `strain ${effect + strain.plus} (${formula})`;
}

function periodText({ instant, strain, duration = ROUND_VALUE }: Power): string {
  if (instant) return ', instant';
  if (!strain) return '';
  const period = periodOf(duration);
  return period === 1 ? ' a round' : ` every ${formatSpan(period * ROUND_SECONDS)}`;
}

export function describePower(own: Power, { catalogue }: Pick<TableRules<Torg>, 'catalogue'>, sheet?: Sheet): string {
  const power = asCatalogued(own, () => catalogue);
  const strain = strainText(power) + periodText(power);
  const harm = power.damage && `${power.damage} ${power.stun ? 'stun' : 'damage'} ${power.effect ?? 'by effect'}`;
  // On a sheet, the groups and the axiom are shown only if they differ from the published ones.
  const published = sheet && named(CATALOGUE, power.name);
  const listing = joined(
    differs(power.groups, published?.groups) && power.groups.join(', '),
    power.axiom !== undefined && power.axiom !== published?.axiom && `axiom ${power.axiom}`,
    power.effect !== undefined && !power.strain?.basis && !power.damage && `effect ${power.effect}`,
    power.unit && `in ${power.unit}`,
  );
  const facts = joined(difficultyText(power, sheet), strain, harm, listing, power.house && 'house numbers');
  return `${bold(power.name)} ${facts}${quotedBelow(sheet && power.text)}`;
}
