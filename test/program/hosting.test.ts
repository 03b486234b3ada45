import { copyFileSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import Database from 'better-sqlite3';
import { expect, onTestFinished, test } from 'vitest';
import { launch, launchCommand, logged, PROGRAM, psibot, running } from '../support/process.js';
import { server } from '../support/server.ts';

const ROOT = fileURLToPath(new URL('../..', import.meta.url));

test.each([
  ['npm', 'start'],
  ['npx', '--no', '-c', 'node dist/src/bin/psibot.js start; true'],
])('SIGTERM to %s stops the bot cleanly', async (...command) => {
  const { cwd, env } = await server();
  copyFileSync(join(ROOT, 'package.json'), join(cwd, 'package.json'));
  symlinkSync(join(ROOT, 'dist'), join(cwd, 'dist'));
  const npmSettings = { npm_config_cache: join(cwd, 'cache'), npm_config_update_notifier: 'false' };
  const run = await running(launchCommand(command, { cwd, env: { ...env, ...npmSettings } }));
  run.child.kill('SIGTERM');
  // The pipes close only once the bot has ended too.
  expect((await run.ended).stderr).toMatch(/"stopped"/);
});

test('a start waits for another program to let go of the database', async () => {
  const { cwd, env, database } = await server();
  const other = new Database(database);
  other.exec('PRAGMA journal_mode = WAL; BEGIN IMMEDIATE');
  const bot = launch([PROGRAM, 'start'], { cwd, env });
  onTestFinished(() => bot.child.kill('SIGKILL'));
  await logged(bot, 'let go of the database');
  other.close();
  expect((await running(bot)).stdout).toMatch(/psibot is running/);
});

test('a gateway that refuses the first login for good is named by its close code', async () => {
  const { discord, cwd, env } = await server();
  discord.gatewayFault = () => 4014;
  expect(await psibot(['start'], { cwd, env })).toMatchObject({
    status: 78,
    stderr: expect.stringMatching(/close code 4014, DisallowedIntents/),
  });
});

test.each([
  [undefined, /ok {3}The gateway answers/],
  [403, /FIX {2}Cannot open the gateway .*403/],
  [4008, /FIX {2}Cannot open the gateway .*close code 4008/],
])('doctor tries the gateway without logging in, and says what it met: %s', async (fault, finding) => {
  const { discord, cwd, env } = await server();
  discord.gatewayFault = () => fault;
  expect([(await psibot(['doctor'], { cwd, env })).stdout, discord.logins]).toEqual([
    expect.stringMatching(finding),
    0,
  ]);
});
