import { execFileSync } from 'node:child_process';
import { gunzipSync } from 'node:zlib';
import Database from 'better-sqlite3';
import { expect, test } from 'vitest';
import { buttonsOf, textOf } from '#test/support/member.js';
import { logged } from '#test/support/process.js';
import { playing, postBoard, withBoard } from '#test/support/server.ts';
import { SERVER, TOKEN } from '#test/support/stand-in.js';

const ONE_ROUND = { for: '1' };
const EMPTY = { channel: { id: '700000000000000003', type: 0 } };

test('SIGTERM ends cleanly with the board brought up to date, and the log of failed replies holds no secret', async () => {
  const { discord, bot, ana, stop, board, query } = await withBoard();
  for (const fault of [
    [404, 10062],
    [400, 50035],
  ]) {
    const interaction = ana.typed('recover', { ...ONE_ROUND, note: 'plugh' });
    discord.fault = (request) => (request.includes(interaction.token) ? fault : undefined);
    discord.interact(interaction);
    await expect.poll(() => bot.stderr).toMatch(new RegExp(`"code":${fault[1]}.*reply failed`));
  }
  await ana.run('recover', { for: '4' });
  const { status, stdout, stderr } = await stop('SIGTERM');
  expect([status, textOf(board)]).toEqual([0, expect.stringMatching(/1m ahead/)]);
  const secrets = query('SELECT secret FROM secrets').map(({ secret }) => secret);
  for (const secret of [TOKEN, 'interaction-token', 'plugh', ...secrets]) expect(stderr + stdout).not.toContain(secret);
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
  expect(round()).toBe(1);
});

test('SIGKILL under load loses no answered command, and leaves none half applied', async () => {
  const { ana, start, stop, round, query } = await playing();
  await ana.run('character torg', { name: 'Mara', manipulation: 1 });
  await ana.run('power torg', { name: 'Hard', difficulty: 100, strain: '1' });
  let answered = 0;
  for (const killAt of [30, 80]) {
    const keepBusy = () =>
      ana
        .run('activate', { power: 'Hard' })
        .then(() =>
          ++answered === killAt ? stop('SIGKILL') : answered < killAt ? keepBusy() : new Promise(() => undefined),
        );
    await Promise.race(Array.from({ length: 16 }, keepBusy));
    await start();
    const played = round() - 1;
    expect(played).toBeGreaterThanOrEqual(answered);
    const counts = query(
      'SELECT (SELECT count(*) - 4 FROM entries) AS entries, (SELECT count(*) FROM rolls) AS rolls, (SELECT max(n) FROM rolls) AS n',
    );
    expect(counts).toEqual([{ entries: played, rolls: played, n: played }]);
  }
});

test('SIGTERM ends it during a reconnect too', async () => {
  const { discord, stop } = await playing();
  discord.close();
  expect((await stop('SIGTERM')).status).toBe(0);
});

test.each([
  [4004, /rejected DISCORD_TOKEN/],
  [4014, /DisallowedIntents/],
])('close code %i in mid-run exits non-zero, naming the cause', async (code, cause) => {
  const { discord, bot } = await playing();
  discord.disconnect(code);
  expect(await bot.ended).toMatchObject({ status: 78, stderr: expect.stringMatching(cause) });
});

test('no event ends the bot, and an interaction that discord.js cannot read is answered', async () => {
  const { discord, bot, gm, ana, stop } = await playing();
  const { message } = await gm.run('game board');
  const data = { component_type: 2, custom_id: buttonsOf(message)[0].custom_id };
  const pressed = await discord.interact(ana.envelope(3, data, { message: { ...message, thread: null } }));
  expect(pressed.type).toBe(4);
  expect((await logged(bot, 'could not read an event')).event).toBe('INTERACTION_CREATE');

  for (const event of ['GUILD_CREATE', 'GUILD_DELETE', 'CHANNEL_UPDATE', 'THREAD_LIST_SYNC', 'INTERACTION_CREATE'])
    for (const odd of [null, {}, { guild_id: SERVER, id: SERVER, unavailable: true, threads: 1, channels: 1 }])
      discord.dispatch(event, odd, SERVER);
  for (const socket of discord.gateway.clients) socket.send(JSON.stringify({ op: 0, t: 'READY', d: null }));
  expect(textOf((await ana.run('recover')).message)).toMatch(/^Mara rests/);
  expect((await stop('SIGTERM')).status).toBe(0);
});

test('/forget-me beside a reader says that a copy lingers, and it goes once the reader has', async () => {
  const { ana, database, stop, start, onDisk } = await playing();
  const reader = new Database(database);
  reader.exec('BEGIN; SELECT count(*) FROM entries');
  const { message } = await ana.tap((await ana.run('forget-me')).message, 'Forget me');
  expect(textOf(message)).toMatch(/a copy stays/);
  reader.exec('COMMIT');
  await stop();
  expect(onDisk()).toContain(ana.id);
  await logged(await start(), 'ready');
  expect(onDisk()).not.toContain(ana.id);
  reader.close();
});

// A limit on the size of files stands in for a full disk.
test.runIf(process.platform === 'linux').each(['SIGTERM', 'SIGKILL'])(
  'on a full disk after %s, the bot starts, reads and exports, refuses a write, and plays on once there is room',
  async (signal) => {
    const { gm, ana, start, stop, round } = await playing();
    await postBoard(gm);
    await stop(signal);
    const bot = await start({}, ['prlimit', '--fsize=0:unlimited']);
    expect(textOf((await ana.run('status')).message)).toMatch(/Mara/);
    expect(textOf((await ana.run('log')).message)).toMatch(/Mara joins/);
    const { sent } = await gm.run('game export');
    await expect.poll(() => sent[1]?.file).toBeDefined();
    expect(JSON.parse(gunzipSync(sent[1].file.bytes)).entries).toHaveLength(2);
    for (const [member, name, values] of [
      [ana, 'recover'],
      [gm.with(EMPTY), 'game import', { file: sent[1].file.bytes }],
    ])
      expect(textOf((await member.run(name, values)).message)).toMatch(/disk, so nothing was changed/);

    execFileSync('prlimit', ['--pid', String(bot.child.pid), '--fsize=unlimited']);
    await ana.run('recover', { for: '1' });
    await stop();
    expect(round()).toBe(2);
  },
);
