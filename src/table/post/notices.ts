// Private notices for the GMs. The bot sends no direct messages, so a notice waits for each GM's next command.

import { deleteNotices, insertNotice, noticesFor } from '#store/notices';
import type { Sql } from '#store/sql';
import type { Button } from '#table/card/button';
import type { Content } from '#table/card/content';
import type { RequestContext } from '#table/game/context';
import { type Game, gmsOf } from '#table/game/games';

export function notifyGms(sql: Sql, game: Pick<Game, 'id' | 'gms'>, text: string, button?: Button): void {
  for (const userId of gmsOf(game))
    insertNotice(sql, game.id, userId, { text, button: button ? JSON.stringify(button) : null });
}

const MOST_SHOWN = 10;

/** Deletes all of this GM's notices, and returns the newest few. */
export function takeNotices({ sql, game, origin: { userId }, readOnly }: RequestContext): Content | undefined {
  if (!game || readOnly || !gmsOf(game).includes(userId)) return undefined;
  const notices = noticesFor(sql, game.id, userId).slice(-MOST_SHOWN);
  if (notices.length === 0) return undefined;
  deleteNotices(sql, game.id, userId);
  return {
    card: { title: '', tone: 'warning', lines: notices.map(({ text }) => text) },
    buttons: notices.flatMap(({ button }) => (button ? JSON.parse(button) : [])),
  };
}
