import type { View } from '#table';
import { mention } from '#text/markup';

/** A mention with the user's character beside it, since Discord shows a bare id for a user it has not loaded. */
export function userName({ characters }: View, userId: string, otherwise?: string): string {
  const name = characters.find(({ owner }) => owner === userId)?.name ?? otherwise;
  return name ? `${mention(userId)} (${name})` : mention(userId);
}
