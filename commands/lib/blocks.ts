// What a card says of each character, and which of it comes first when a phone has no room for it all.

import { type Content, inTurns } from '#table';
import { bold } from '#text';

export interface Block {
  name: string;
  /** What happened, with its arithmetic. */
  story: string[];
  /** What has changed on the sheet. */
  state: string[];
}

export function blockLines({ name, story, state }: Block): string[] {
  return [bold(name), ...story, ...state];
}

/** A block as one item, which no page break divides. */
export function unbroken(block: Block): string[] {
  return [blockLines(block).join('\n')];
}

/** Within an item of a story, this starts a line of arithmetic that the first line does not need. */
export const WORKING = '\n↳ ';

/** Warnings and changed numbers come early, so that a story that is cut short still leaves the right totals. */
function byImportance({ story, state }: Block): string[] {
  const results = story.map((item) => item.split(WORKING, 1).join());
  const warnings = state.filter((line) => line.startsWith('⚠'));
  const changes = state.filter((line) => line.includes('→'));
  return [...new Set([...warnings, ...results.slice(0, 1), ...changes, ...results, ...state, ...story])];
}

/** Each character's first line comes before anyone's second. */
export function layoutOf(blocks: readonly Block[], count: number): NonNullable<Content['layout']> {
  return { count, spare: () => inTurns(blocks.map(byImportance)) };
}
