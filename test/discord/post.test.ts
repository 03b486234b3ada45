import { describe, expect, test } from 'vitest';
import { buttonsOf, isPrivate, Member, textOf } from '../support/member.js';
import { server } from '../support/server.ts';

const HOUR_MS = 3_600_000;
const QUIET = 4096;
const MOVED_CLOCK = new URL('../support/moved-clock.js', import.meta.url);

/** A fight by post. `pass` stops the bot, and starts it again that many hours later. */
async function byPost(...names) {
  const scene = await server();
  const { discord, gm, start, stop } = scene;
  await start();
  await gm.run('game start', { system: 'torg' });
  await gm.run('game settings', { nudge: '24h', skip: '36h' });
  const players = names.map((_, index) => new Member(discord, `10000000000000001${index}`));
  for (const [index, player] of players.entries()) {
    await player.run('character torg', { name: names[index], toughness: 13, possibilities: 3 });
    await player.run('weapon', { name: 'Pistol', damage: '9' });
  }
  const pass = async (hours) => {
    await stop('SIGKILL');
    discord.skewMs += hours * HOUR_MS;
    await start({ NODE_OPTIONS: `--import=${MOVED_CLOCK}`, CLOCK_AHEAD_MS: String(discord.skewMs) });
  };
  const posted = (count) => expect.poll(() => discord.posts.length, { timeout: 5000 }).toBe(count);
  const pingsOf = ({ id }) =>
    [...discord.messages.values()].filter((message) => message.allowed_mentions?.users?.includes(id));
  return { ...scene, players, pass, posted, pingsOf };
}

test('a week of a fight: one player only taps, one answers a hit a day late, and one vanishes', async () => {
  const { discord, gm, players, pass, posted, pingsOf } = await byPost('Tapper', 'Late', 'Gone');
  const [tapper, late, gone] = players;
  const usesOf = ({ id }) =>
    [...discord.exchanges.values()].filter(({ interaction }) => interaction.member.user.id === id).length - 2;
  await gm.run('fight start', { with: '2 guards' });
  for (let round = 1; round <= 3; round++) {
    const { message: panel } = await tapper.tap(pingsOf(tapper).at(-1), 'Act');
    await tapper.pick(panel, 'Pistol');
    await tapper.pick(panel, 'Guard 2');
    expect(isPrivate((await tapper.tap(panel, 'Go')).message)).toBe(false);
    await late.tap(
      pingsOf(late).findLast((message) => buttonsOf(message).some(({ label }) => label === 'Pass')),
      'Pass',
    );
    await pass(25);
    await posted(2 * round - 1);
    if (round === 2) {
      const { data: form } = await late.tap(pingsOf(late)[1], 'Defend (Late)');
      const { message } = await late.submit(form, {});
      expect([isPrivate(message), textOf(message)]).toEqual([false, expect.stringMatching(/Defence/)]);
    }
    await pass(31);
    await posted(2 * round);
    await gm.run('attack', { character: 'Guard 1', target: 'Late', dice: round === 1 ? '11' : '1' });
    await gm.run('time');
  }
  expect(textOf(discord.posts.at(-1))).toMatch(/Gone passes.*Gone is out of the fight/s);
  expect(discord.skewMs).toBe(7 * 24 * HOUR_MS);
  expect([tapper, late, gone, gm].map((member) => pingsOf(member).length)).toEqual([4, 5, 6, 3]);
  expect(players.map(usesOf)).toEqual([12, 5, 0]);
}, 90_000);

test('a quiet ping is a message of its own, beside one that alerts', async () => {
  const { gm, players, pingsOf } = await byPost('Loud', 'Soft');
  await players[1].run('notify', { pings: 'quiet' });
  await gm.run('fight start', { with: '2 guards' });
  await expect.poll(() => players.map((player) => pingsOf(player).map(({ flags }) => flags))).toEqual([[0], [QUIET]]);
});

describe('the outbox', () => {
  const isPost = (request) => /^POST \/channels\/\d+\/messages$/.test(request);
  async function waiting() {
    const scene = await byPost('Mara');
    await scene.gm.run('fight start', { with: '2 guards' });
    return scene;
  }

  test.each(['before', 'after'])('loses and doubles nothing in a kill %s Discord has the post', async (when) => {
    const { discord, pass, posted, gm } = await waiting();
    let tries = 0;
    discord.fault = (request) => (isPost(request) && ++tries && when === 'before' ? [500, 0] : undefined);
    discord.lag = (request) => isPost(request) && new Promise(() => undefined);
    await pass(40);
    await expect.poll(() => tries).toBeGreaterThan(0);
    const earlier = tries;
    discord.lag = () => undefined;
    discord.fault = (request) => {
      tries += Number(isPost(request));
    };
    await pass(0);
    await expect.poll(() => tries).toBeGreaterThan(earlier);
    await posted(1);
    expect(textOf((await gm.run('log')).message).match(/Mara passes/g)).toHaveLength(1);
  });

  test.each([
    [403, 50013, /Send Messages/],
    [404, 10003, /channel is gone/],
    [403, 160005, /locked/],
  ])('on %i %i plays no turn, stops trying, and tells the GM at their next command', async (status, code, advice) => {
    const { discord, pass, gm } = await waiting();
    let tries = 0;
    discord.fault = (request) => (request.startsWith('POST /channels') && ++tries ? [status, code] : undefined);
    await pass(40);
    await expect.poll(() => tries).toBe(1);
    const told = async () => {
      await gm.run('status');
      return [...discord.messages.values()].map(textOf).join();
    };
    await expect.poll(told).toMatch(advice);
    await pass(400);
    expect([textOf((await gm.run('status')).message), tries]).toEqual([
      expect.stringMatching(/Waiting for \*\*Mara/),
      1,
    ]);
  });

  test('a server that has only the commands is told at once', async () => {
    const { discord, start, gm } = await server();
    await start();
    const there = gm.with({ server: '800000000000000002' });
    for (const [name, values] of [
      ['game start', { system: 'torg' }],
      ['game settings', { skip: '1d' }],
      ['fight start', { with: '2 guards' }],
    ])
      await there.run(name, values);
    await expect
      .poll(() => [...discord.messages.values()].map(textOf).join())
      .toMatch(/cannot post.*commands but not the bot/);
  });
});
