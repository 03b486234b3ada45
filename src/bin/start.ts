import { setFlagsFromString } from 'node:v8';
import { DiscordjsErrorCodes, GatewayCloseCodes } from 'discord.js';
import { destination, pino } from 'pino';
import { Bot } from '#discord/bot';
import { Disconnected } from '#discord/connection';
import { isTokenRejected } from '#discord/failures';
import { describeError } from '#discord/log';
import { countGames } from '#store/games';
import { BAD_TOKEN, NO_TOKEN, readConfig } from './config.ts';
import { Failure, Misconfigured, reasonOf } from './failure.ts';
import { runPlay } from './play.ts';
import { openTable, registryOf } from './wiring.ts';

const PARENT_CHECK_MS = 250;
const REJECTIONS: unknown[] = [DiscordjsErrorCodes.TokenInvalid, GatewayCloseCodes.AuthenticationFailed];

function failureFor(error: unknown): Failure {
  const code = error instanceof Error && 'code' in error ? error.code : undefined;
  const cause = error instanceof Disconnected ? ` (${error.message})` : '';
  if (REJECTIONS.includes(code) || isTokenRejected(error)) return new Misconfigured(`${BAD_TOKEN}${cause}`);
  const settings = 'Check the application’s Bot page, and any shard settings.';
  if (cause) return new Misconfigured(`Discord closed the connection for good${cause}. ${settings}`);
  const advice = 'Check the network and DISCORD_API_URL, or run psibot doctor.';
  return new Failure(`Cannot start on Discord: ${reasonOf(error)}. ${advice}`);
}

function stopRequested(): Promise<void> {
  return new Promise((resolve) => {
    // npm forwards Ctrl-C, so the signal arrives twice. With `process.once`, the second would kill the bot.
    for (const signal of ['SIGTERM', 'SIGINT']) process.on(signal, () => resolve());
    // npx runs the bot in a shell that does not pass on stop signals. So under npx, the bot stops when that shell ends.
    const { npm_lifecycle_event: launcher } = process.env;
    if (launcher !== 'npx') return;
    const parent = process.ppid;
    setInterval(() => {
      if (process.ppid !== parent) resolve();
    }, PARENT_CHECK_MS).unref();
  });
}

async function withoutToken(): Promise<void> {
  if (!process.stdin.isTTY || !process.stdout.isTTY) throw new Misconfigured(NO_TOKEN);
  console.log(`${NO_TOKEN}\nUntil then, here is the same game in your terminal. It is not saved.\n`);
  await runPlay();
}

export async function runStart(): Promise<void> {
  const { token, databasePath, logLevel, api, sharding, games } = readConfig();
  if (!token) return withoutToken();
  // By default V8 lets garbage grow to three times the live heap. That wastes 45 MiB and is no faster.
  setFlagsFromString('--heap-growing-percent=40');
  // The bot must keep running if it cannot write its log, for example on a full disk.
  const stderr = destination(2).on('error', () => undefined);
  const log = pino({ level: logLevel, base: undefined }, stderr);
  const report = (error: unknown): void => log.error({ error: describeError(error) }, 'request failed');
  const table = openTable(databasePath, report, undefined, registryOf(games));
  const bot = new Bot(table, log, { token, api, sharding, worker: new URL('./worker.js', import.meta.url) });

  // discord.js reads each gateway message in a promise that nothing catches, so one odd message would end the bot.
  process.on('unhandledRejection', (error) => log.error({ error: describeError(error) }, 'unexpected failure'));

  const stopping = stopRequested();
  const printFault = (fault: string): void => console.log(`FIX  ${fault}`);
  const running = bot.start(printFault).then((link) => {
    const count = countGames(table.services.sql);
    console.log(`psibot is running. Games in ${databasePath}: ${count}.\nInvite it to a server with:\n${link}`);
    return bot.lost;
  });
  const failure = await Promise.race([stopping, bot.lost.then(failureFor), running.then(failureFor, failureFor)]);
  if (!failure) log.info('stopping');
  await bot.stop();
  table.services.sql.close();
  if (failure) throw failure;
  log.info('stopped');
  // discord.js may still hold a socket or a timer.
  process.exit(0);
}
