import { gunzipSync } from 'node:zlib';
import Database from 'better-sqlite3';
import { writeXlsx } from 'hucre';
import { expect, test } from 'vitest';
import { seededDice } from '#table/dice/seeded';
import { lengthen } from '#test/support/history.js';
import { isPrivate, textOf } from '#test/support/member.js';
import { psibot } from '#test/support/process.js';
import { newChannel, sharedBot } from '#test/support/server.ts';
import { openGame } from '#test/support/table.ts';

// These hold who goes first. How long each waits is for the benchmark.

const playing = sharedBot();

async function longGame(entries) {
  const scene = await playing();
  await scene.ana.run('check', { score: 12 });
  const neighbour = scene.ben.with(newChannel());
  await neighbour.run('game start', { system: 'torg' });
  lengthen(openGame({ path: scene.database }).table.services, scene.gameId, entries, 1, seededDice);
  await scene.gm.run('dice reveal');
  return { ...scene, neighbour };
}

test('another game rolls while one verifies its dice, and that game’s own next command waits its turn', async () => {
  const { gm, ana, neighbour, bot } = await longGame(12_000);
  const sent = [gm.typed('dice verify'), ana.typed('recover'), neighbour.typed('check', { score: 1 })];
  const [verified, rested] = await Promise.all(sent.map((interaction) => gm.discord.settle(interaction)));
  expect(textOf(verified.message)).toMatch(/^11998 rolls checked/);
  expect([isPrivate(rested.message), textOf(rested.message)]).toEqual([false, expect.stringMatching(/^Mara rests/)]);
  const handled = () => sent.map(({ id }) => bot.stderr.indexOf(`"interaction":"${id}"`));
  await expect.poll(() => Math.min(...handled())).toBeGreaterThan(0);
  const [heavy, own, other] = handled();
  expect([other < heavy, heavy < own]).toEqual([true, true]);
});

test('a long game goes whole through an export and an import, then is forgotten and deleted without trace', async () => {
  const { gm, ana, onDisk, query, gameId } = await longGame(3000);
  const there = gm.with(newChannel());
  const exportOf = async (member) => {
    const { sent } = await member.run('game export');
    await expect.poll(() => sent.length).toBe(2);
    return sent[1].file.bytes;
  };
  const file = await exportOf(gm);
  expect(textOf((await there.run('game import', { file })).message)).toMatch(/is imported/);
  const [before, after] = [file, await exportOf(there)].map((bytes) => JSON.parse(gunzipSync(bytes)));
  expect(before.entries).toHaveLength(3001);
  expect(JSON.stringify(after.entries.slice(0, -1)) === JSON.stringify(before.entries)).toBe(true);
  expect(after.dice[0]).toEqual(before.dice[0]);

  await ana.tap((await ana.run('forget-me')).message, 'Forget me');
  expect(onDisk().includes(ana.id)).toBe(false);
  await gm.tap((await gm.run('game delete')).message, 'Delete');
  expect(query(`SELECT DISTINCT game_id - ${gameId} AS later FROM entries WHERE game_id >= ${gameId}`)).toEqual([
    { later: 1 },
    { later: 2 },
  ]);
});

test('a file over 10 MiB is imported', async () => {
  const { gm } = await playing();
  const { sent } = await gm.run('game export');
  await expect.poll(() => sent.length).toBe(2);
  const file = Buffer.concat([gunzipSync(sent[1].file.bytes), Buffer.alloc(11 * 2 ** 20, ' ')]);
  expect(textOf((await gm.with(newChannel()).run('game import', { file })).message)).toMatch(/is imported/);
});

test('a workbook is read on a worker', async () => {
  const { gm } = await playing();
  const rows = [
    ['Power', 'DN'],
    ['Déjà Vu', 12],
  ];
  await gm.run('power import', { file: Buffer.from(await writeXlsx({ sheets: [{ name: 'Powers', rows }] })) });
  expect(textOf((await gm.run('power list', { catalogue: true })).message)).toMatch(/Déjà Vu\*\* DN 12/);
});

test('a damaged workbook puts nothing but JSON lines in the log', async () => {
  const { gm, bot } = await playing();
  const whole = await writeXlsx({ sheets: [{ name: 'Powers', rows: [['name'], ['Zap']] }] });
  for (let at = 40; at < whole.length; at += 500)
    await gm.run('power import', { file: Buffer.from(whole).fill(0xff, at, at + 2) });
  const { interaction: last } = await gm.run('status');
  await expect.poll(() => bot.stderr).toMatch(new RegExp(`${last.id}.*\\n`));
  const { stdout, stderr } = bot;
  expect(stdout.trim().split('\n')).toHaveLength(3);
  expect(
    stderr
      .trim()
      .split('\n')
      .filter((line) => !line.startsWith('{"level"')),
  ).toEqual([]);
});

test('a locked database gives an error, and the bot carries on', async () => {
  const { ana, database, round } = await playing();
  const other = new Database(database);
  other.exec('BEGIN IMMEDIATE');
  const { message } = await ana.run('recover');
  other.close();
  expect([isPrivate(message), textOf(message)]).toEqual([true, expect.stringMatching(/busy, so nothing was changed/)]);
  expect(round()).toBe(1);
});

test('the host carries a game that Discord cannot, beside the running bot', async () => {
  const { cwd, env, gm, ana } = await playing();
  const host = (...args) => psibot([...args, 'game.json.gz'], { cwd, env });
  const [here, there] = [gm.place, newChannel()];
  expect(textOf((await gm.with({ uploadLimit: 100 }).run('game export')).message)).toContain(
    `psibot export ${here.channel.id} `,
  );
  expect(await host('export', here.channel.id)).toMatchObject({ status: 0 });
  await gm.with(there).run('game start', { system: 'alternity' });
  expect((await host('import', there.channel.id)).stdout).toMatch(/Torg is imported/);
  expect(textOf((await ana.with(there).run('recover')).message)).toMatch(/^Mara rests/);
});
