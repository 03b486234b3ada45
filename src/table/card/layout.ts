// Blank lines divide a card into sections. A section about one character starts with that character's name in bold.

import { bold, unmarked } from '#text';

export interface Section {
  name?: string;
  lines: string[];
}

export function sections(...groups: readonly string[][]): string[] {
  return groups.filter((lines) => lines.length > 0).flatMap((lines, index) => (index > 0 ? ['', ...lines] : lines));
}

export function sectionsOf(items: readonly string[]): Section[] {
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
