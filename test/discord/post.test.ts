import { describe, expect, test } from 'vitest';
import { running, soon } from '#test/support/in-process.ts';
import { buttonsOf, isPrivate, Member, TABLE, textOf } from '#test/support/member.js';

const HOUR_MS = 3_600_000;
const QUIET = 4096;

/** A fight by post. `pass` kills the bot, and starts it again that many hours later. */
async function byPost(...names) {
  const scene = await running();
  const { discord, gm, restart } = scene;
  await gm.run('game start', { system: 'torg' });
  await gm.run('game settings', { nudge: '24h', skip: '36h' });
  const players = names.map((_, index) => new Member(discord, `10000000000000001${index}`));
  for (const [index, player] of players.entries()) {
    await player.run('character torg', { name: names[index], toughness: 13, possibilities: 3 });
    await player.run('weapon', { name: 'Pistol', damage: '9' });
  }
  const owed = () => scene.query('SELECT 1 FROM outbox').length;
  const pass = (hours) => restart(hours * HOUR_MS);
  /** Waits until the bot has noted its posts too, so that a kill does not come between. */
  const posted = (count) => soon(() => [discord.posts.length, owed()]).toEqual([count, 0]);
  const pingsOf = ({ id }) =>
    [...discord.messages.values()].filter((message) => message.allowed_mentions?.users?.includes(id));
  return { ...scene, players, pass, owed, posted, pingsOf };
}

test('a week of a fight: one player only taps, one answers a hit a day late, and one vanishes', async () => {
  const { discord, gm, players, pass, posted, pingsOf } = await byPost('Tapper', 'Late', 'Gone');
  const [tapper, late, gone] = players;
  const began = Date.now();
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
      const { data: form } = await late.tap(pingsOf(late)[1], 'Defend');
      const { message } = await late.submit(form, {});
      expect([isPrivate(message), textOf(message)]).toEqual([false, expect.stringMatching(/Defence/)]);
    }
    await pass(31);
    await posted(2 * round);
    await gm.run('attack', { character: 'Guard 1', target: 'Late', dice: round === 1 ? '11' : '1' });
    await gm.run('time');
  }
  expect(textOf(discord.posts.at(-1))).toMatch(/Gone passes.*Gone is out of the fight/s);
  expect(Math.round((Date.now() - began) / HOUR_MS)).toBe(7 * 24);
  expect([tapper, late, gone, gm].map((member) => pingsOf(member).length)).toEqual([4, 5, 9, 3]);
  expect(players.map(usesOf)).toEqual([12, 5, 0]);
});

test('a quiet ping is a message of its own, beside one that alerts', async () => {
  const { gm, players, pingsOf } = await byPost('Loud', 'Soft');
  await players[1].run('notify', { pings: 'quiet' });
  await gm.run('fight start', { with: '2 guards' });
  await soon(() => players.map((player) => pingsOf(player).map(({ flags }) => flags))).toEqual([[0], [QUIET]]);
});

