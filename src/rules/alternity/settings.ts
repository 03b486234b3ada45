import { z } from 'zod';

export const settingsSchema = z.object({
  /** Whether more than half of the stun or the wound track adds a step. The book makes it optional. */
  dazed: z.boolean().default(true),
});
