import { z } from 'zod';
import type { Options } from '../../rules/state.ts';
import { CHARACTER_LIMIT } from '../../rules/state.ts';
import { gameIdSchema } from '../../store/ids.ts';

export const optionsSchema = z.record(z.string(), z.union([z.string(), z.number(), z.boolean()]));

const idsSchema = z.array(z.int()).min(1).max(CHARACTER_LIMIT).optional();

/** A command with its input. No user can type the fields after `options`. */
export const callSchema = z.object({
  command: z.string(),
  options: optionsSchema,
  /** Stand in for `character` and `target`, so that the call means the same ones after a rename. */
  characterId: z.int().optional(),
  targetId: z.int().optional(),
  /** All of them, where there are several. */
  characterIds: idsSchema,
  targetIds: idsSchema,
  /** Format 1 noted who was present when the scene moved. It is kept for the export's sake, and replay has no need of it. */
  scene: z.object({ present: z.array(z.int()), furthest: z.int() }).optional(),
  /** The game that a question was about, where that is not the channel's. */
  gameId: gameIdSchema.optional(),
  /** The command's question has been answered. */
  confirmed: z.boolean().optional(),
  /** From 0. */
  page: z.int().min(0).optional(),
});
export type Call = z.infer<typeof callSchema>;

export function omit(options: Options, ...names: string[]): Options {
  return Object.fromEntries(Object.entries(options).filter(([name]) => !names.includes(name)));
}

export function targetsIn({ targetId, targetIds }: Call): number[] | undefined {
  return targetIds ?? (targetId === undefined ? undefined : [targetId]);
}
