import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { pathToFileURL } from 'node:url';
import { pino } from 'pino';
import { describe, expect, onTestFinished, test } from 'vitest';
import { loginDelay } from '#discord/logins';
import { createAgent, createReplyClients } from '#discord/rest';
import { redialDelay } from '#discord/shard';
import { Workers } from '#discord/workers';
import { replyJson } from '#terminal/text';
import { TABLE, textOf } from '#test/support/member.js';
import { launch, logged, PROGRAM, printed, psibot } from '#test/support/process.js';
import { folder, playing, postBoard, server } from '#test/support/server.ts';
import { APPLICATION, SERVER } from '#test/support/stand-in.js';
import { openGame } from '#test/support/table.ts';

const ONE_ROUND = { for: '1' };

describe('without a network', () => {
  test('the bot waits, dials ever more slowly, and plays on for one login', async () => {
    const { discord, bot, ana, round } = await playing();
    discord.cutNetwork();
    await expect.poll(() => bot.stderr).toMatch(/"tries":4/);
    discord.offline = false;
    await logged(bot, 'connected to the gateway again');
    await ana.run('recover', ONE_ROUND);
    expect([await round(), discord.logins]).toEqual([2, 2]);
  });

  test('a bot that starts waits for it', async () => {
    const { discord, start, gm } = await server();
    discord.cutNetwork();
    const starting = start();
    await expect.poll(() => discord.connections).toBeGreaterThan(4);
    discord.offline = false;
    await starting;
    expect(textOf((await gm.run('game start', { system: 'torg' })).message)).toMatch(/begins/);
  });

  test('an hour makes a few hundred dials, and a gateway that turns every login away gets under 300 in a day', () => {
    const triesWithin = (ms, delay) => {
      let tries = 0;
      for (let spent = 0; spent < ms; spent += delay(++tries));
      return tries;
    };
    const logins = [];
    for (let now = 0; now < 86_400_000; ) {
      logins.push(now);
      now += Math.max(5000, loginDelay(logins.filter((at) => at > now - 3_600_000).length));
    }
    expect(triesWithin(3_600_000, (tries) => 500 + redialDelay(tries))).toBeLessThan(300);
    expect(logins.length).toBeLessThan(300);
  });
});

test('a bot that has spent most of the day’s logins waits before another', async () => {
  const { discord, cwd, env } = await server();
  discord.sessionLimit = { total: 1000, remaining: 100, reset_after: 36_000_000 };
  const bot = launch([PROGRAM, 'start'], { cwd, env });
  onTestFinished(() => bot.child.kill('SIGKILL'));
  expect([(await logged(bot, 'logins are spent')).waitMs, discord.logins]).toEqual([720_000, 0]);
});

describe('registering the commands', () => {
  test('may fail, and the bot serves those that exist and tries again', async () => {
    const { discord, stop, start, ana, round } = await playing();
    await stop();
    const before = discord.commands;
    discord.fault = (request) => (request.startsWith('PUT') ? [503, 0] : undefined);
    await printed(await start(), /FIX .*could not be registered/);
    discord.fault = () => undefined;
    await ana.run('recover', ONE_ROUND);
    expect(await round()).toBe(2);
    await expect.poll(() => discord.commands !== before).toBe(true);
  });

  test('keeps an Activity’s Entry Point', async () => {
    const { discord, start, cwd, env } = await server();
    discord.commands = [{ id: '1', type: 4, name: 'launch', description: 'Launch', handler: 2 }];
    await start();
    expect(discord.commands.map(({ name }) => name)).toEqual(expect.arrayContaining(['launch', 'activate']));
    expect((await psibot(['doctor'], { cwd, env })).status).toBe(0);
  });
});

