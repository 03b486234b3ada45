import { z } from 'zod';
import type { Options } from '#rules/state';

export const EDITIONS = ['aaa', '1998'] as const;
export type Edition = (typeof EDITIONS)[number];

export const settingsSchema = z.object({
  /** Whether a stun or wound track that is over half full adds a step. The book makes this rule optional. */
  dazed: z.boolean().default(true),
  edition: z.enum(EDITIONS).default('aaa'),
});

export function settingsIn(stored: Options): z.infer<typeof settingsSchema> {
  return settingsSchema.parse(stored);
}

export function editionIn(stored: Options): Edition {
  return settingsIn(stored).edition;
}
