import { z } from 'zod';
import type { Options } from '#rules/state';

export const EDITIONS = ['aaa', '1998'] as const;
export type Edition = (typeof EDITIONS)[number];

export function editionIn(settings: Options): Edition {
  return settings.edition === '1998' ? '1998' : 'aaa';
}

export const settingsSchema = z.object({
  /** Whether more than half of the stun or the wound track adds a step. The book makes it optional. */
  dazed: z.boolean().default(true),
  edition: z.enum(EDITIONS).default('aaa'),
});
