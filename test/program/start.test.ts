import { statSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { textOf } from '#test/support/member.js';
import { launch, logged, PROGRAM, printed, psibot, registered } from '#test/support/process.js';
import { server } from '#test/support/server.ts';
import { APPLICATION, SERVER, TOKEN } from '#test/support/stand-in.js';
import { openGame } from '#test/support/table.ts';

describe('psibot start', () => {
  test('needs only a token, from a .env as people paste and save it, to register its commands and print the invite link and what to mend', async () => {
    const { discord, cwd } = await server();
    writeFileSync(join(cwd, '.env'), `\ufeffDISCORD_TOKEN=“Bot ${TOKEN}”\r\nDATABASE_PATH=\r\n`);
    discord.application.bot_require_code_grant = true;
    const bot = await registered(
      launch([PROGRAM, 'start'], { cwd, env: { DISCORD_API_URL: discord.api, DISCORD_TOKEN: '' } }),
    );
    await printed(bot, /FIX .*code grant/);
    bot.child.kill();
    await bot.ended;
    expect(bot.stdout).toContain(`https://discord.com/oauth2/authorize?client_id=${APPLICATION}`);
    expect(discord.commands.map(({ name }) => name)).toEqual(
      expect.arrayContaining(['activate', 'maintain', 'resist', 'recover']),
    );
    const { options } = discord.commands.find(({ name }) => name === 'activate');
    expect(options.filter(({ name }) => ['power', 'hold', 'steps'].includes(name))).toMatchObject([
      { required: true, autocomplete: true, description: 'The power' },
      { description: expect.stringMatching(/^Torg: /) },
      { description: expect.stringMatching(/^Alternity: /) },
    ]);
  });

  test.each([
    [{ DISCORD_TOKEN: 'wrong' }, /rejected DISCORD_TOKEN/],
    [{ DATABASE_PATH: 'no/such/folder/psibot.db' }, /Cannot use the database/],
  ])('with %j it gives one message and fails', async (change, message) => {
    const { cwd, env } = await server();
    const { status, stderr, stdout } = await psibot(['start'], { cwd, env: { ...env, ...change } });
    expect(status).toBe(78);
    expect((stdout + stderr).trim().split('\n')).toEqual([expect.stringMatching(message)]);
  });

  test('GAMES registers one game alone, and loses nothing when it changes', async () => {
    const { discord, start, stop, gm, ana } = await server();
    const listed = () => JSON.stringify(discord.commands);
    await start({ GAMES: 'Torg' });
    expect(listed()).not.toMatch(/alternity|Torg:|Last Resort/i);
    await gm.run('game start', { system: 'torg' });
    await ana.run('character sample');
    await stop('SIGTERM');
    await start();
    expect([listed(), textOf((await ana.run('status')).message)]).toEqual([
      expect.stringContaining('Alternity:'),
      expect.stringContaining('Mara'),
    ]);
  });

  test('every shard runs unless some are chosen, and another host’s servers are not taken for gone', async () => {
    const { discord, start, stop, database, gm } = await server();
    const OTHER = '800000000004194305';
    Object.assign(discord, { shards: 2, guilds: [{ id: SERVER }, { id: OTHER }] });
    await start();
    expect(discord.identified).toEqual([0, 1]);
    await gm.run('game start', { system: 'torg' });
    await gm
      .with({ server: OTHER, channel: { id: '700000000000000002', type: 0 } })
      .run('game start', { system: 'torg' });
    await stop();
    const bot = await start({ SHARD_IDS: '1', SHARD_COUNT: '2' });
    expect(await logged(bot, 'ready')).toMatchObject({ servers: 1, shards: 1 });
    expect(openGame({ path: database }).table.services.sql.all('SELECT * FROM departures')).toEqual([]);
  });
});

test('doctor and backup run beside the bot, and the backup restores as docs/hosting.md says, with new dice', async () => {
  const { cwd, env, start, stop, gm } = await server();
  const text = async (name, values) => (await gm.run(name, values)).message.embeds[0].description;
  await start();
  await gm.run('game start', { system: 'torg' });
  const [commitment] = (await text('dice commitment')).match(/[0-9a-f]{64}/);
  await gm.run('character sample');
  await gm.run('activate', { power: 'Awareness' });
  const saved = await text('status');
  expect(await psibot(['doctor'], { cwd, env })).toMatchObject({
    status: 0,
    stdout: expect.stringMatching(/Games: 1/),
  });
  expect((await psibot(['backup', 'backups/copy.db'], { cwd, env })).status).toBe(0);
  expect(await psibot(['backup', 'backups/copy.db'], { cwd, env })).toMatchObject({
    status: 1,
    stderr: expect.stringMatching(/already exists/),
  });
  await gm.run('recover', { for: '1h' });
  await stop();

  for (const name of ['psibot.db', 'backups/copy.db']) expect(statSync(join(cwd, name)).mode & 0o077).toBe(0);
  expect((await start({ DATABASE_PATH: 'backups/copy.db' })).stdout).toContain('Games in backups/copy.db: 1.');
  expect(await text('status')).toBe(saved);
  expect(await text('check', { score: 1 })).toMatch(/restored.*new secrets.*\nOpen dice/);
  expect(await text('dice reveal')).toMatch(new RegExp(`${commitment}[^]*1 roll before the backup`));
});
