import { describe, expect, test } from 'vitest';
import { tryGateway } from '#discord/shard';
import { inProcess } from '#test/support/in-process.ts';
import { textOf } from '#test/support/member.js';

describe('a session whose own host fails', () => {
  test.each([503, 4000])('with %i is given up for a login at the main address', async (fault) => {
    const { discord, gm, play, soon, logged } = await inProcess();
    await play();
    const dials = [];
    discord.gatewayFault = (host) => (dials.push(host) && host === 'resume' ? fault : undefined);
    discord.disconnect(4000);
    await soon(() => dials.slice(0, 4)).toEqual(['resume', 'resume', 'resume', 'main']);
    await logged('connected to the gateway again');
    expect(textOf((await gm.run('recover')).message)).toMatch(/^Mara rests/);
  });

  test('by never answering the resume is given up too', async () => {
    const { discord, gm, play, pass, soon, logged, recordsOf } = await inProcess();
    await play();
    discord.gatewayFault = (host) => (host === 'resume' ? 'mute' : undefined);
    discord.disconnect(4000);
    await soon(() => discord.resumes).toBe(1);
    pass(30_000);
    await logged('connected to the gateway again');
    expect([recordsOf('resume is not answered').length, discord.logins]).toEqual([1, 2]);
    expect(textOf((await gm.run('recover')).message)).toMatch(/^Mara rests/);
  });
});

describe('a start', () => {
  test.each([
    [503, { code: 1006, error: { stack: expect.stringContaining('503') } }],
    [4008, { code: 4008, msg: expect.stringContaining('RateLimited') }],
  ])('rides out a gateway that refuses it with %i, and logs why', async (fault, record) => {
    const { discord, start, logged } = await inProcess();
    const faults = [fault];
    discord.gatewayFault = () => faults.shift();
    expect(await start()).toMatch(/oauth2/);
    expect(await logged('reconnecting')).toMatchObject(record);
  });

  test.each([
    [503, 0, 4],
    [403, 40333, 1],
    [403, undefined, 1],
    [429, 0, 1],
  ])('rides out %i with code %s from the API, and asks only until it has an answer', async (status, code, times) => {
    const { discord, start, logged, pass } = await inProcess();
    let asked = 0;
    // Every request after the one that is answered fails too, so the login must not need another.
    discord.fault = (request) => (request === 'GET /gateway/bot' && asked++ !== times ? [status, code] : undefined);
    const starting = start();
    pass((await logged('will keep trying')).retryMs);
    expect(await starting).toMatch(/oauth2/);
  });

  test('that the gateway refuses for good names the close code', async () => {
    const { discord, start, lost } = await inProcess();
    discord.gatewayFault = () => 4014;
    start();
    expect((await lost()).message).toBe('close code 4014, DisallowedIntents');
  });

  test('with no login left waits for the next day’s', async () => {
    const { discord, start, logged, pass } = await inProcess();
    discord.sessionLimit = { total: 1000, remaining: 0, reset_after: 3_600_000 };
    const starting = start();
    const { waitMs } = await logged('logins are spent');
    discord.sessionLimit = { total: 1000, remaining: 1000, reset_after: 86_400_000 };
    pass(waitMs);
    expect([await starting, waitMs]).toEqual([expect.stringMatching(/oauth2/), 3_600_000]);
  });
});

test('doctor’s trial of the gateway names a close code', async () => {
  const { discord } = await inProcess();
  discord.gatewayFault = () => 4008;
  expect(await tryGateway({ url: `ws://${discord.origin}` })).toBe('close code 4008, RateLimited');
});

test('a clean stop warns of nothing', async () => {
  const { play, stop, records } = await inProcess();
  await play();
  await stop();
  expect(records.filter(({ level }) => level >= 40)).toEqual([]);
});
