// Blank lines divide a card into sections. A section about one character starts with that character's name in bold.

import { bold, unmarked } from '#text/markup';

export interface Layout {
  /** If true, all the lines under a character's name are joined into one line. */
  lineEach: boolean;
  /** The most lines that the card may take, including its title and its footer. */
  height?: number;
}

interface Section {
  name?: string;
  lines: string[];
}

export function sections(...groups: readonly string[][]): string[] {
  return groups.filter((lines) => lines.length > 0).flatMap((lines, index) => (index > 0 ? ['', ...lines] : lines));
}

function sectionsOf(items: readonly string[]): Section[] {
  return items
    .join('\n')
    .split('\n\n')
    .map((text) => {
      const [first = '', ...rest] = text.split('\n');
      const isName = rest.length > 0 && first === bold(unmarked(first));
      return isName ? { name: first, lines: rest } : { lines: [first, ...rest].filter(Boolean) };
    });
}

/**
 * Removes from one card's lines (`own`) those that another card (`said`) already shows. Set `otherLead` if the cards
 * have different actors, so that lines about one actor are not matched with lines about the other.
 */
export function linesNotIn(own: readonly string[], said: readonly string[], otherLead = false): string[] {
  const saidSections = sectionsOf(said).filter(({ name }) => name || !otherLead);
  const remaining = sectionsOf(own).map(({ name, lines }) => {
    const saidLines = saidSections.flatMap((other) => (other.name === name ? other.lines : []));
    const left = lines.filter((line) => !saidLines.includes(line));
    return name && left.length > 0 ? [name, ...left] : left;
  });
  return sections(...remaining);
}

function runTogether(parts: readonly string[]): string {
  return parts.reduce((line, part) => `${line}${unmarked(line).endsWith('.') ? ' ' : ' · '}${part}`);
}

/** Fits all the text into `room` lines. It drops blank lines first, and then joins the shortest adjacent lines. */
export function condensed(items: readonly string[], lineEach: boolean, room: number): string[] {
  const groups = sectionsOf(items)
    .map(({ name, lines }) => {
      const together = lineEach ? lines.length : 1;
      return name ? [runTogether([name, ...lines.slice(0, together)]), ...lines.slice(together)] : lines;
    })
    .filter(({ length }) => length > 0);
  const lines = groups.flat();
  if (!lineEach && lines.length + groups.length - 1 <= room) return sections(...groups);
  while (lines.length > room) {
    const lengths = lines.slice(1).map((line, index) => line.length + (lines[index]?.length ?? 0));
    const at = lengths.indexOf(Math.min(...lengths));
    lines.splice(at, 2, runTogether(lines.slice(at, at + 2)));
  }
  return lines;
}
