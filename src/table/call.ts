import { z } from 'zod';
import { CHARACTER_LIMIT, type Options } from '#rules/state';
import type { GameId } from '#store/ids';

export const optionsSchema = z.record(z.string(), z.union([z.string(), z.number(), z.boolean()]));

const idsSchema = z.array(z.int()).min(1).max(CHARACTER_LIMIT).optional();

/** What the journal keeps of a call. The user gives only its `options`, and the rest is the table's own. */
export const storedCallSchema = z.strictObject({
  command: z.string(),
  options: optionsSchema,
  /** These stand in for `character` and `target`, so that the call means the same characters after a rename. */
  characterId: z.int().optional(),
  targetId: z.int().optional(),
  /** All of them, where there are several. */
  characterIds: idsSchema,
  targetIds: idsSchema,
  /** The turn of a fight that it is meant for. */
  turn: z.string().optional(),
  /** The GM allows it out of turn. */
  anyway: z.boolean().optional(),
  /** A standing order plays it for an absent player. */
  missed: z.boolean().optional(),
  /** The entry in which the GM asked for this roll. */
  asked: z.int().optional(),
  /** The options whose values the GM gave, in a player's roll. */
  gmOptions: z.array(z.string().max(100)).max(100).optional(),
});

export type StoredCall = z.infer<typeof storedCallSchema>;

/** A command with its input, as it is typed or as a button carries it. */
export interface Call extends StoredCall {
  /** It is to be kept until its character's turn. */
  later?: boolean;
  /** The command's question has been answered. */
  confirmed?: boolean;
  /** The game that a question was about, where that is not the channel's. */
  gameId?: GameId;
  /** From 0. */
  page?: number;
}

export function omit(options: Options, ...names: string[]): Options {
  return Object.fromEntries(Object.entries(options).filter(([name]) => !names.includes(name)));
}

export function pick(options: Options, ...names: string[]): Options {
  return Object.fromEntries(Object.entries(options).filter(([name]) => names.includes(name)));
}

export function changedOptions(old: Options, now: Options): string[] {
  return Object.keys({ ...old, ...now }).filter((name) => old[name] !== now[name]);
}

export function targetsIn({ targetId, targetIds }: Call): number[] | undefined {
  return targetIds ?? (targetId === undefined ? undefined : [targetId]);
}

export function actorsIn({ characterId, characterIds }: Call): number[] | undefined {
  return characterIds ?? (characterId === undefined ? undefined : [characterId]);
}

/** The call with these actors and targets. */
export function withCharacters<One extends Call>(call: One, actorIds: number[] = [], targetIds: number[] = []): One {
  return {
    ...call,
    characterId: actorIds[0],
    targetId: targetIds[0],
    characterIds: actorIds.length > 1 ? actorIds : undefined,
    targetIds: targetIds.length > 1 ? targetIds : undefined,
  };
}
