import undiciTimers from 'undici/lib/util/timers.js';
import { describe, expect, test } from 'vitest';
import { addPost } from '#table/post/outbox';
import { warning } from '#table/reply/present';
import { inProcess } from '#test/support/in-process.ts';
import { TABLE, textOf } from '#test/support/member.js';

/** Restarts the bot with one post in its outbox. */
async function restartOwingPost({ table, stop, start }) {
  await stop();
  addPost(table.services.sql, 1, { channelId: TABLE.id, message: warning('Your turn.') });
  return start();
}

describe('registering the commands', () => {
  test.each([
    ['is rate limited', (request) => (request.startsWith('PUT') ? [429, 0] : undefined)],
    ['is never answered', (request) => (request.includes('/applications/') ? 'hang' : undefined)],
  ])('holds back neither the invite link nor a post when it %s', async (_, fault) => {
    const scene = await inProcess();
    await scene.play();
    scene.discord.fault = fault;
    expect(await restartOwingPost(scene)).toMatch(/oauth2/);
    await expect.poll(() => scene.discord.posts.map(textOf)).toEqual([expect.stringMatching(/Your turn/)]);
    expect(scene.recordsOf('listing the commands failed')).toEqual([]);
  });

  test('logs a rate limit, and tries again once it is over', async () => {
    const { discord, start, logged, pass } = await inProcess();
    const faults = [[429, 0]];
    discord.fault = (request) => (request.startsWith('PUT') ? faults.shift() : undefined);
    await start();
    const { reason, retryMs } = await logged('registering the commands failed');
    expect([reason, retryMs >= 1_200_000]).toEqual(['rate limited', true]);
    pass(retryMs);
    await expect.poll(() => discord.commands.length).toBeGreaterThan(0);
  });

  test('names the command and the fields that Discord refused', async () => {
    const { discord, start, logged, faults } = await inProcess();
    const description = { _errors: [{ code: 'BASE_TYPE_BAD_LENGTH', message: 'Must be 100 or fewer.' }] };
    const errors = { 0: { options: { 2: { description } } } };
    discord.fault = (request) => (request.startsWith('PUT') ? [400, 50035, errors] : undefined);
    await start();
    const { error } = await logged('registering the commands failed');
    expect(error.fields).toEqual(['0.options[2].description[BASE_TYPE_BAD_LENGTH]']);
    expect(faults).toEqual([expect.stringMatching(/\/[a-z]+\.options\[2\]\.description.*Must be 100 or fewer/)]);
  });
});

describe('a board whose edit fails', () => {
  async function failing(fault) {
    const scene = await inProcess();
    await scene.play();
    const board = (await scene.gm.run('game board')).message;
    await scene.soon(() => scene.discord.boardEdits).toBe(1);
    scene.discord.fault = (request) => (request.startsWith('PATCH') ? fault : undefined);
    await scene.gm.run('recover');
    return { ...scene, board };
  }

  test.each([[[503, 0]], ['close'], [[403, 40333]], [[400, 99_999]]])(
    'with %j is tried again ever later, with no further action',
    async (fault) => {
      const { discord, board, logged, pass, soon } = await failing(fault);
      const first = await logged('board edit failed');
      pass(first.retryMs);
      const second = await logged('board edit failed', 2);
      discord.fault = () => undefined;
      pass(second.retryMs);
      await soon(() => textOf(board)).toMatch(/1m ahead/);
      expect(second.retryMs).toBe(2 * first.retryMs);
    },
  );

  test('until the bot stops is brought up to date at the next start', async () => {
    const { discord, board, stop, start, soon } = await failing([503, 0]);
    await stop();
    discord.fault = () => undefined;
    await start();
    await soon(() => textOf(board)).toMatch(/1m ahead/);
  });
});

test.each([
  [403, 40004],
  [400, 40006],
  [403, 40333],
  [403, undefined],
  [408, 0],
])('a post that meets %i with code %s is kept, and sent later', async (status, code) => {
  const scene = await inProcess();
  await scene.play();
  const faults = [[status, code]];
  scene.discord.fault = (request) => (request.startsWith('POST /channels') ? faults.shift() : undefined);
  await restartOwingPost(scene);
  scene.pass((await scene.logged('posting failed')).retryMs);
  await scene.soon(() => scene.discord.posts.map(textOf)).toEqual([expect.stringMatching(/Your turn/)]);
});

test('an upload may take nine minutes', async () => {
  const { discord, gm, play, pass, stop, recordsOf } = await inProcess();
  await play();
  discord.lag = (request) => {
    if (!request.startsWith('POST /webhooks')) return;
    // undici keeps a clock of its own, and counts from its first tick after the request.
    for (const ms of [0, 540_000]) undiciTimers.tick(ms);
    pass(540_000);
  };
  const { sent } = await gm.run('game export');
  await expect.poll(() => sent.some(({ file }) => file)).toBe(true);
  await stop();
  expect(recordsOf('upload failed')).toEqual([]);
});
