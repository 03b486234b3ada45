import { z } from 'zod';
import { effectSchema } from './effects.ts';

/** The smallest sheet that the shared rules accept. It suits a game without powers. */
export const sharedSheetSchema = z.object({
  time: z.int(),
  effects: z.array(effectSchema),
  active: z.array(z.never()),
});

export function blankSharedSheet(time: number): z.infer<typeof sharedSheetSchema> {
  return { time, effects: [], active: [] };
}
