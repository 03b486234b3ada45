import { execFileSync } from 'node:child_process';
import { gunzipSync } from 'node:zlib';
import { expect, test } from 'vitest';
import { seededDice } from '#table/dice/seeded';
import { lengthen } from '#test/support/history.js';
import { isPrivate, textOf } from '#test/support/member.js';
import { playing, postBoard } from '#test/support/server.ts';
import { openGame } from '#test/support/table.ts';

// These hold who goes first. How long each waits is for the benchmark.

const ENTRIES = 12_000;
const ELSEWHERE = { channel: { id: '700000000000000002', type: 0 } };
const EMPTY = { channel: { id: '700000000000000003', type: 0 } };

async function longGame() {
  const scene = await playing();
  await scene.ana.run('check', { score: 12 });
  await scene.ben.with(ELSEWHERE).run('game start', { system: 'torg' });
  lengthen(openGame({ path: scene.database }).table.services, 1, ENTRIES, 1, seededDice);
  await scene.gm.run('dice reveal');
  return scene;
}

test('another game rolls while one verifies its dice, and that game’s own next command waits its turn', async () => {
  const { gm, ana, ben, bot } = await longGame();
  const sent = [gm.typed('dice verify'), ana.typed('recover'), ben.with(ELSEWHERE).typed('check', { score: 1 })];
  const [verified, rested] = await Promise.all(sent.map((interaction) => gm.discord.settle(interaction)));
  expect(textOf(verified.message)).toMatch(/^11998 rolls checked/);
  expect([isPrivate(rested.message), textOf(rested.message)]).toEqual([false, expect.stringMatching(/^Mara rests/)]);
  const handled = () => sent.map(({ id }) => bot.stderr.indexOf(`"interaction":"${id}"`));
  await expect.poll(() => Math.min(...handled())).toBeGreaterThan(0);
  const [heavy, own, neighbour] = handled();
  expect([neighbour < heavy, heavy < own]).toEqual([true, true]);
});

test('a long game goes whole through an export and an import, then is forgotten and deleted without trace', async () => {
  const { gm, ana, onDisk, query } = await longGame();
  const exportOf = async (member) => {
    const { sent } = await member.run('game export');
    await expect.poll(() => sent.length, { timeout: 30_000 }).toBe(2);
    return sent[1].file.bytes;
  };
  const file = await exportOf(gm);
  expect(textOf((await gm.with(EMPTY).run('game import', { file })).message)).toMatch(/is imported/);
  const [before, after] = [file, await exportOf(gm.with(EMPTY))].map((bytes) => JSON.parse(gunzipSync(bytes)));
  expect(before.entries).toHaveLength(ENTRIES + 1);
  expect(JSON.stringify(after.entries.slice(0, -1)) === JSON.stringify(before.entries)).toBe(true);
  expect(after.dice[0]).toEqual(before.dice[0]);

  await ana.tap((await ana.run('forget-me')).message, 'Forget me');
  expect(onDisk().includes(ana.id)).toBe(false);
  await gm.tap((await gm.run('game delete')).message, 'Delete');
  expect(query('SELECT DISTINCT game_id FROM entries')).toEqual([{ game_id: 2 }, { game_id: 3 }]);
});

test('a file over 10 MiB is imported', async () => {
  const { gm } = await playing();
  const { sent } = await gm.run('game export');
  await expect.poll(() => sent.length).toBe(2);
  const file = Buffer.concat([gunzipSync(sent[1].file.bytes), Buffer.alloc(11 * 2 ** 20, ' ')]);
  expect(textOf((await gm.with(EMPTY).run('game import', { file })).message)).toMatch(/is imported/);
});

test('a roll is answered while Discord sits on the edits of seventy boards', async () => {
  const { discord, gm, ana } = await playing();
  const tables = Array.from({ length: 70 }, (_, index) =>
    gm.with({ channel: { id: `7100000000000000${index + 10}`, type: 0 } }),
  );
  await Promise.all(tables.map((table) => table.run('game start', { system: 'torg' })));
  discord.lag = (request) => request.startsWith('PATCH /channels') && new Promise(() => undefined);
  await Promise.all(tables.map((table) => table.run('game board')));
  await expect.poll(() => discord.boardEdits).toBeGreaterThanOrEqual(64);
  expect(textOf((await ana.run('recover')).message)).toMatch(/^Mara rests/);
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
    await start();
    expect(await round()).toBe(2);
  },
);
