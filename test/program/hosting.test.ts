import { copyFileSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { launchCommand, running } from '#test/support/process.js';
import { server } from '#test/support/server.ts';

const ROOT = process.cwd();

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
