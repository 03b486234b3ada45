import { z } from 'zod';

const optionsSchema = z.record(z.string(), z.union([z.string(), z.number(), z.boolean()]));
export type Options = z.infer<typeof optionsSchema>;

/** A command with its input. No user can type the fields after `options`. */
export const callSchema = z.object({
  command: z.string(),
  options: optionsSchema,
  /** Stands in for the `character` option, so that a button keeps meaning the same character. */
  characterId: z.int().optional(),
  /** Stands in for the target's name, which may have changed or become ambiguous when the call runs again. */
  targetId: z.int().optional(),
  /** Who was present when the scene moved, and the furthest clock among them. A newcomer must not change a rerun. */
  scene: z.object({ present: z.array(z.int()), furthest: z.int() }).optional(),
  /** The game that a question was about, where that is not the channel's. */
  gameId: z.int().optional(),
  /** The command's question has been answered. */
  confirmed: z.boolean().optional(),
  /** From 0. */
  page: z.int().optional(),
});
export type Call = z.infer<typeof callSchema>;

export function omit(options: Options, ...names: string[]): Options {
  return Object.fromEntries(Object.entries(options).filter(([name]) => !names.includes(name)));
}
