import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { runDoctor } from '#bin/doctor';
import { outcomeOf } from '#test/support/command.ts';
import { inProcess, running, soon } from '#test/support/in-process.ts';
import { TABLE } from '#test/support/member.js';
import { folder } from '#test/support/server.ts';
import { APPLICATION, SERVER, TOKEN } from '#test/support/stand-in.js';
import { openGame } from '#test/support/table.ts';

function doctor(discord, settings = {}, flags = {}) {
  const env = { DISCORD_TOKEN: TOKEN, DISCORD_API_URL: discord.api, DATABASE_PATH: join(folder(), 'psibot.db') };
  return outcomeOf(() => runDoctor(flags), { ...env, ...settings });
}

test('psibot doctor says what to fix until all is well, and spends no login', async () => {
  const { discord, ready } = await inProcess();
  const path = join(folder(), 'psibot.db');
  const { play, table } = openGame({ path });
  play(`#${TABLE.id} /game start system:torg`);
  expect(await doctor(discord, { DISCORD_TOKEN: 'wrong' })).toMatchObject({
    status: 1,
    stdout: expect.stringMatching(/FIX {2}Discord rejected/),
  });
  expect(await doctor(discord)).toMatchObject({
    status: 1,
    stdout: expect.stringMatching(/missing or out of date: activate/),
  });
  expect((await doctor(discord, { DATABASE_PATH: `${path}/x.db` })).stdout).toMatch(/^FIX/);
  await ready();
  expect(await doctor(discord, { DATABASE_PATH: path })).toMatchObject({
    status: 0,
    stdout: expect.stringMatching(/Games: 1[\s\S]*The gateway answers[\s\S]*match this release/),
  });

  discord.commands.find(({ name }) => name === 'drop').options.pop();
  table.services.sql.run("UPDATE games SET catalogue = '{'");
  discord.gatewayFault = () => 403;
  expect((await doctor(discord, { DATABASE_PATH: path })).stdout).toMatch(
    /damaged: 700000000000000001[\s\S]*FIX {2}Cannot open the gateway .*403[\s\S]*out of date: drop\./,
  );
  expect(discord.logins).toBe(1);
});

test.each([
  [{ interactions_endpoint_url: 'https://example.invalid/' }, /Interactions Endpoint URL/],
  [{ bot_require_code_grant: true }, /code grant/],
  [{ install_params: { scopes: ['applications.commands'] } }, /bot scope/],
  [{ integration_types_config: { 0: { oauth2_install_params: { scopes: ['applications.commands'] } } } }, /bot scope/],
])('the bot and doctor both name an application with %j', async (setting, advice) => {
  const { discord, ready, faults } = await inProcess();
  Object.assign(discord.application, setting);
  await ready();
  await soon(() => faults).toEqual([expect.stringMatching(advice)]);
  expect(await doctor(discord)).toMatchObject({ status: 1, stdout: expect.stringMatching(`FIX .*${advice.source}`) });
});

test('an Activity’s Entry Point is kept, and doctor finds no fault with it', async () => {
  const { discord, ready } = await inProcess();
  discord.commands = [{ id: '1', type: 4, name: 'launch', description: 'Launch', handler: 2 }];
  await ready();
  expect(discord.commands.map(({ name }) => name)).toEqual(expect.arrayContaining(['launch', 'activate']));
  expect((await doctor(discord)).status).toBe(0);
});

describe('psibot doctor --channel', () => {
  async function tryingChannel(fault = () => undefined) {
    const { discord } = await running();
    discord.fault = fault;
    return {
      discord,
      ...(await doctor(discord, {}, { channel: `https://discord.com/channels/${SERVER}/${TABLE.id}` })),
    };
  }

  test('posts one of each kind of message, and deletes them', async () => {
    const { discord, status } = await tryingChannel();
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
    const { discord, status, stdout } = await tryingChannel((request) =>
      request.startsWith('PATCH') ? [403, 50013] : undefined,
    );
    expect([status, discord.messages.size]).toEqual([1, 0]);
    expect(stdout).toMatch(/FIX {2}Discord refused the board’s edit \(403, code 50013.*Embed Links/);
  });
});
