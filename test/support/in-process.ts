// The real bot and discord.js in the test's own process, on a clock that the test moves. The database is in memory, so
// the bot uses no workers.
import { syncBuiltinESMExports } from 'node:module';
import timers from 'node:timers/promises';
import { pino } from 'pino';
import { expect, onTestFinished, vi } from 'vitest';
import { Bot } from '#discord/bot';
import { Responder } from '#discord/respond';
import { members } from './member.js';
import { StandIn, TOKEN } from './stand-in.js';
import { openGame } from './table.ts';

/** Moves the bot's clock on, and fires the timers that fall due. */
export const pass = (ms) => vi.advanceTimersByTime(ms);

/** Like `expect.poll`, with the bot's clock running fast. */
export const soon = (read) => expect.poll(() => pass(100) && read(), { interval: 1 });

/** The clock stands still while code runs, so no deadline or deferral depends on the machine's speed. */
function useFakeClock() {
  vi.useFakeTimers({
    toFake: ['setTimeout', 'clearTimeout', 'setInterval', 'clearInterval', 'Date', 'performance'],
    shouldAdvanceTime: true,
  });
  // Fake timers do not reach node:timers/promises. The short pauses there, as before a dial or between posts, are skipped.
  const sleep = timers.setTimeout;
  const fakeSleep = (ms, value, { signal } = {}) =>
    new Promise((resolve, reject) => {
      setTimeout(resolve, ms, value);
      // discord.js aborts its wait for the first heartbeat when a connection closes.
      signal?.addEventListener('abort', () => reject(signal.reason));
    });
  timers.setTimeout = (ms, value, options) => (ms <= 500 ? sleep(0, value, options) : fakeSleep(ms, value, options));
  syncBuiltinESMExports();
  onTestFinished(() => {
    timers.setTimeout = sleep;
    syncBuiltinESMExports();
    vi.useRealTimers();
  });
}

/** Makes a member's command wait for its follow-ups too, since a test's next step may read one. */
function awaitFollowUps(discord) {
  const responding = new Map();
  const { respond } = Responder.prototype;
  Responder.prototype.respond = function (reply) {
    responding.set(this.interaction.id, respond.call(this, reply));
    return responding.get(this.interaction.id);
  };
  onTestFinished(() => {
    Responder.prototype.respond = respond;
  });
  const settle = discord.settle.bind(discord);
  discord.settle = async (interaction) => {
    const exchange = await settle(interaction);
    await responding.get(interaction.id);
    // A pick updates its own message first. If a card follows, that is the reply.
    const isUpdate = exchange.type === 6 || exchange.type === 7;
    return isUpdate && exchange.sent.length > 0 ? { ...exchange, message: exchange.sent[0] } : exchange;
  };
}

/** A stand-in, three members, and a way to start the bot against them. The test fails if a limit was broken. */
export async function inProcess() {
  useFakeClock();
  const discord = await new StandIn().listen();
  awaitFollowUps(discord);
  const { gm, ana, ben } = members(discord);
  const [records, faults] = [[], []];
  const log = pino({ level: 'debug' }, { write: (line) => records.push(JSON.parse(line)) });
  let game = openGame();
  let bot: Bot | undefined;

  const recordsOf = (words) => records.filter(({ msg }) => msg.includes(words));
  /** Resolves with the `nth` log record whose message holds `words`. */
  const logged = async (words, nth = 1) => {
    await soon(() => recordsOf(words).length).toBeGreaterThanOrEqual(nth);
    return recordsOf(words)[nth - 1];
  };
  /** Resolves with the invite link, which may come before the commands are registered. */
  const start = () => {
    bot = new Bot(game.table, log, { token: TOKEN, api: discord.api });
    return bot.start((fault) => faults.push(fault));
  };
  /** Starts the bot, and waits until it has its commands. */
  const ready = async () => {
    const registrations = () => recordsOf('registered the commands').length;
    const before = registrations();
    await start();
    await expect.poll(registrations, { interval: 1 }).toBeGreaterThan(before);
  };
  /** The timers go too, as they would with the bot's process. */
  const stop = async () => {
    await bot?.stop();
    bot = undefined;
    // Clearing them also sets the clock back.
    const now = Date.now();
    vi.clearAllTimers();
    vi.setSystemTime(now);
  };
  /** Discord hears no more from this bot, so nothing that it still has under way is worth waiting for. */
  const abandon = async () => {
    discord.moveApi();
    const stopping = stop();
    await soon(() => bot).toBeUndefined();
    await stopping;
  };
  /** As SIGKILL would: the next bot finds only what is committed at this moment. */
  const kill = async () => {
    const saved = game.save();
    await abandon();
    game = openGame(saved);
  };
  onTestFinished(async () => {
    await abandon();
    discord.close();
    expect(discord.violations).toEqual([]);
  });

  /** Starts the bot, and a Torg game in which `player` has Mara. */
  const play = async (player = gm) => {
    await ready();
    await gm.run('game start', { system: 'torg' });
    await player.run('character sample');
    // Within five seconds of a login, discord.js would wait before another.
    pass(5000);
  };
  /** Kills the bot, and starts it again `ms` later. */
  const restart = async (ms = 0) => {
    await kill();
    vi.setSystemTime(Date.now() + ms);
    await ready();
  };
  const query = (sql) => game.table.services.sql.all(sql);
  return {
    ...{ discord, gm, ana, ben, records, faults, recordsOf, logged, pass, soon },
    ...{ start, ready, play, stop, kill, restart, query },
    /** Of the first bot. One that follows a kill has a table of its own. */
    table: game.table,
    lost: () => bot.lost,
    /** The Torg round that the first character has reached. */
    round: () => JSON.parse(query('SELECT data FROM characters')[0].data).sheet.time / 10 + 1,
  };
}

/** A running bot with no game. */
export async function running() {
  const scene = await inProcess();
  await scene.ready();
  return scene;
}

/** A running bot with a Torg game, in which Ana plays Mara. */
export async function playing() {
  const scene = await inProcess();
  await scene.play(scene.ana);
  return scene;
}

/** Waits for the board's first edit, which shows that the bot has learnt which message it is. */
export async function postBoard(gm) {
  const edits = gm.discord.boardEdits;
  const { message } = await gm.run('game board');
  await soon(() => gm.discord.boardEdits).toBeGreaterThan(edits);
  return message;
}

export async function withBoard() {
  const scene = await playing();
  return { ...scene, board: await postBoard(scene.gm) };
}
