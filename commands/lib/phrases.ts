import type { Term } from '#rules/working';
import type { Card, Content, View } from '#table';
import { bold, clip, groupOf, mention, type Named, roughSpan, speech, withoutCommands } from '#text';

/** With more cells than this, a bar and its numbers wrap on a phone. */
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

/** Formats a number as `+ 2` or `− 2`, for use in a sum. */
export function addend(value: number): string {
  return `${value < 0 ? '−' : '+'} ${Math.abs(value)}`;
}

/** Formats a sum, as in `13 + 2 multi-action`. The first term has no label, because the caller's sentence names it. */
export function working([first, ...rest]: readonly Term[]): string {
  return [numeral(first?.value ?? 0), ...rest.map(({ label, value }) => `${addend(value)} ${label}`)].join(' ');
}

export function worked(total: number, terms: readonly Term[]): string {
  return `${bold(numeral(total))}${terms.length > 1 ? ` (${working(terms)})` : ''}`;
}

/** A bar is empty only at zero and full only at the maximum, whatever rounding would give. */
export function bar(value: number, most: number, cells: number = Math.min(most, BAR_CELLS)): string {
  if (value <= 0) return '▱'.repeat(cells);
  if (value >= most) return '▰'.repeat(cells);
  const filled = Math.max(1, Math.min(cells - 1, Math.round((value / most) * cells)));
  return '▰'.repeat(filled) + '▱'.repeat(cells - filled);
}

export function withoutBar(line: string): string {
  return line.replace(/[▰▱]+ /, '');
}

/** A number, as `2`, or as `0 → 2` if it has changed. */
export function shift(now: number, before: number = now): string {
  return now === before ? numeral(now) : `${numeral(before)} → ${bold(numeral(now))}`;
}

/** Never rounds a chance to 0% or 100% unless the result is impossible or certain. */
export function percent(chance: number): string {
  const EXACT = 1e-12;
  if (chance > EXACT && chance < 0.001) return '<0.1%';
  if (chance < 1 - EXACT && chance > 0.999) return '>99.9%';
  return `${Number((chance * 100).toFixed(1))}%`;
}

export function duration(rounds: number, roundSeconds: number): string {
  return rounds * roundSeconds < 60 ? plural(rounds, 'round') : roughSpan(rounds * roundSeconds);
}

/** Joins names and shortens long lists: `Mara and Teo`, `Guard 1, 2 and 3` or `Mara and 2 others`. */
export function listOfNames(all: readonly Named[]): string {
  const names = all.map(({ name }) => name);
  const [first = '', ...rest] = names;
  if (rest.length === 0) return first;
  const stem = groupOf(first);
  const isSmallGroup = stem && rest.length < 5 && rest.every((name) => groupOf(name) === stem);
  if (isSmallGroup) return `${stem} ${AND.format(names.map((name) => name.slice(stem.length + 1)))}`;
  return rest.length > 1 ? `${first} and ${rest.length} others` : AND.format(names);
}

/** Adds the character's name to a mention, since Discord may show the mention as a bare id. */
export function userName({ characters }: View, userId: string, otherwise?: string): string {
  const name = characters.find(({ owner }) => owner === userId)?.name ?? otherwise;
  return name ? `${mention(userId)} (${name})` : mention(userId);
}

export function inLines(items: readonly string[], perLine = 6): string[] {
  return Array.from({ length: Math.ceil(items.length / perLine) }, (_, line) =>
    joined(...items.slice(line * perLine, (line + 1) * perLine)),
  );
}

export function noteLines(note: string | undefined): string[] {
  return note ? [speech(note)] : [];
}

/** What a power does, quoted on a line of its own, as /character paste reads it back. */
export function quotedBelow(text: string | undefined): string {
  return text ? `\n“${text}”` : '';
}

export function joined(...parts: (string | false | undefined)[]): string {
  return parts.filter(Boolean).join(' · ');
}

export function firstOf(lines: readonly string[], most: number): string[] {
  return lines.length > most + 1 ? [...lines.slice(0, most), `…and ${lines.length - most} more`] : [...lines];
}

/** Inserts the summary lines at the position of the first summarised event. */
export function withSummary<Event>(
  events: readonly Event[],
  summed: ReadonlySet<Event>,
  shown: readonly string[],
  summary: readonly string[],
): string[] {
  const firstSummed = events.findIndex((event) => summed.has(event));
  return firstOf(shown.toSpliced(Math.max(0, firstSummed), 0, ...summary), EVENTS_LISTED);
}

/** Returns a function that makes a card of this tone from a title and lines. */
function cardIn(tone: Card['tone']): (title: string, ...lines: string[]) => Content {
  return (title, ...lines) => ({ card: { title, tone, lines } });
}

export const infoCard = cardIn('info');
export const successCard = cardIn('success');
export const warningCard = cardIn('warning');

/** What a button calls a card's action. By default that is the title without its verdict, as in “Mara’s find”. */
export function subjectOf({ subject, title }: Card): string {
  return clip(subject ?? title.replace(/^[^:]*: /, ''), 45);
}

/** A title may contain a user's text, so a slash in it must not become a command link. */
export function listedTitle({ title }: Card, most: number): string {
  return withoutCommands(clip(title, most));
}
