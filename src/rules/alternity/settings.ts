import { z } from 'zod';
import type { Options } from '#rules/state';

export const EDITIONS = ['aaa', '1998'] as const;
export type Edition = (typeof EDITIONS)[number];

export const settingsSchema = z.object({
  /** An optional rule: checks are one step harder for each stun or wound track that is over half full. */
  dazed: z.boolean().default(true),
  edition: z.enum(EDITIONS).default('aaa'),
});

const compiled = z.compile(settingsSchema);

export function settingsIn(stored: Options): z.infer<typeof settingsSchema> {
  return compiled.parse(stored);
}

export function editionIn(stored: Options): Edition {
  return settingsIn(stored).edition;
}
