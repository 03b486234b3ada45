// What a card says of each character, and which of it comes first when a phone has no room for it all.

import { type Content, inTurns } from '#table';
import { bold } from '#text/markup';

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

/** Each character's first line comes before anyone's second, and warnings come before the rest. */
export function layoutOf(blocks: readonly Block[], count: number): Content['layout'] {
  const spare = inTurns(
    blocks.map(({ story, state }) => {
      const warnings = state.filter((line) => line.startsWith('⚠'));
      return [...story.slice(0, 1), ...warnings, ...story.slice(1), ...state];
    }),
  );
  return { count, spare };
}
