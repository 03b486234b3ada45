import { Gzip } from 'minizlib';
import { keptCalls, playersNotices, privateThreadsOf, seatsOf } from '#store/index';
import { storedCallSchema, withoutRoles } from '#table/call';
import { decisionsOfKind } from '#table/decisions/list';
import { REQUEST } from '#table/decisions/requests';
import { contextAt, linkedChannels } from '#table/game/channels';
import type { Game, Services } from '#table/game/context';
import { requireGame } from '#table/game/roles';
import { FORMAT_VERSION } from '#table/game/state';
import { type OpenGame, openGame } from '#table/journal/open-game';
import type { Origin } from '#table/protocol';
import { code, Refusal } from '#text';
import { FORMAT, LIMITS, MIB, type Summary } from './archive.ts';

const CHUNK_CHARACTERS = 64 * 1024;

export interface Export {
  bytes: Buffer;
  entries: number;
  /** The export is too large for /game import, so only the host can import it. */
  oversize: boolean;
}

/**
 * Exports the commands that players have queued for their turns. They will run in public after an import, so a command
 * that was queued in a private thread loses its note.
 */
function keptIn({ sql, specsOf }: Services, game: Game): Summary['kept'] {
  return keptCalls(sql, game.id).map(({ characterId, userId, threadId, call: stored }) => {
    const call = storedCallSchema.parse(JSON.parse(stored));
    const options = threadId ? withoutRoles(specsOf(call.command, game.system), call.options, 'note') : call.options;
    return { characterId, userId, call: { ...call, options } };
  });
}

/** Exports the whole game, or refuses if it is too large. Nothing is ever left out to make it fit. */
export function exportGame({ context, game, system, state, ledger, journal }: OpenGame): Export {
  const { uploadLimit = Infinity } = context.origin;
  const gzip = new Gzip({});
  const chunks: Buffer[] = [];
  let packed = 0;
  let unpacked = 0;
  let entries = 0;
  let text = '';
  gzip.on('data', (chunk) => {
    chunks.push(chunk);
    packed += chunk.length;
  });
  const flush = (last?: boolean): void => {
    unpacked += Buffer.byteLength(text);
    if (last) gzip.end(text);
    else gzip.write(text);
    text = '';
    if (packed <= uploadLimit) return;
    throw new Refusal(
      `This game is larger than the ${Number((uploadLimit / MIB).toFixed(2))} MiB that Discord takes here, and an export leaves nothing out. Ask the bot’s host to run ${code(`psibot export ${linkedChannels(context, game)[0]} game.json.gz`)}. Within this server, /game move needs no file.`,
    );
  };
  const write = (piece: string): void => {
    text += piece;
    if (text.length >= CHUNK_CHARACTERS) flush();
  };
  const writeList = <Item>(name: string, items: Iterable<Item>, writeItem: (item: Item) => void): void => {
    write(`,"${name}":[`);
    let separator = '';
    for (const item of items) {
      write(separator);
      writeItem(item);
      separator = ',';
    }
    write(']');
  };
  const openObject = (fields: object): void => write(JSON.stringify(fields).slice(0, -1));

  try {
    // The journal and the state imply every other open decision.
    const requests = decisionsOfKind(context.sql, game.id, REQUEST);
    openObject({
      format: FORMAT,
      version: FORMAT_VERSION,
      system: system.id,
      state,
      seats: seatsOf(context.sql, game.id),
      kept: keptIn(context, game),
      requests: requests.map(({ request, entry, askerId, channelId }) => ({ request, entry, askerId, channelId })),
      notices: playersNotices(context.sql, game.id),
      privateThreads: privateThreadsOf(context.sql, game.id),
    });
    writeList('dice', ledger.series(), (series) => {
      openObject(series);
      writeList('rolls', ledger.rolls(series), (roll) => write(JSON.stringify(roll)));
      write('}');
    });
    writeList('entries', journal.oldestFirst(), (entry) => {
      write(JSON.stringify(entry));
      entries++;
    });
    write('}');
    flush(true);
  } finally {
    gzip.close();
  }
  const oversize = unpacked > LIMITS.unpackedBytes || packed > LIMITS.packedBytes;
  return { bytes: Buffer.concat(chunks), entries, oversize };
}

/** Exports a game for the host. The game may be in play, so it is read in one transaction. */
export function exportAt(services: Services, origin: Origin): Export {
  return services.sql.db.transaction(() => {
    const context = contextAt(services, origin);
    return exportGame(openGame(context, requireGame(context)));
  })();
}
