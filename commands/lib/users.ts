import type { View } from '#table';
import { mention } from '#text/markup';

/** In a card, Discord shows a bare id for a user whom the reader's client does not know, so it says whom they play. */
export function userName({ characters }: View, userId: string, otherwise?: string): string {
  const name = characters.find(({ owner }) => owner === userId)?.name ?? otherwise;
  return name ? `${mention(userId)} (${name})` : mention(userId);
}
