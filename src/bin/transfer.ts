// `psibot export` and `psibot import`, for a game that is too large to send through Discord.

import { existsSync, writeFileSync } from 'node:fs';
import { nextEntryNumber } from '#store/entries';
import { gameInChannel } from '#store/games';
import { exportAt } from '#table/archive/export';
import { callTo, TABLE_COMMANDS } from '#table/call';
import { contextAt } from '#table/game/channels';
import { gmsOf, requireGame } from '#table/game/roles';
import type { Table } from '#table/pipeline/table';
import type { Origin } from '#table/protocol';
import { readUpload } from '#terminal/files';
import { send } from '#terminal/say';
import { messageText, NO_COLOUR } from '#terminal/text';
import { Refusal } from '#text';
import { readConfig } from './config.ts';
import { Failure, reasonOf } from './failure.ts';
import { openTable, registryOf } from './wiring.ts';

type Flags = { db?: string };

function inChannel(channelId: string, flags: Flags, work: (table: Table, origin: Origin) => void): void {
  const db = flags.db ?? readConfig().databasePath;
  if (!existsSync(db)) throw new Failure(`There is no database ${db}. Check DATABASE_PATH or --db.`);
  const table = openTable(db, console.error, undefined, registryOf(readConfig().games));
  try {
    const game = gameInChannel(table.services.sql, channelId);
    if (!game)
      throw new Failure(`Channel ${channelId} has no game of its own. Check the id, or use /game start there.`);
    work(table, { serverId: game.serverId, channelId, userId: gmsOf(game)[0] ?? '', uploadLimit: Infinity });
  } catch (error) {
    throw error instanceof Refusal ? new Failure(error.message) : error;
  } finally {
    table.services.sql.close();
  }
}

export function runExport(channelId: string, file: string, flags: Flags): void {
  inChannel(channelId, flags, ({ services }, origin) => {
    const { bytes, entries } = exportAt(services, origin);
    try {
      writeFileSync(file, bytes, { flag: 'wx' });
    } catch (error) {
      throw new Failure(`Cannot write ${file}: ${reasonOf(error)}. Name a new file.`);
    }
    console.log(`Wrote ${entries} entries to ${file}. It holds NPCs and secret rolls, so give it to the GM alone.`);
  });
}

/** The channel must hold a new, unused game. The import replaces that game, and keeps its server and GM. */
export function runImport(channelId: string, file: string, flags: Flags): void {
  inChannel(channelId, flags, (table, origin) => {
    const { sql } = table.services;
    const requireEmpty = (): void => {
      if (nextEntryNumber(sql, requireGame(contextAt(table.services, origin)).id) > 2)
        throw new Failure(
          'That channel’s game has been used, and would be lost. Use /game start in an empty channel, and name that one.',
        );
    };
    requireEmpty();
    const input = callTo(TABLE_COMMANDS.importGame, { file });
    const asked = send(table, { ...origin, input, file: readUpload(file, Infinity) });
    // Check again, because someone may have played in the channel while the file was being read.
    requireEmpty();
    const replace = asked.messages[0]?.buttons[0];
    const reply = replace ? send(table, { ...origin, input: { button: replace.id } }) : asked;
    const text = reply.messages.map((message) => messageText(message, NO_COLOUR)).join('\n');
    if (!reply.ok) throw new Failure(text);
    console.log(text);
  });
}
