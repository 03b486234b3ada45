// The real bot and discord.js in the test's own process, where the test can move the bot's timers on.
import { syncBuiltinESMExports } from 'node:module';
import timers from 'node:timers/promises';
import { pino } from 'pino';
import { expect, onTestFinished, vi } from 'vitest';
import { Bot } from '#discord/bot';
import { Member } from './member.js';
import { StandIn, TOKEN } from './stand-in.js';
import { openGame } from './table.ts';

/** Fake timers do not reach node:timers/promises, where discord.js pauses before a dial and the poster between posts. */
function skipShortPauses() {
  const sleep = timers.setTimeout;
  timers.setTimeout = (ms, ...rest) => sleep(ms <= 500 ? 0 : ms, ...rest);
  syncBuiltinESMExports();
  onTestFinished(() => {
    timers.setTimeout = sleep;
    syncBuiltinESMExports();
  });
}

export async function inProcess() {
  skipShortPauses();
  vi.useFakeTimers({
    toFake: ['setTimeout', 'clearTimeout', 'setInterval', 'clearInterval', 'Date'],
    shouldAdvanceTime: true,
  });
  const discord = await new StandIn().listen();
  const { table } = openGame();
  const [records, faults, bots] = [[], [], []];
  const log = pino({}, { write: (line) => records.push(JSON.parse(line)) });
  onTestFinished(async () => {
    await bots.at(-1)?.stop();
    discord.close();
    vi.useRealTimers();
    expect(discord.violations).toEqual([]);
  });

  const pass = (ms) => vi.advanceTimersByTime(ms);
  /** Like `expect.poll`, with the bot's clock running fast. */
  const soon = (read) => expect.poll(() => pass(100) && read(), { interval: 1 });
  const recordsOf = (words) => records.filter(({ msg }) => msg.includes(words));
  /** Resolves with the `nth` log record whose message holds `words`. */
  const logged = async (words, nth = 1) => {
    await soon(() => recordsOf(words).length).toBeGreaterThanOrEqual(nth);
    return recordsOf(words)[nth - 1];
  };
  const start = () => {
    bots.push(new Bot(table, log, { token: TOKEN, api: discord.api }));
    return bots.at(-1).start((fault) => faults.push(fault));
  };
  const gm = new Member(discord, '100000000000000001');
  /** Starts the bot, and a Torg game in which the GM plays Mara. */
  const play = async () => {
    await start();
    await logged('registered the commands');
    await gm.run('game start', { system: 'torg' });
    await gm.run('character sample');
    // Within five seconds of a login, discord.js would wait in real time before another.
    pass(5000);
  };
  /** The timers go too, as they would with the bot's process. */
  const stop = async () => {
    await bots.at(-1).stop();
    vi.clearAllTimers();
  };
  const lost = () => bots.at(-1).lost;
  return { discord, table, records, faults, gm, recordsOf, logged, start, play, pass, soon, stop, lost };
}
