// Word for the GMs that no player may see. The bot sends no direct messages, so it waits for each GM's next command.

import { deleteNotices, insertNotice, noticesFor } from '../../store/notices.ts';
import type { Sql } from '../../store/sql.ts';
import type { RequestContext } from '../game/context.ts';
import type { Game } from '../game/games.ts';
import { gmsOf } from '../game/games.ts';

export function notifyGms(sql: Sql, game: Game, text: string): void {
  for (const userId of gmsOf(game)) insertNotice(sql, game.id, userId, text);
}

const MOST_SHOWN = 10;

/** The newest of those that wait for this user. Each is handed over once. */
export function takeNotices({ sql, game, origin: { userId }, readOnly }: RequestContext): string[] {
  if (!game || readOnly || !gmsOf(game).includes(userId)) return [];
  const notices = noticesFor(sql, game.id, userId);
  if (notices.length > 0) deleteNotices(sql, game.id, userId);
  return notices.slice(-MOST_SHOWN);
}