describe('a reply', () => {
  test('after undici’s own four idle seconds opens no connection', async () => {
    const { discord, ana } = await playing();
    const before = discord.connections;
    await sleep(5000);
    await ana.run('recover', ONE_ROUND);
    expect(discord.connections).toBe(before);
  });

  test('that was shown and then reported as failed still makes its board', async () => {
    const { discord, gm, ana } = await playing();
    const faults = ['reset'];
    discord.fault = (request) => (request.startsWith('POST /interactions') ? faults.shift() : undefined);
    const board = await postBoard(gm);
    await ana.run('recover');
    await expect.poll(() => textOf(board)).toMatch(/1m ahead/);
  });

  test('whose follow-up may have landed does not send it twice', async () => {
    const { discord, gm, bot } = await playing();
    await gm.run('character torg', { name: 'Guard', npc: true });
    discord.fault = (request) => (request.startsWith('POST /webhooks') ? 'reset' : undefined);
    const { sent } = await gm.run('attack', { target: 'Mara' });
    await logged(bot, 'follow-up failed');
    expect(sent).toHaveLength(2);
  });

  test('is not held to the global rate limit', () => {
    const { followUps } = createReplyClients('http://127.0.0.1:9', createAgent(), undefined);
    expect(followUps.options.globalRequestsPerSecond).toBe(Infinity);
  });
});

describe('a worker', () => {
  const request = (serverId) => ({
    id: serverId,
    serverId,
    channelId: 'table',
    userId: 'gm',
    input: { command: 'status', options: {} },
  });

  test.each([
    ['cannot load', 'import "./missing.js"'],
    ['exits', 'process.exit(0)'],
    ['runs out of memory', 'for (const all = []; ; ) all.push(Array(1e6).fill(0.5))'],
  ])('that %s fails its own task with an answer, and the queue goes on', async (_, code) => {
    const home = folder();
    writeFileSync(join(home, 'worker.mjs'), code);
    const { table } = openGame({ path: join(home, 'psibot.db') });
    const workers = new Workers(table, pino({ level: 'silent' }), pathToFileURL(join(home, 'worker.mjs')));
    const replies = await Promise.all(
      ['1', '2', '3', '4', '5', '6'].map((id) => workers.handle(request(id), undefined)),
    );
    for (const reply of replies) expect(replyJson(reply).text).toMatch(/could not finish/);
  });
});

test('SIGTERM during a long job answers it, and refuses the command behind it with nothing changed', async () => {
  const { discord, gm, ana, stop, round } = await playing();
  const [job, behind] = [gm.typed('power import', { file: Buffer.from('name\nZap') }), ana.typed('recover', ONE_ROUND)];
  // The file never arrives, so the job is still running.

  discord.fault = (request) => (request.startsWith('GET /files') ? 'hang' : undefined);
  const exchanges = await Promise.all([job, behind].map((interaction) => discord.interact(interaction)));
  expect((await stop('SIGTERM')).status).toBe(0);
  expect(exchanges.map(({ message }) => textOf(message))).toEqual([
    expect.stringMatching(/could not finish/),
    expect.stringMatching(/restarting/),
  ]);
  expect(await round()).toBe(1);
});

describe('psibot doctor --channel', () => {
  async function doctor(fault = () => undefined) {
    const { discord, cwd, env, start } = await server();
    await start();
    discord.fault = fault;
    return {
      discord,
      ...(await psibot(['doctor', '--channel', `https://discord.com/channels/${SERVER}/${TABLE.id}`], { cwd, env })),
    };
  }

  test('posts one of each kind of message, and deletes them', async () => {
    const { discord, status } = await doctor();
    expect([status, discord.boardEdits, discord.messages.size]).toEqual([0, 1, 0]);
    expect(discord.posts).toMatchObject([
      { components: [{ components: expect.arrayContaining([expect.objectContaining({ type: 2 })]) }] },
      { components: expect.arrayContaining([{ type: 1, components: [expect.objectContaining({ type: 3 })] }]) },
      { embeds: [{ title: expect.stringMatching(/The party/) }] },
      { flags: 4096, content: `<@${APPLICATION}>` },
      { file: { name: expect.stringMatching(/json.gz$/) } },
    ]);
  });

  test('says what Discord refused and why, and deletes the rest', async () => {
    const { discord, status, stdout } = await doctor((request) =>
      request.startsWith('PATCH') ? [403, 50013] : undefined,
    );
    expect([status, discord.messages.size]).toEqual([1, 0]);
    expect(stdout).toMatch(/FIX {2}Discord refused the board’s edit \(403, code 50013.*Embed Links/);
  });
});
