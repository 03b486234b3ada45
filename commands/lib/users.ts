import type { View } from '#table';
import { mention } from '#text';

/** Adds the character's name to a mention, since Discord may show the mention as a bare id. */
export function userName({ characters }: View, userId: string, otherwise?: string): string {
  const name = characters.find(({ owner }) => owner === userId)?.name ?? otherwise;
  return name ? `${mention(userId)} (${name})` : mention(userId);
}
