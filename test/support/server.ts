import { readdirSync, readFileSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import Database from 'better-sqlite3';
import { expect, onTestFinished } from 'vitest';
import { Member } from './member.js';
import { launch, PROGRAM, registered, scratch } from './process.js';
import { StandIn, TOKEN } from './stand-in.js';

const SEEDED_SECRETS = new URL('./seeded-secrets.js', import.meta.url);

export function folder() {
  const path = scratch();
  onTestFinished(() => rmSync(path, { recursive: true, force: true }));
  return path;
}

/** A stand-in, three members, and a way to start the real bot against them. The test fails if a limit was broken. */
export async function server() {
  const discord = await new StandIn().listen();
  const cwd = folder();
  const env = { DISCORD_TOKEN: TOKEN, DISCORD_API_URL: discord.api, LOG_LEVEL: 'debug' };
  const bots = [];
  onTestFinished(async () => {
    for (const bot of bots) bot.child.kill('SIGKILL');
    await Promise.all(bots.map((bot) => bot.ended));
    discord.close();
    expect(discord.violations).toEqual([]);
  });
  /** `wrapper` is a command that runs the bot under some limit. */
  const start = (extra = {}, wrapper = []) => {
    const seeding = `${SEEDED_SECRETS}?seed=${bots.length}`;
    bots.push(launch(['--import', seeding, PROGRAM, 'start'], { cwd, env: { ...env, ...extra }, wrapper }));
    return registered(bots.at(-1));
  };
  const stop = (signal = 'SIGKILL') => {
    bots.at(-1).child.kill(signal);
    return bots.at(-1).ended;
  };
  const [gm, ana, ben] = ['100000000000000001', '100000000000000002', '100000000000000003'].map(
    (id) => new Member(discord, id),
  );
  const onDisk = () =>
    readdirSync(cwd)
      .map((name) => readFileSync(join(cwd, name), 'latin1'))
      .join('');
  return { discord, cwd, env, onDisk, database: join(cwd, 'psibot.db'), start, stop, gm, ana, ben };
}

/** Waits for the board's first edit, which shows that the bot has learnt which message it is. */
export async function postBoard(gm) {
  const edits = gm.discord.boardEdits;
  const { message } = await gm.run('game board');
  await expect.poll(() => gm.discord.boardEdits).toBeGreaterThan(edits);
  return message;
}

/** A running bot with a Torg game, in which Ana plays Mara. */
export async function playing() {
  const scene = await server();
  const bot = await scene.start();
  await scene.gm.run('game start', { system: 'torg' });
  await scene.ana.run('character sample');
  const query = (sql) => {
    const db = new Database(scene.database);
    const rows = /^SELECT/.test(sql) ? db.prepare(sql).all() : db.exec(sql);
    db.close();
    return rows;
  };
  const round = async () => JSON.parse(query('SELECT data FROM characters')[0].data).sheet.time / 10 + 1;
  return { ...scene, bot, query, round };
}

export async function withBoard() {
  const scene = await playing();
  return { ...scene, board: await postBoard(scene.gm) };
}
