import { randomUUID } from 'node:crypto';
import { type GameId, gameById, gamesWithBoards, setBoard } from '#store/index';
import { GameContext } from '#table/command/game-context';
import { botContext } from '#table/game/channels';
import type { Message } from '#table/protocol';
import { present } from '#table/reply/present';
import type { Table } from './table.ts';

type Board = { channelId: string; messageId: string; message: Message };

export function placeBoard({ services: { sql } }: Table, gameId: GameId, channelId: string, messageId: string): void {
  sql.atomically(() => setBoard(sql, gameId, channelId, messageId));
}

export function allBoards({ services: { sql } }: Table): { id: GameId; serverId: string }[] {
  return gamesWithBoards(sql);
}

/** Renders the game's board. This writes nothing to the database, because the board's buttons need no storage. */
export function currentBoard({ services, registry }: Table, gameId: GameId): Board | undefined {
  const game = gameById(services.sql, gameId);
  if (!game?.boardChannelId || !game.boardMessageId) return undefined;
  const context = botContext(services, game, game.boardChannelId);
  const open = registry.contents.board(new GameContext(context, game, 'channel'));
  const [message] = present(context, randomUUID(), { open }).messages;
  return message && { channelId: game.boardChannelId, messageId: game.boardMessageId, message };
}

/** Stops updating this board. Does nothing if a newer board has replaced it. */
export function dropBoard({ services: { sql } }: Table, gameId: GameId, messageId: string): void {
  if (gameById(sql, gameId)?.boardMessageId === messageId) setBoard(sql, gameId, null, null);
}
