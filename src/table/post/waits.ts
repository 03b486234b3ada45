// The stored form of a game's timer: when it is next due, and where the bot then posts.

import { z } from 'zod';
import type { GameId } from '#store/ids';
import type { Sql } from '#store/sql';
import { putWait, type WaitRow, waitRow } from '#store/waits';

const placeSchema = z.object({ channelId: z.string(), parentId: z.string().optional() });

export type Wait = z.infer<typeof placeSchema> & Omit<WaitRow, 'data'>;

export function waitOf(sql: Sql, gameId: GameId): Wait | undefined {
  const row = waitRow(sql, gameId);
  return row && { dueAt: row.dueAt, obstacle: row.obstacle, ...placeSchema.parse(JSON.parse(row.data)) };
}

/** While the bot cannot post, nothing falls due. */
export function saveWait(sql: Sql, gameId: GameId, { obstacle, dueAt, channelId, parentId }: Wait): void {
  putWait(sql, gameId, { obstacle, dueAt: obstacle ? null : dueAt, data: JSON.stringify({ channelId, parentId }) });
}

export function cannotPost(obstacle: string): string {
  return `The bot cannot post for this game, so it sends no reminders and plays no turns. ${obstacle} They start again with the next command after that.`;
}
