import { z } from 'zod';

// These ids are branded because both are small whole numbers, and swapping them would read the wrong game's history.

export const HIGHEST_ENTRY = 1_000_000_000;

/** An entry's number within its game, as users see it. */
export const entryNumberSchema = z.int().min(1).max(HIGHEST_ENTRY).brand<'EntryNumber'>();
export type EntryNumber = z.infer<typeof entryNumberSchema>;

/** A game's row in the database. */
export const gameIdSchema = z.int().brand<'GameId'>();
export type GameId = z.infer<typeof gameIdSchema>;
