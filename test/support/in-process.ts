// The real bot and discord.js in the test's own process, where the test can move the bot's timers on.
import { pino } from 'pino';
import { expect, onTestFinished, vi } from 'vitest';
import { Bot } from '../../src/discord/bot.ts';
import { Member } from './member.js';
import { StandIn, TOKEN } from './stand-in.js';
import { openGame } from './table.ts';

export async function inProcess() {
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

  const recordsOf = (words) => records.filter(({ msg }) => msg.includes(words));
  /** Resolves with the `nth` log record whose message holds `words`. */
  const logged = async (words, nth = 1) => {
    await expect.poll(() => recordsOf(words).length, { message: words }).toBeGreaterThanOrEqual(nth);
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
    await expect.poll(() => discord.commands.length).toBeGreaterThan(0);
    await gm.run('game start', { system: 'torg' });
    await gm.run('character sample');
  };
  const pass = (ms) => vi.advanceTimersByTime(ms);
  return { discord, table, records, faults, gm, recordsOf, logged, start, play, pass, stop: () => bots.at(-1).stop() };
}
