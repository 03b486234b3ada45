import { randomUUID } from 'node:crypto';
import { gameById, setBoard } from '../store/games.ts';
import { contextAt } from './channels.ts';
import type { Services } from './context.ts';
import type { Message } from './protocol.ts';
import { present } from './reply/present.ts';
import { openTurn } from './turn.ts';

export interface Board {
  channelId: string;
  messageId: string;
  message: Message;
}

export function placeBoard({ sql }: Services, gameId: number, channelId: string, messageId: string): void {
  sql.atomically(() => setBoard(sql, gameId, channelId, messageId));
}

/** The game's board as it should now read, with fresh buttons. */
export function currentBoard(services: Services, gameId: number): Board | undefined {
  return services.sql.atomically(() => {
    const game = gameById(services.sql, gameId);
    if (!game?.boardChannelId || !game.boardMessageId) return undefined;
    const context = {
      ...contextAt(services, { serverId: game.serverId, channelId: game.boardChannelId, userId: '' }),
      game,
    };
    const [message] = present(
      context,
      randomUUID(),
      services.registry.contents.board(openTurn(context, game)),
    ).messages;
    return message && { channelId: game.boardChannelId, messageId: game.boardMessageId, message };
  });
}

/** Stops keeping this board current, unless a newer one has taken its place. */
export function dropBoard({ sql }: Services, gameId: number, messageId: string): void {
  if (gameById(sql, gameId)?.boardMessageId === messageId) setBoard(sql, gameId, null, null);
}
