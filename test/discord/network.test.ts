import { describe, expect, test, vi } from 'vitest';
import { loginDelay } from '#discord/logins';
import { createAgent, createReplyClients } from '#discord/rest';
import { redialDelay } from '#discord/shard';
import { inProcess, playing, postBoard, soon } from '#test/support/in-process.ts';
import { textOf } from '#test/support/member.js';

const ONE_ROUND = { for: '1' };

describe('without a network', () => {
  test('the bot waits, dials ever more slowly, and plays on for one login', async () => {
    const { discord, ana, logged, recordsOf, round } = await playing();
    discord.cutNetwork();
    await soon(() => recordsOf('reconnecting').map(({ tries }) => tries)).toContain(4);
    discord.offline = false;
    await logged('connected to the gateway again');
    await ana.run('recover', ONE_ROUND);
    expect([round(), discord.logins]).toEqual([2, 2]);
  });

  test('a bot that starts waits for it', async () => {
    const { discord, start, logged, gm } = await inProcess();
    discord.cutNetwork();
    const starting = start();
    await soon(() => discord.connections).toBeGreaterThan(4);
    discord.offline = false;
    await logged('registered the commands');
    await starting;
    expect(textOf((await gm.run('game start', { system: 'torg' })).message)).toMatch(/begins/);
  });

  test('an hour makes a few hundred dials, and a gateway that turns every login away gets under 300 in a day', () => {
    const triesWithin = (ms, delay) => {
      let tries = 0;
      for (let spent = 0; spent < ms; spent += delay(++tries));
      return tries;
    };
    const logins = [];
    for (let now = 0; now < 86_400_000; ) {
      logins.push(now);
      now += Math.max(5000, loginDelay(logins.filter((at) => at > now - 3_600_000).length));
    }
    expect(triesWithin(3_600_000, (tries) => 500 + redialDelay(tries))).toBeLessThan(300);
    expect(logins.length).toBeLessThan(300);
  });
});

test('a bot that has spent most of the day’s logins waits before another', async () => {
  const { discord, start, logged } = await inProcess();
  discord.sessionLimit = { total: 1000, remaining: 100, reset_after: 36_000_000 };
  start();
  expect([(await logged('logins are spent')).waitMs, discord.logins]).toEqual([720_000, 0]);
});

describe('registering the commands', () => {
  test('may fail, and the bot serves those that exist and tries again', async () => {
    const { discord, stop, start, faults, ana, round } = await playing();
    await stop();
    const before = discord.commands;
    discord.fault = (request) => (request.startsWith('PUT') ? [503, 0] : undefined);
    await start();
    await soon(() => faults).toEqual([expect.stringMatching(/could not be registered/)]);
    discord.fault = () => undefined;
    await ana.run('recover', ONE_ROUND);
    expect(round()).toBe(2);
    await soon(() => discord.commands !== before).toBe(true);
  });
});

describe('a reply', () => {
  test('after undici’s own four idle seconds opens no connection', async () => {
    const { discord, ana } = await playing();
    const before = discord.connections;
    // In steps, since a connection is idle only once undici has read its last response.
    for (let second = 0; second < 10; second++) await vi.advanceTimersByTimeAsync(1000);
    await ana.run('recover', ONE_ROUND);
    expect(discord.connections).toBe(before);
  });

  test('that was shown and then reported as failed still makes its board', async () => {
    const { discord, gm, ana } = await playing();
    const faults = ['reset'];
    discord.fault = (request) => (request.startsWith('POST /interactions') ? faults.shift() : undefined);
    const board = await postBoard(gm);
    await ana.run('recover');
    await soon(() => textOf(board)).toMatch(/1m ahead/);
  });

  test('whose follow-up may have landed does not send it twice', async () => {
    const { discord, gm, logged } = await playing();
    await gm.run('character torg', { name: 'Guard', npc: true });
    discord.fault = (request) => (request.startsWith('POST /webhooks') ? 'reset' : undefined);
    const { sent } = await gm.run('attack', { target: 'Mara' });
    await logged('follow-up failed');
    expect(sent).toHaveLength(2);
  });

  test('is not held to the global rate limit', () => {
    const { followUps } = createReplyClients('http://127.0.0.1:9', createAgent(), undefined);
    expect(followUps.options.globalRequestsPerSecond).toBe(Infinity);
  });
});
