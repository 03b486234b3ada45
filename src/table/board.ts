import { randomUUID } from 'node:crypto';
import { gameById, setBoard } from '../store/games.ts';
import { visitAt } from './channels.ts';
import type { Message } from './protocol.ts';
import { present } from './reply/present.ts';
import { openTurn } from './turn.ts';
import type { House } from './visit.ts';

export interface Board {
  channelId: string;
  messageId: string;
  message: Message;
}

export function placeBoard({ sql }: House, gameId: number, channelId: string, messageId: string): void {
  sql.atomically(() => setBoard(sql, gameId, channelId, messageId));
}

/** The game's board as it should now read, with fresh buttons. */
export function currentBoard(house: House, gameId: number): Board | undefined {
  return house.sql.atomically(() => {
    const game = gameById(house.sql, gameId);
    if (!game?.boardChannelId || !game.boardMessageId) return undefined;
    const visit = { ...visitAt(house, { serverId: game.serverId, channelId: game.boardChannelId, userId: '' }), game };
    const [message] = present(visit, randomUUID(), house.registry.contents.board(openTurn(visit, game))).messages;
    return message && { channelId: game.boardChannelId, messageId: game.boardMessageId, message };
  });
}

/** Stops keeping this board current, unless a newer one has taken its place. */
export function dropBoard({ sql }: House, gameId: number, messageId: string): void {
  if (gameById(sql, gameId)?.boardMessageId === messageId) setBoard(sql, gameId, null, null);
}
