import { z } from 'zod';
import { CHARACTER_LIMIT, type Options } from '#rules/state';
import type { GameId } from '#store/ids';

export const optionsSchema = z.record(z.string(), z.union([z.string(), z.number(), z.boolean()]));

const idsSchema = z.array(z.int()).min(1).max(CHARACTER_LIMIT).optional();

/** A call as the journal stores it. The user supplies only `options`, and psibot fills in the other fields. */
export const storedCallSchema = z.strictObject({
  command: z.string(),
  options: optionsSchema,
  /** The ids of the characters that the options name. A call that has ids still works after a rename. */
  characterId: z.int().optional(),
  targetId: z.int().optional(),
  /** Used if there are several actors or targets. */
  characterIds: idsSchema,
  targetIds: idsSchema,
  /** The turn of the fight that the call is meant for. */
  turn: z.string().optional(),
  /** The GM has allowed the action out of turn. */
  anyway: z.boolean().optional(),
  /** A standing order made the call for an absent player. */
  missed: z.boolean().optional(),
  /** The number of the entry in which the GM asked for this roll. */
  asked: z.int().optional(),
  /** The names of the options that the GM set on a player's roll. */
  gmOptions: z.array(z.string().max(100)).max(100).optional(),
});

export type StoredCall = z.infer<typeof storedCallSchema>;

export interface Call extends StoredCall {
  /** The call waits for its character's turn. */
  later?: boolean;
  /** The user has already confirmed, so the command does not ask again. */
  confirmed?: boolean;
  /** The game that a confirmation button of /game import or /game move applies to. */
  gameId?: GameId;
  /** The key of the request that the call answers. */
  requestKey?: string;
  /** The keys of the open decisions that the GM has agreed to close with the call. */
  closes?: string[];
  /** The private thread that the call belongs to. The call is played there, wherever its button is pressed. */
  thread?: string;
  /** The page to show, counted from 0. */
  page?: number;
}

export function omit(options: Options, ...names: string[]): Options {
  return Object.fromEntries(Object.entries(options).filter(([name]) => !names.includes(name)));
}

export function pick(options: Options, ...names: string[]): Options {
  return Object.fromEntries(Object.entries(options).filter(([name]) => names.includes(name)));
}

export function targetsIn({ targetId, targetIds }: Call): number[] | undefined {
  return targetIds ?? (targetId === undefined ? undefined : [targetId]);
}

export function actorsIn({ characterId, characterIds }: Call): number[] | undefined {
  return characterIds ?? (characterId === undefined ? undefined : [characterId]);
}

export function withCharacters<One extends Call>(call: One, actorIds: number[] = [], targetIds: number[] = []): One {
  return {
    ...call,
    characterId: actorIds[0],
    targetId: targetIds[0],
    characterIds: actorIds.length > 1 ? actorIds : undefined,
    targetIds: targetIds.length > 1 ? targetIds : undefined,
  };
}

/** Returns a copy without the `undefined` fields, so that it can be spread over existing values without erasing any. */
export function given<Values extends object>(values: Values): Partial<Values> {
  const present: Partial<Values> = {};
  for (const name in values) if (values[name] !== undefined) present[name] = values[name];
  return present;
}
