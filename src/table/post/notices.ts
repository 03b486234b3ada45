// Private notices. The bot sends no direct messages, so a notice waits for its user's next command.

import { deleteNotice, type GameId, insertNotice, noticesFor, type Sql } from '#store/index';
import type { Button, Card, Content } from '#table/card/card';
import { pagesOf } from '#table/card/layout';
import type { Game, RequestContext } from '#table/game/context';
import { gmsOf } from '#table/game/roles';

export function notify(sql: Sql, gameId: GameId, userId: string, text: string): void {
  insertNotice(sql, gameId, userId, { text, button: null, forGm: 0 });
}

export function notifyGms(sql: Sql, game: Pick<Game, 'id' | 'gms'>, text: string, button?: Button): void {
  for (const userId of gmsOf(game))
    insertNotice(sql, game.id, userId, { text, button: button ? JSON.stringify(button) : null, forGm: 1 });
}

const MOST_SHOWN = 10;
const MOST_CARDS = 2;

/** Deletes and returns this user's oldest notices, a card for each page. Any that do not fit wait for another command. */
export function takeNotices({ sql, game, origin: { userId }, readOnly }: RequestContext): Content[] {
  if (!game || readOnly) return [];
  const readable = noticesFor(sql, game.id, userId).filter(({ forGm }) => !forGm || gmsOf(game).includes(userId));
  const notices = readable.slice(0, MOST_SHOWN);
  if (notices.length === 0) return [];
  const pages = (): string[][] => pagesOf(notices.map(({ text }) => text));
  while (notices.length > 1 && pages().length > MOST_CARDS) notices.pop();
  for (const { text } of notices) deleteNotice(sql, game.id, userId, text);
  const buttons = notices.flatMap(({ button }): Button[] => (button ? [JSON.parse(button)] : []));
  const cards = pages().map((lines): Card => ({ title: '', tone: 'warning', lines }));
  return cards.map((card, page) => ({ card, buttons: page === 0 ? buttons : [] }));
}
