import { mention } from '../../src/table/reply/markup.ts';
import type { Ruleset } from '../../src/table/system.ts';
import type { Turn } from '../../src/table/turn.ts';

/** In a card, Discord shows a bare id for a user whom the reader's client does not know, so it says whom they play. */
export function userName<R extends Ruleset>({ state }: Turn<R>, userId: string, otherwise?: string): string {
  const name = state.characters.find(({ owner }) => owner === userId)?.name ?? otherwise;
  return name ? `${mention(userId)} (${name})` : mention(userId);
}
