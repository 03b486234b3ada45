import { z } from 'zod';
import { characterKey, firstIdIn, type GameState } from '#rules/state';
import { type EntryNumber, type GameId, HIGHEST_ENTRY } from '#store/ids';
import * as store from '#store/index';
import type { Action, ActionOf } from '#table/action/action';
import { TABLE_COMMANDS } from '#table/call';
import { requireWorker } from '#table/deadline';
import type { RequestToGm } from '#table/decision';
import { putDecision } from '#table/decisions/list';
import { asDecision } from '#table/decisions/requests';
import type { Game, RequestContext } from '#table/game/context';
import { LATEST_TIME, saveState, systemOf } from '#table/game/games';
import { FORMAT_VERSION, stateSchema } from '#table/game/state';
import { type Entry, entrySchema } from '#table/journal/entry';
import { Journal } from '#table/journal/journal';
import { openGame } from '#table/journal/open-game';
import { notify } from '#table/post/notices';
import { Upgrader } from '#table/upgrade/upgrade';
import type { System } from '#table/view/system';
import { cleanText, Refusal } from '#text';
import { checked, damaged, idSchema, type Summary } from './archive.ts';
import { type Heading, type Receiver, readArchive } from './read.ts';

/** An unconfirmed import is kept this long. It must outlast the **Replace** button, which works for one hour. */
const STAGED_LIFETIME_MS = 2 * 3_600_000;
/** The size of one batch of writes, counted in JSON values. A batch takes about ten milliseconds. */
const VALUES_PER_STEP = 40_000;
const SMALL_ROW_VALUES = 50;
const BLANK_GAME = { system: '', clock: 0, gms: '[]', settings: '{}', catalogue: '[]', fight: null };

/** Catches faults that only a hand-edited file can have. */
const playableSchema = z.object({
  clock: z.number().max(LATEST_TIME),
  gms: z.array(idSchema).max(100),
  settings: z.record(z.string().max(60), z.unknown()).refine((all) => Object.keys(all).length <= 50, 'too many'),
  characters: z.array(
    z.object({
      id: z.number().min(1),
      name: z.string().refine((name) => name === cleanText(name), 'a name is one line of visible text'),
      owner: idSchema.nullable(),
      sheet: z.object({ time: z.number().max(LATEST_TIME) }),
    }),
  ),
});

/** A game that is being imported. Nobody can play it until it gets a channel. If it never gets one, it is erased. */
class Staging {
  id?: GameId;
  readonly #writes: ((id: GameId) => void)[] = [];
  #values = 0;

  constructor(private readonly context: RequestContext) {}

