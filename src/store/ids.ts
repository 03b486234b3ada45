import { z } from 'zod';

// Entry numbers and game ids are both small integers. They are branded so that they cannot be swapped by mistake.

export const HIGHEST_ENTRY = 1_000_000_000;

/** An entry's number within its game, as users see it. */
export const entryNumberSchema = z.int().min(1).max(HIGHEST_ENTRY).brand<'EntryNumber'>();
export type EntryNumber = z.infer<typeof entryNumberSchema>;

export const gameIdSchema = z.int().brand<'GameId'>();
export type GameId = z.infer<typeof gameIdSchema>;
