import { z } from 'zod';
import type { Options } from '#rules/state';
import { LARGEST_HAND } from './cards.ts';

export const settingsSchema = z.object({
  /** Whether an activation or keep-ready check succeeds when its total equals the DN. */
  ties: z.enum(['fail', 'succeed']).default('fail'),
  /** A DN falls by concentration's time value, less this. The rulebook says 5, but one of its examples uses 4. */
  concentration: z.enum(['5', '4']).default('5'),
  edition: z.enum(['1.0', '1.5']).default('1.0'),
  /** Whether the bot applies lost turns and bleeding, or only notes them for the GM. */
  injuries: z.enum(['applied', 'noted']).default('applied'),
  deck: z.boolean().default(false),
  hand: z.int().min(0).max(LARGEST_HAND).default(4),
});

export type Settings = z.infer<typeof settingsSchema>;

const compiled = z.compile(settingsSchema);

export function settingsIn(stored: Options): Settings {
  return compiled.parse(stored);
}

/** It skips the parsing, since every action asks. */
export function usesDeck({ deck }: Options): boolean {
  return deck === true;
}
