// The built bot as a process of its own. That takes seconds, so use in-process.ts unless the process is the subject.
import { readdirSync, readFileSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import Database from 'better-sqlite3';
import { afterAll, beforeAll, expect, onTestFinished } from 'vitest';
import { Member, members } from './member.js';
import { launch, PROGRAM, registered, scratch } from './process.js';
import { StandIn, snowflake, TOKEN } from './stand-in.js';

const SEEDED_SECRETS = new URL('./seeded-secrets.js', import.meta.url);

export function folder(atEnd = onTestFinished) {
  const path = scratch();
  atEnd(() => rmSync(path, { recursive: true, force: true }));
  return path;
}

/** A stand-in, three members, and a way to start the real bot against them. The test fails if a limit was broken. */
export async function server(atEnd = onTestFinished) {
  const discord = await new StandIn().listen();
  const cwd = folder(atEnd);
  const env = { DISCORD_TOKEN: TOKEN, DISCORD_API_URL: discord.api, LOG_LEVEL: 'debug' };
  const bots = [];
  atEnd(async () => {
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
  const onDisk = () =>
    readdirSync(cwd)
      .map((name) => readFileSync(join(cwd, name), 'latin1'))
      .join('');
  return { discord, cwd, env, onDisk, database: join(cwd, 'psibot.db'), start, stop, ...members(discord) };
}

/** Waits for the board's first edit, which shows that the bot has learnt which message it is. */
export async function postBoard(gm) {
  const edits = gm.discord.boardEdits;
  const { message } = await gm.run('game board');
  await expect.poll(() => gm.discord.boardEdits).toBeGreaterThan(edits);
  return message;
}

/** Starts a Torg game, in which Ana plays Mara. */
async function startGame(scene) {
  await scene.gm.run('game start', { system: 'torg' });
  await scene.ana.run('character sample');
  const query = (sql) => {
    const db = new Database(scene.database);
    const rows = db.prepare(sql).all();
    db.close();
    return rows;
  };
  const [{ gameId }] = query('SELECT max(id) AS gameId FROM games');
  const round = () =>
    JSON.parse(query(`SELECT data FROM characters WHERE game_id = ${gameId}`)[0].data).sheet.time / 10 + 1;
  return { ...scene, gameId, query, round };
}

/** A bot of the test's own, with that game. */
export async function playing() {
  const scene = await server();
  return startGame({ ...scene, bot: await scene.start() });
}

export function newChannel() {
  return { channel: { id: snowflake(), type: 0 } };
}

/** One bot for a whole file. Returns a `playing` that gives each test its own channel and members. */
export function sharedBot() {
  const [scene, endings] = [{}, []];
  beforeAll(async () => {
    Object.assign(scene, await server((ending) => endings.unshift(ending)));
    scene.bot = await scene.start();
  });
  afterAll(async () => {
    for (const ending of endings) await ending();
  });
  return () => {
    const place = newChannel();
    const [gm, ana, ben] = Array.from({ length: 3 }, () => new Member(scene.discord, snowflake(), place));
    return startGame({ ...scene, gm, ana, ben });
  };
}

export async function withBoard() {
  const scene = await playing();
  return { ...scene, board: await postBoard(scene.gm) };
}
