import type { Term } from '#rules/working';
import type { Card } from '#table';
import { bold, clip } from '#text/markup';
import { groupOf } from '#text/name-lists';
import { withoutCommands } from '#text/names';
import { roughSpan } from '#text/span';

/** Any longer, and a bar with its numbers wraps on a phone. */
const BAR_CELLS = 6;
const EVENTS_LISTED = 12;
const AND = new Intl.ListFormat('en-GB');

export function plural(count: number, one: string, many = `${one}s`): string {
  return `${count} ${count === 1 ? one : many}`;
}

export function signed(value: number): string {
  return value < 0 ? `−${-value}` : `+${value}`;
}

export function numeral(value: number): string {
  return value < 0 ? signed(value) : String(value);
}

/** A number as it continues a sum: `+ 2`. */
export function addend(value: number): string {
  return `${value < 0 ? '−' : '+'} ${Math.abs(value)}`;
}

/** `13 + 2 multi-action`. The first term goes without its label, which the sentence supplies. */
export function working([first, ...rest]: readonly Term[]): string {
  return [numeral(first?.value ?? 0), ...rest.map(({ label, value }) => `${addend(value)} ${label}`)].join(' ');
}

/** A total in bold, with its working where it has any. */
export function worked(total: number, terms: readonly Term[]): string {
  return `${bold(numeral(total))}${terms.length > 1 ? ` (${working(terms)})` : ''}`;
}

/** It is empty only at nothing and full only at the limit, however it rounds. */
export function bar(value: number, most: number, cells: number = Math.min(most, BAR_CELLS)): string {
  const rounded = Math.round((value / most) * cells);
  const filled = value <= 0 ? 0 : value >= most ? cells : Math.max(1, Math.min(cells - 1, rounded));
  return '▰'.repeat(filled) + '▱'.repeat(cells - filled);
}

export function withoutBar(line: string): string {
  return line.replace(/[▰▱]+ /, '');
}

/** `2`, or `0 → 2` where it has changed. */
export function shift(now: number, before: number = now): string {
  return now === before ? numeral(now) : `${numeral(before)} → ${bold(numeral(now))}`;
}

/** Never rounds a mere likelihood to a certainty. */
export function percent(chance: number): string {
  const EXACT = 1e-12;
  if (chance > EXACT && chance < 0.001) return '<0.1%';
  if (chance < 1 - EXACT && chance > 0.999) return '>99.9%';
  return `${Number((chance * 100).toFixed(1))}%`;
}

/** Short spans read best in rounds, and long ones by the clock. */
export function duration(rounds: number, roundSeconds: number): string {
  return rounds * roundSeconds < 60 ? plural(rounds, 'round') : roughSpan(rounds * roundSeconds);
}

/** `Mara and Teo`, `Guard 1, 2 and 3`, `Mara and 2 others`. */
export function listOfNames(names: readonly string[]): string {
  const [first = '', ...rest] = names;
  const stem = groupOf(first);
  if (stem && rest.length > 0 && rest.length < 5 && rest.every((name) => groupOf(name) === stem)) {
    return `${stem} ${AND.format(names.map((name) => name.slice(stem.length + 1)))}`;
  }
  return rest.length > 1 ? `${first} and ${rest.length} others` : AND.format(names);
}

/** Short items, a few to a line. */
export function inLines(items: readonly string[], perLine = 6): string[] {
  return Array.from({ length: Math.ceil(items.length / perLine) }, (_, line) =>
    joined(...items.slice(line * perLine, (line + 1) * perLine)),
  );
}

export function joined(...parts: (string | false | undefined)[]): string {
  return parts.filter(Boolean).join(' · ');
}

/** The first few lines, and a count of the rest. */
export function firstOf(lines: readonly string[], most: number): string[] {
  return lines.length > most + 1 ? [...lines.slice(0, most), `…and ${lines.length - most} more`] : [...lines];
}

/** The lines of the events that are `shown`, with the summary standing where the first summed-up event did. */
export function withSummary<Event>(
  events: readonly Event[],
  summed: ReadonlySet<Event>,
  shown: readonly string[],
  summary: readonly string[],
): string[] {
  const at = Math.max(
    0,
    events.findIndex((event) => summed.has(event)),
  );
  return firstOf(shown.toSpliced(at, 0, ...summary), EVENTS_LISTED);
}

/** A card's title, as a line of another card. A title holds users' names, and never a command of ours. */
export function listedTitle({ title }: Card, most: number): string {
  return withoutCommands(clip(title, most));
}
