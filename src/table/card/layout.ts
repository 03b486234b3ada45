// A card's lines come in sections, with a blank line between them. A section that is about someone starts with their name in bold.

import { bold, unmarked } from '../../text/markup.ts';

/** How a card is made to fit a phone. */
export interface Layout {
  /** Each named section is one line. */
  lineEach: boolean;
  /** The most lines that it may take, with its title and its footer. */
  height?: number;
}

interface Section {
  name?: string;
  lines: string[];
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

/** With `otherLead`, the two cards lead with different characters, so only a named section can be the same. */
export function linesNotIn(own: readonly string[], said: readonly string[], otherLead = false): string[] {
  const theirs = sectionsOf(said);
  return sectionsOf(own)
    .map(({ name, lines }) => {
      const told = theirs.flatMap((other) => (other.name === name && (name || !otherLead) ? other.lines : []));
      const left = lines.filter((line) => !told.includes(line));
      return name && left.length > 0 ? [name, ...left] : left;
    })
    .filter((lines) => lines.length > 0)
    .flatMap((lines, index) => (index > 0 ? ['', ...lines] : lines));
}

/** Nothing is cut: while there are too many lines, the two shortest neighbours become one. `room` is in lines. */
export function condensed(items: readonly string[], lineEach: boolean, room: number): string[] {
  const lines = sectionsOf(items).flatMap(({ name, lines }) => {
    const together = lineEach ? lines.length : 1;
    return name ? [[name, ...lines.slice(0, together)].join(' · '), ...lines.slice(together)] : lines;
  });
  while (lines.length > room) {
    const lengths = lines.slice(1).map((line, index) => line.length + (lines[index]?.length ?? 0));
    const at = lengths.indexOf(Math.min(...lengths));
    lines.splice(at, 2, lines.slice(at, at + 2).join(' · '));
  }
  return lines;
}