describe('a turn’s ping', () => {
  async function starting(fault, lag = () => undefined) {
    const scene = await byPost('Mara');
    const interaction = scene.gm.typed('fight start', { with: '2 guards' });
    const isReply = (request) => request.startsWith('POST /interactions') && request.includes(interaction.token);
    Object.assign(scene.discord, {
      fault: (request) => isReply(request) && fault(),
      lag: (request) => isReply(request) && lag(),
    });
    scene.discord.interact(interaction);
    return { ...scene, heard: () => scene.pingsOf(scene.players[0]).length };
  }

  test('is posted if its reply cannot be shown', async () => {
    const { discord, posted, heard } = await starting(() => [500, 0]);
    await posted(1);
    expect([heard(), textOf(discord.posts[0])]).toEqual([1, expect.stringMatching(/A fight begins/)]);
  });

  test('is posted if the bot is killed before it replies', async () => {
    let tries = 0;
    const { pass, posted, heard } = await starting(() => {
      tries++;
      return 'hang';
    });
    await soon(() => tries).toBe(1);
    await pass(0);
    await posted(1);
    expect(heard()).toBe(1);
  });

  test('is not posted again if the bot is killed between showing its reply and noting that', async () => {
    const { discord, pass, owed, heard } = await starting(
      () => undefined,
      () => new Promise(() => undefined),
    );
    await soon(() => [heard(), owed()]).toEqual([1, 1]);
    await pass(0);
    await soon(owed).toBe(0);
    expect(discord.posts).toEqual([]);
  });

  test.each([[undefined], ['reset'], ['close']])(
    'is not posted again once its reply is shown, after %s',
    async (fault) => {
      const faults = [fault];
      const { discord, owed, heard } = await starting(() => faults.shift());
      await soon(() => [heard(), owed()]).toEqual([1, 0]);
      expect(discord.posts).toEqual([]);
    },
  );

  test('from a private thread goes to the game’s channel with nothing of what was said, as do its reminders', async () => {
    const { discord, gm, players, pingsOf, pass } = await byPost('Mara');
    const inThread = gm.with({ channel: { id: '700000000000000012', type: 12, parent_id: TABLE.id } });
    await inThread.run('fight start', { with: '2 guards' });
    await inThread.run('whisper', { to: 'Mara', text: 'psst' });
    await soon(() => discord.posts.length).toBe(2);
    await pass(25);
    await soon(() => pingsOf(players[0]).length).toBe(3);
    for (const ping of pingsOf(players[0]))
      expect([ping.channel_id, textOf(ping)]).toEqual([TABLE.id, expect.not.stringMatching(/Guard|whisper/)]);
    expect(textOf((await players[0].tap(pingsOf(players[0])[0], 'Recap')).message)).toMatch(/It is your turn/);
  });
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
    await soon(() => tries).toBeGreaterThan(0);
    const earlier = tries;
    discord.lag = () => undefined;
    discord.fault = (request) => {
      tries += Number(isPost(request));
    };
    await pass(0);
    await soon(() => tries).toBeGreaterThan(earlier);
    await posted(1);
    expect(textOf((await gm.run('log')).message).match(/Mara passes/g)).toHaveLength(1);
  });

  test.each([
    [403, 50013, /Send Messages/],
    [404, 10003, /channel is gone/],
    [403, 160005, /locked/],
  ])('on %i %i stops its timers, and tells the GM at their next command', async (status, code, advice) => {
    const { discord, pass, gm } = await waiting();
    let tries = 0;
    discord.fault = (request) => (request.startsWith('POST /channels') && ++tries ? [status, code] : undefined);
    await pass(25);
    await soon(() => tries).toBe(1);
    const told = async () => {
      await gm.run('status');
      return [...discord.messages.values()].map(textOf).join();
    };
    await soon(told).toMatch(advice);
    await pass(400);
    expect([textOf((await gm.run('status')).message), tries]).toEqual([
      expect.stringMatching(/Waiting for \*\*Mara/),
      1,
    ]);
  });

  test.each([
    [400, 200000, /AutoMod/],
    [400, 50035, /code 50035/],
  ])('on %i %i drops that post alone, still pings, tells the GM and plays on', async (status, code, advice) => {
    const { discord, pass, posted, gm, players, pingsOf } = await waiting();
    const faults = [[status, code]];
    discord.fault = (request) => (isPost(request) ? faults.shift() : undefined);
    await pass(25);
    await posted(1);
    expect(pingsOf(players[0]).map(textOf)).toEqual([expect.any(String), expect.stringMatching(/The game needs you/)]);
    const { sent } = await gm.run('status');
    await soon(() => sent.map(textOf).join()).toMatch(advice);
    await pass(12);
    await soon(() => discord.posts.map(textOf).join()).toMatch(/Mara passes/);
  });

  test('a rate limit rests its own game, and is logged', async () => {
    const { discord, gm, pass, logged } = await byPost();
    const channels = [1, 2, 3, 4, 5].map((index) => ({ id: `71000000000000000${index}`, type: 0 }));
    for (const channel of channels)
      for (const [name, values] of [
        ['game start', { system: 'torg' }],
        ['game settings', { nudge: '1h' }],
        ['fight start', { with: '2 guards' }],
      ])
        await gm.with({ channel }).run(name, values);
    discord.fault = (request) => (isPost(request) && !request.includes(channels[4].id) ? [429, 0] : undefined);
    await pass(2);
    await soon(() => discord.posts.map(({ channel_id }) => channel_id)).toEqual([channels[4].id]);
    expect((await logged('rate limited')).retryMs).toBeGreaterThan(1_000_000);
  });

  test('a server that has only the commands is told at once', async () => {
    const { discord, gm } = await running();
    const there = gm.with({ server: '800000000000000002' });
    for (const [name, values] of [
      ['game start', { system: 'torg' }],
      ['game settings', { skip: '1d' }],
      ['fight start', { with: '2 guards' }],
    ])
      await there.run(name, values);
    await soon(() => [...discord.messages.values()].map(textOf).join()).toMatch(
      /cannot post.*commands but not the bot/,
    );
  });
});
