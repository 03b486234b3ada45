import { z } from 'zod';
import { Refusal } from '../../rules/refusal.ts';
import { characterKey, firstIdIn, type GameState } from '../../rules/state.ts';
import { insertRoll, putSecret } from '../../store/dice.ts';
import { discardGame, eraseGame } from '../../store/erase.ts';
import { insertChannel, insertGame, setSystem, stagedGame } from '../../store/games.ts';
import { type GameId, HIGHEST_ENTRY } from '../../store/ids.ts';
import { putPings, putSeat } from '../../store/seats.ts';
import { putThread } from '../../store/threads.ts';
import { putKeptCall } from '../../store/waits.ts';
import type { RequestContext } from '../context.ts';
import { requireWorker } from '../deadline.ts';
import { type Game, LATEST_TIME, saveState, systemOf } from '../games.ts';
import { Journal } from '../journal/journal.ts';
import { cleanText } from '../reply/markup.ts';
import { stateSchema } from '../state.ts';
import type { System } from '../system.ts';
import { upgradeState } from '../upgrade/format-3.ts';
import { unlessDamaged, upgradeJournal } from '../upgrade/upgrade.ts';
import { checked, damaged, FORMAT_VERSION, type Summary, userIdSchema } from './archive.ts';
import { readArchive } from './read.ts';

/** Longer than the hour for which its Replace button works. */
const WAITS_MS = 2 * 3_600_000;
/** About ten milliseconds of writing. */
const VALUES_PER_STEP = 40_000;

/** What only a file could get wrong, since commands cannot. */
const playableSchema = z.object({
  clock: z.number().max(LATEST_TIME),
  gms: z.array(userIdSchema).max(100),
  settings: z
    .record(z.string().max(60), z.unknown())
    .refine((settings) => Object.keys(settings).length <= 50, 'too many'),
  characters: z.array(
    z.object({
      id: z.number().min(1),
      name: z.string().refine((name) => name === cleanText(name), 'a name is one line of visible text'),
      owner: userIdSchema.nullable(),
      sheet: z.object({ time: z.number().max(LATEST_TIME) }),
    }),
  ),
});

/** A game under construction. It has no channel, so nobody can play it, and it is erased unless it is placed. */
class Staging {
  id?: GameId;
  readonly #writes: ((id: GameId) => void)[] = [];
  #values = 0;

  constructor(private readonly context: RequestContext) {}

  /** Writes are gathered, so that the lock is not held while the file is read. */
  add(values: number, write: (id: GameId) => void): void {
    this.#writes.push(write);
    this.#values += values;
    if (this.#values >= VALUES_PER_STEP) this.flush();
  }

  flush(): GameId {
    const { sql, origin, now } = this.context;
    const blank = {
      system: '',
      format: FORMAT_VERSION,
      clock: 0,
      gms: '[]',
      settings: '{}',
      catalogue: '[]',
      fight: null,
    };
    const id = this.id ?? insertGame(sql, { serverId: origin.serverId, ...blank }).id;
    discardGame(sql, id, now() + WAITS_MS);
    for (const write of this.#writes.splice(0)) write(id);
    sql.commit();
    [this.id, this.#values] = [id, 0];
    return id;
  }
}

function stateIn(system: System, { version, state: given }: { version?: unknown; state?: unknown }): GameState {
  const upgraded = version === FORMAT_VERSION ? given : unlessDamaged(() => upgradeState(system, given as GameState));
  const state = checked(stateSchema(system), upgraded ?? given, 'state');
  checked(playableSchema, state, 'state');
  return state;
}

function readLists(
  { sql, origin, systems }: RequestContext,
  bytes: Uint8Array,
  staging: Staging,
): Summary & { lastEntry: number } {
  let [lastEntry, lastPlace, lastRoll] = [0, 0, 0];
  const summary = readArchive(
    bytes,
    {
      // A long journal takes seconds, which a bad state need not wait for.
      begin(fields) {
        if (typeof fields.system === 'string' && fields.state) stateIn(systemOf({ systems }, fields.system), fields);
      },
      entry(entry, values) {
        if (entry.number <= lastEntry) throw damaged('its entries are out of order');
        if (entry.number > HIGHEST_ENTRY / 2) throw damaged(`no game reaches entry ${entry.number}`);
        lastEntry = entry.number;
        staging.add(values, (id) => new Journal(sql, id).put(entry));
      },
      roll(series, roll, values) {
        if (series < lastPlace || (series === lastPlace && roll.n <= lastRoll))
          throw damaged('its rolls are out of order');
        // The series' own fields may follow its rolls.
        const unknown = { series, stream: 'open', state: 'retired', commitment: '', secret: null, count: 0 } as const;
        if (series > lastPlace) staging.add(0, (id) => putSecret(sql, id, unknown));
        [lastPlace, lastRoll] = [series, roll.n];
        staging.add(values, (id) => insertRoll(sql, id, series, roll));
      },
    },
    origin.uploadLimit === Infinity ? Infinity : undefined,
  );
  if (summary.dice.length < lastPlace || summary.dice.some(({ series }, index) => series !== index + 1))
    throw damaged('its dice series are out of order');
  return { ...summary, lastEntry };
}

function stage(context: RequestContext, bytes: Uint8Array, staging: Staging): GameId {
  const { sql } = context;
  const { lastEntry, dice, seats, kept, privateThreads, ...summary } = readLists(context, bytes, staging);
  const system = systemOf(context, summary.system);
  const state = stateIn(system, summary);
  if (summary.version < FORMAT_VERSION) upgradeJournal(sql, staging.flush(), system);
  if (state.characters.some(({ id }) => id >= firstIdIn(lastEntry + 1)))
    throw damaged('a character does not fit its journal');
  // An imported series is history, and never rolls again.
  for (const { rolls: _, ...row } of dice)
    staging.add(50, (id) => putSecret(sql, id, { ...row, state: row.secret ? 'revealed' : 'retired' }));
  for (const seat of seats)
    staging.add(50, (id) => {
      putSeat(sql, id, seat);
      putPings(sql, id, seat.userId, seat.pings);
    });
  for (const thread of privateThreads)
    staging.add(50, (id) => putThread(sql, id, { id: thread, parentId: null, private: 1, played: 0 }));
  staging.add(0, (id) => {
    // Last, since each step of the staging clears them.
    for (const { call, ...whose } of kept)
      putKeptCall(sql, id, { ...whose, call: JSON.stringify(call), threadId: null });
    setSystem(sql, id, system.id);
    saveState(sql, id, system, state, ['clock', ...state.characters.map((character) => characterKey(character.id))]);
  });
  return staging.flush();
}

/** Reads an export into a game that waits to be placed, and returns its id. A refused file leaves nothing behind. */
export function stageImport(context: RequestContext, bytes: Uint8Array): GameId {
  requireWorker();
  const staging = new Staging(context);
  try {
    return stage(context, bytes, staging);
  } catch (error) {
    context.sql.rollBack();
    if (staging.id !== undefined) eraseGame(context.sql, staging.id);
    throw error;
  }
}

export function stagedImport({ sql, now }: RequestContext, id: GameId): Game {
  const game = stagedGame(sql, id, now());
  if (!game) throw new Refusal('That import has expired, so nothing was changed. Use /game import again.');
  return game;
}

export function placeImport({ sql }: RequestContext, game: Game, channelIds: readonly string[]): void {
  for (const channelId of channelIds) insertChannel(sql, channelId, game.id);
}