  /** Queues a write for the next batch. Between batches, other games can take the write lock. */
  add(write: (id: GameId) => void, values = SMALL_ROW_VALUES): void {
    this.#writes.push(write);
    this.#values += values;
    if (this.#values >= VALUES_PER_STEP) this.flush();
  }

  flush(): GameId {
    const { sql, origin, now } = this.context;
    const blank = { serverId: origin.serverId, format: FORMAT_VERSION, ...BLANK_GAME };
    const id = this.id ?? store.insertGame(sql, blank).id;
    store.discardGame(sql, id, now() + STAGED_LIFETIME_MS);
    for (const write of this.#writes.splice(0)) write(id);
    sql.commit();
    this.id = id;
    this.#values = 0;
    return id;
  }
}

const entries = z.compile(entrySchema);

type Opened = { system: System; state: GameState; upgrader: Upgrader };

/** Checks the file's game state before its journal is read, so that a bad file is refused quickly. */
function open(context: RequestContext, { version, system: id, state: given }: Heading): Opened {
  const system = systemOf(context, id);
  const upgrader = new Upgrader(system, version);
  const state = checked(stateSchema(system), upgrader.state(given), 'state');
  checked(playableSchema, state, 'state');
  return { system, state, upgrader };
}

function readLists(context: RequestContext, bytes: Uint8Array, staging: Staging): Opened & { summary: Summary } {
  const { sql, origin } = context;
  let count = 0;
  let lastEntry = 0;
  let lastRoll = { series: 0, n: 0 };
  let opened!: Opened;
  const earlier = (number: EntryNumber): Entry => new Journal(sql, staging.flush()).get(number);
  const receiver: Receiver = {
    begin(heading) {
      opened = open(context, heading);
    },
    entry(given, values) {
      const upgraded = opened.upgrader.entry(given, { state: opened.state, earlier });
      const entry = checked(entries, upgraded, 'entries', count++);
      if (entry.number <= lastEntry) throw damaged('its entries are out of order');
      if (entry.number > HIGHEST_ENTRY / 2) throw damaged(`no game reaches entry ${entry.number}`);
      lastEntry = entry.number;
      staging.add((id) => new Journal(sql, id).put(entry), values);
    },
    roll(series, roll, values) {
      if (series < lastRoll.series || (series === lastRoll.series && roll.n <= lastRoll.n))
        throw damaged('its rolls are out of order');
      // A series' rolls can come before its details in the file, so the series gets a placeholder row first.
      const unknown = { series, stream: 'open', state: 'retired', commitment: '', secret: null, count: 0 } as const;
      if (series > lastRoll.series) staging.add((id) => store.putSecret(sql, id, unknown), 0);
      lastRoll = { series, n: roll.n };
      staging.add((id) => store.insertRoll(sql, id, series, roll), values);
    },
  };
  const summary = readArchive(bytes, receiver, origin.uploadLimit === Infinity ? Infinity : undefined);
  if (summary.dice.length < lastRoll.series || summary.dice.some(({ series }, index) => series !== index + 1))
    throw damaged('its dice series are out of order');
  if (opened.state.characters.some(({ id }) => id >= firstIdIn(lastEntry + 1)))
    throw damaged('a character does not fit its journal');
  return { ...opened, summary };
}

/** The GM who agrees to a request runs its call. So a file may not ask for anything that a player could not. */
function couldBeAsked({ call, amends }: RequestToGm, action: Action | undefined): boolean {
  return amends === undefined ? action?.ask !== undefined : call.command === TABLE_COMMANDS.react.name;
}

function stage(context: RequestContext, actionOf: ActionOf, bytes: Uint8Array, staging: Staging): GameId {
  const { sql } = context;
  const { system, state, upgrader, summary } = readLists(context, bytes, staging);
  const { dice, seats, kept, requests, notices, privateThreads } = summary;
  if (!requests.every(({ request }) => couldBeAsked(request, actionOf(request.call.command, system.id))))
    throw damaged('a request is not one that a player can make');
  // Imported dice secrets serve only to verify old rolls. New rolls get new secrets.
  for (const { rolls: _, ...row } of dice)
    staging.add((id) => store.putSecret(sql, id, { ...row, state: row.secret ? 'revealed' : 'retired' }));
  for (const seat of seats)
    staging.add((id) => {
      store.putSeat(sql, id, seat);
      store.putPings(sql, id, seat.userId, seat.pings);
    });
  for (const { userId, text } of notices) staging.add((id) => notify(sql, id, userId, text));
  for (const thread of privateThreads)
    staging.add((id) => store.putThread(sql, id, { id: thread, parentId: null, private: 1, played: 0 }));
  staging.add((id) => {
    // `Staging.flush` clears the game's queued commands and decisions before every batch, so write them in the last batch.
    for (const { call, ...whose } of kept)
      store.putKeptCall(sql, id, { ...whose, call: JSON.stringify(call), threadId: null });
    for (const { request, ...source } of requests)
      putDecision(sql, id, { ...asDecision(request, source), since: context.now(), reminded: false, heard: [] });
    store.setGameColumn(sql, id, 'system', system.id);
    upgrader.finish(sql, { id, gms: JSON.stringify([context.origin.userId, ...state.gms]) });
    saveState(sql, id, system, state, ['clock', ...state.characters.map((character) => characterKey(character.id))]);
    const game = store.gameById(sql, id);
    if (game) upgrader.game(() => openGame(context, game), actionOf);
  }, 0);
  return staging.flush();
}

/** Reads an export into a game with no channel yet, and returns the game's id. A refused file leaves nothing behind. */
export function stageImport(context: RequestContext, actionOf: ActionOf, bytes: Uint8Array): GameId {
  requireWorker();
  const staging = new Staging(context);
  try {
    return stage(context, actionOf, bytes, staging);
  } catch (error) {
    context.sql.rollBack();
    if (staging.id !== undefined) store.eraseGame(context.sql, staging.id);
    throw error;
  }
}

export function stagedImport({ sql, now }: RequestContext, id: GameId): Game {
  const game = store.stagedGame(sql, id, now());
  if (!game) throw new Refusal('That import has expired, so nothing was changed. Use /game import again.');
  return game;
}

export function placeImport(context: RequestContext, game: Game, channelIds: readonly string[]): void {
  for (const channelId of channelIds) store.insertChannel(context.sql, channelId, game.id);
  context.game = game;
}
