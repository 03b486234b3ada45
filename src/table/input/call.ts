import { z } from 'zod';

const optionsSchema = z.record(z.string(), z.union([z.string(), z.number(), z.boolean()]));
export type Options = z.infer<typeof optionsSchema>;

/** A command with its input. Only a button can set the fields after `options`. */
export const callSchema = z.object({
  command: z.string(),
  options: optionsSchema,
  /** Stands in for the `character` option, so that a button keeps meaning the same character. */
  characterId: z.int().optional(),
  /** The command's question has been answered. */
  confirmed: z.boolean().optional(),
  /** From 0. */
  page: z.int().optional(),
});
export type Call = z.infer<typeof callSchema>;

export function omit(options: Options, ...names: string[]): Options {
  return Object.fromEntries(Object.entries(options).filter(([name]) => !names.includes(name)));
}
