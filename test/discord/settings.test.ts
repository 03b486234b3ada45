import { join } from 'node:path';
import { expect, test } from 'vitest';
import { readConfig } from '#bin/config';
import { runStart } from '#bin/start';
import { openTable, registryOf } from '#bin/wiring';
import { outcomeOf } from '#test/support/command.ts';
import { folder } from '#test/support/server.ts';
import { TOKEN } from '#test/support/stand-in.js';
import { torgGame } from '#test/support/table.ts';

async function expectOneMessage(command, env, message) {
  const { status, stdout, stderr } = await outcomeOf(command, env);
  expect([status, (stdout + stderr).trim().split('\n')]).toEqual([78, [expect.stringMatching(message)]]);
}

test.each([
  [{ DISCORD_TOKEN: '' }, /DISCORD_TOKEN is not set/],
  [{ DISCORD_TOKEN: '…' }, /Mend DISCORD_TOKEN/],
  [{ LOG_LEVEL: 'loud' }, /Mend LOG_LEVEL/],
  [{ SHARD_IDS: '0' }, /together/],
])('with %j, psibot start gives one message and fails', (env, message) => expectOneMessage(runStart, env, message));

test('a folder is no database', () => expectOneMessage(() => openTable(folder()), {}, /Cannot use the database/));

test('GAMES must name known games, and leave out none that the database has', async () => {
  const path = join(folder(), 'psibot.db');
  torgGame({ path });
  const open = () => openTable(path, console.error, undefined, registryOf(readConfig().games));
  await expectOneMessage(open, { GAMES: 'gurps' }, /Mend GAMES: expected torg or alternity/);
  await expectOneMessage(open, { GAMES: 'alternity' }, /has a game of Torg, which GAMES leaves out/);
});

test('values are read without the quotes that docker --env-file leaves on', async () => {
  const read = () => expect(readConfig()).toMatchObject({ token: TOKEN, databasePath: 'quoted.db' });
  const { status } = await outcomeOf(read, { DISCORD_TOKEN: `"${TOKEN}"`, DATABASE_PATH: "'quoted.db'" });
  expect(status).toBe(0);
});
