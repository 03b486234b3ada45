import { statSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import Database from 'better-sqlite3';
import { describe, expect, test } from 'vitest';
import { TABLE, textOf } from '#test/support/member.js';
import { launch, PROGRAM, printed, psibot, registered } from '#test/support/process.js';
import { playing, server } from '#test/support/server.ts';
import { APPLICATION, TOKEN } from '#test/support/stand-in.js';

describe('psibot start', () => {
  test('needs only a token, from a .env as people paste and save it, to register its commands and print the invite link', async () => {
    const { discord, cwd } = await server();
    writeFileSync(join(cwd, '.env'), `\ufeffDISCORD_TOKEN=“Bot ${TOKEN}”\r\nDATABASE_PATH=\r\n`);
    const bot = await registered(
      launch([PROGRAM, 'start'], { cwd, env: { DISCORD_API_URL: discord.api, DISCORD_TOKEN: '' } }),
    );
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
    [{ DISCORD_TOKEN: '' }, /DISCORD_TOKEN is not set/],
    [{ DISCORD_TOKEN: 'wrong' }, /rejected DISCORD_TOKEN/],
    [{ DATABASE_PATH: 'no/such/folder/psibot.db' }, /Cannot use the database/],
    [{ DATABASE_PATH: '.' }, /Cannot use the database/],
    [{ DISCORD_TOKEN: '…' }, /Mend DISCORD_TOKEN/],
    [{ LOG_LEVEL: 'loud' }, /Mend LOG_LEVEL/],
    [{ SHARD_IDS: '0' }, /together/],
  ])('with %j it gives one message and fails', async (change, message) => {
    const { cwd, env } = await server();
    const { status, stderr, stdout } = await psibot(['start'], { cwd, env: { ...env, ...change } });
    expect(status).toBe(78);
    expect((stdout + stderr).trim().split('\n')).toEqual([expect.stringMatching(message)]);
  });
});

test('values are read without the quotes that docker --env-file leaves on', async () => {
  const { start } = await server();
  const { stdout } = await start({ DISCORD_TOKEN: `"${TOKEN}"`, DATABASE_PATH: "'quoted.db'" });
  expect(stdout).toContain('Games in quoted.db: 0');
});

test.each([
  [{ interactions_endpoint_url: 'https://example.invalid/' }, /FIX .*Interactions Endpoint URL/],
  [{ bot_require_code_grant: true }, /FIX .*code grant/],
  [{ install_params: { scopes: ['applications.commands'] } }, /FIX .*bot scope/],
  [
    { integration_types_config: { 0: { oauth2_install_params: { scopes: ['applications.commands'] } } } },
    /FIX .*bot scope/,
  ],
])('start and doctor both name an application with %j', async (setting, advice) => {
  const { cwd, env, start, discord } = await server();
  Object.assign(discord.application, setting);
  await printed(await start(), advice);
  expect(await psibot(['doctor'], { cwd, env })).toMatchObject({ status: 1, stdout: expect.stringMatching(advice) });
});

test('the host carries a game that Discord cannot, beside the running bot, and overwrites nothing', async () => {
  const { cwd, env, gm, ana } = await playing();
  const host = (...args) => psibot(args, { cwd, env });
  const there = { channel: { id: '700000000000000002', type: 0 } };
  expect(textOf((await gm.with({ uploadLimit: 100 }).run('game export')).message)).toContain(
    `psibot export ${TABLE.id} `,
  );
  expect(await host('export', TABLE.id, 'game.json.gz')).toMatchObject({ status: 0 });
  expect((await host('export', TABLE.id, 'game.json.gz')).stderr).toMatch(/Name a new file/);
  expect((await host('import', TABLE.id, 'game.json.gz')).stderr).toMatch(/would be lost/);
  expect((await host('import', there.channel.id, 'game.json.gz')).stderr).toMatch(/game start/);
  await gm.with(there).run('game start', { system: 'alternity' });
  expect((await host('import', there.channel.id, 'game.json.gz')).stdout).toMatch(/Torg is imported/);
  expect(textOf((await ana.with(there).run('recover')).message)).toMatch(/^Mara rests/);
});

describe('psibot doctor', () => {
  test('says what to fix until all is well, and runs beside the bot', async () => {
    const { cwd, env, start, discord, gm, database } = await server();
    const doctor = (change = {}) => psibot(['doctor'], { cwd, env: { ...env, ...change } });
    expect(await doctor({ DISCORD_TOKEN: 'wrong' })).toMatchObject({
      status: 1,
      stdout: expect.stringMatching(/FIX {2}Discord rejected/),
    });
    expect(await doctor()).toMatchObject({
      status: 1,
      stdout: expect.stringMatching(/missing or out of date: activate/),
    });
    expect((await doctor({ DATABASE_PATH: `${PROGRAM}/x.db` })).stdout).toMatch(/^FIX/);
    await start();
    await gm.run('game start', { system: 'torg' });
    expect(await doctor()).toMatchObject({
      status: 0,
      stdout: expect.stringMatching(/Games: 1[\s\S]*The gateway answers[\s\S]*match this release/),
    });

    discord.commands.find(({ name }) => name === 'drop').options.pop();
    const db = new Database(database);
    db.exec("UPDATE games SET catalogue = '{'").close();
    discord.gatewayFault = () => 403;
    expect((await doctor()).stdout).toMatch(
      /damaged: 700000000000000001[\s\S]*FIX {2}Cannot open the gateway .*403[\s\S]*out of date: drop\./,
    );
    expect(discord.logins).toBe(1);
  });
});

test('a backup of a live database restores as docs/hosting.md says, with new dice', async () => {
  const { cwd, env, start, stop, gm } = await server();
  const text = async (name, values) => (await gm.run(name, values)).message.embeds[0].description;
  await start();
  await gm.run('game start', { system: 'torg' });
  const [commitment] = (await text('dice commitment')).match(/[0-9a-f]{64}/);
  await gm.run('character sample');
  await gm.run('activate', { power: 'Awareness' });
  const saved = await text('status');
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
