import Database from 'better-sqlite3';
import { writeXlsx } from 'hucre';
import { describe, expect, test } from 'vitest';
import { isPrivate, textOf } from '#test/support/member.js';
import { logged } from '#test/support/process.js';
import { playing, withBoard } from '#test/support/server.ts';
import { SERVER, TOKEN } from '#test/support/stand-in.js';

const ONE_ROUND = { for: '1' };

describe('deliveries', () => {
  test('a duplicate acts once, even after a restart', async () => {
    const { discord, ana, stop, start, round } = await playing();
    const interaction = ana.typed('recover', ONE_ROUND);
    await discord.interact(interaction);
    discord.dispatch('INTERACTION_CREATE', interaction);
    expect(await round()).toBe(2);
    await stop();
    await start();
    discord.dispatch('INTERACTION_CREATE', interaction);
    expect(await round()).toBe(2);
  });

  test.each([0, 90_000, -90_000])(
    'one over three seconds old is dropped and logged, and a younger one is not, with the host’s clock %i ms behind',
    async (skewMs) => {
      const { discord, ana, start, stop, round } = await playing();
      await stop();
      discord.skewMs = skewMs;
      const bot = await start();
      await ana.with({ lateMs: 1000 }).run('recover', ONE_ROUND);
      ana.with({ lateMs: 4500 }).run('recover', ONE_ROUND);
      expect((await logged(bot, 'too old')).ageMs).toBeGreaterThanOrEqual(3000);
      expect(await round()).toBe(2);
    },
  );

  test.each([[[404, 10062]], [[400, 50035]]])(
    'a reply that fails (%j) is not rolled back or repeated, and its log holds no token',
    async (fault) => {
      const { discord, ana, bot, stop, round, query } = await playing();
      const interaction = ana.typed('recover', { ...ONE_ROUND, note: 'plugh' });
      const faults = [fault];
      discord.fault = (request) => (request.includes(interaction.token) ? faults.shift() : undefined);
      discord.interact(interaction);
      const { error } = await logged(bot, 'reply failed');
      expect(error).toEqual({ code: expect.any(Number), status: expect.any(Number) });
      expect(await round()).toBe(2);
      const { stdout, stderr } = await stop('SIGTERM');
      for (const secret of [
        TOKEN,
        'interaction-token',
        'plugh',
        ...query('SELECT secret FROM secrets').map((row) => row.secret),
      ]) {
        expect(stderr + stdout).not.toContain(secret);
      }
    },
  );

  test('a burst is answered directly, over pooled connections', async () => {
    const { discord, ana, round } = await playing();
    const answers = await Promise.all(Array.from({ length: 300 }, () => ana.run('recover', ONE_ROUND)));
    expect(new Set(answers.map(({ type }) => type))).toEqual(new Set([4]));
    expect(discord.connections).toBeLessThan(80);
    expect(await round()).toBe(301);
  });
});

describe('the process', () => {
  test('SIGKILL under load loses no answered command, and leaves none half applied', async () => {
    const { ana, start, stop, round, query } = await playing();
    await ana.run('character torg', { name: 'Mara', manipulation: 1 });
    await ana.run('power torg', { name: 'Hard', difficulty: 100, strain: '1' });
    let answered = 0;
    for (const killAt of [40, 110, 200]) {
      const keepBusy = () =>
        ana
          .run('activate', { power: 'Hard' })
          .then(() =>
            ++answered === killAt ? stop('SIGKILL') : answered < killAt ? keepBusy() : new Promise(() => undefined),
          );
      await Promise.race(Array.from({ length: 16 }, keepBusy));
      await start();
      const played = (await round()) - 1;
      expect(played).toBeGreaterThanOrEqual(answered);
      const counts = query(
        'SELECT (SELECT count(*) - 4 FROM entries) AS entries, (SELECT count(*) FROM rolls) AS rolls, (SELECT max(n) FROM rolls) AS n',
      );
      expect(counts).toEqual([{ entries: played, rolls: played, n: played }]);
    }
  });

  test('a locked database gives an error, and the bot carries on', async () => {
    const { ana, database, round } = await playing();
    const other = new Database(database);
    other.exec('BEGIN IMMEDIATE');
    const { message } = await ana.run('recover');
    other.close();
    expect([isPrivate(message), textOf(message)]).toEqual([
      true,
      expect.stringMatching(/busy, so nothing was changed/),
    ]);
    expect(await round()).toBe(1);
  });

  test('SIGTERM ends cleanly, with the board brought up to date', async () => {
    const { ana, stop, board } = await withBoard();
    await ana.run('recover');
    expect((await stop('SIGTERM')).status).toBe(0);
    expect(textOf(board)).toMatch(/1m ahead/);
  });

  test('SIGTERM lets a reply under way finish, and updates the board that it posted', async () => {
    const { discord, bot, gm, ana, stop } = await playing();
    const posting = gm.typed('game board');
    discord.lag = (request) => request.includes(posting.token) && logged(bot, 'stopping');
    const { message: board } = await discord.interact(posting);
    await ana.run('recover');
    expect((await stop('SIGTERM')).status).toBe(0);
    expect(textOf(board)).toMatch(/1m ahead/);
  });

  test('SIGTERM ends it during a reconnect too', async () => {
    const { discord, stop } = await playing();
    discord.close();
    expect((await stop('SIGTERM')).status).toBe(0);
  });

  test.each([
    [4004, /rejected DISCORD_TOKEN/],
    [4014, /DisallowedIntents/],
  ])('close code %i in mid-run exits non-zero, naming the cause', async (code, cause) => {
    const { discord, bot } = await playing();
    discord.disconnect(code);
    expect(await bot.ended).toMatchObject({ status: 78, stderr: expect.stringMatching(cause) });
  });
});

describe('servers', () => {
  const OTHER = '800000000004194305';

  test('one that is unavailable at start holds nothing up, and an outage starts no purge', async () => {
    const { discord, start, stop, query, round } = await playing();
    discord.dispatch('GUILD_DELETE', { id: SERVER, unavailable: true });
    await round();
    await stop();
    discord.guilds = [{ id: SERVER, unavailable: true }, { id: OTHER }];
    await start();
    expect(await round()).toBe(1);
    expect(query('SELECT * FROM departures')).toEqual([]);
  });

  test('a removal is noted, even one made while the bot was off, and a new invitation cancels it', async () => {
    const { discord, start, stop, query } = await playing();
    const departed = () => query('SELECT server_id FROM departures').length;
    discord.dispatch('GUILD_DELETE', { id: SERVER });
    await expect.poll(departed).toBe(1);
    discord.dispatch('GUILD_CREATE', { id: SERVER, name: 'Server', channels: [], roles: [] });
    await expect.poll(departed).toBe(0);
    await stop();
    discord.guilds = [];
    await start();
    expect(departed()).toBe(1);
  });

  test('every shard runs unless some are chosen, and another host’s servers are not taken for gone', async () => {
    const { discord, start, stop, query, gm } = await playing();
    await stop();
    Object.assign(discord, { shards: 2, guilds: [{ id: SERVER }, { id: OTHER }] });
    await start();
    expect(discord.identified).toEqual([0, 1]);
    await gm
      .with({ server: OTHER, channel: { id: '700000000000000002', type: 0 } })
      .run('game start', { system: 'torg' });
    await stop();
    const bot = await start({ SHARD_IDS: '1', SHARD_COUNT: '2' });
    expect(await logged(bot, 'ready')).toMatchObject({ servers: 1, shards: 1 });
    expect(query('SELECT * FROM departures')).toEqual([]);
  });
});

describe('the board', () => {
  test('many actions make one edit', async () => {
    const { discord, ana, board } = await withBoard();
    const began = performance.now();
    // No second edit may start until Discord has answered the first, however slowly the actions come.
    const acting = (async () => {
      for (let round = 0; round < 12; round++) await ana.run('recover', ONE_ROUND);
    })();
    discord.lag = (request) => request.startsWith('PATCH') && acting;
    const before = discord.boardEdits;
    await expect.poll(() => textOf(board)).toMatch(/2m ahead/);
    expect(discord.boardEdits - before).toBeLessThanOrEqual(2);
    // One edit a second at most. A slow machine only makes this easier to meet.
    expect(discord.boardEdits - before).toBeLessThanOrEqual(Math.ceil((performance.now() - began) / 1000));
  });

  test('if it is deleted, the action counts and the table is told', async () => {
    const { discord, ana, round, board } = await withBoard();
    discord.messages.delete(board.id);
    const { sent } = await ana.run('recover', ONE_ROUND);
    await expect.poll(() => sent.map(textOf).join()).toMatch(/That counted.*board was deleted/);
    expect(await round()).toBe(2);
  });

  test('a missing permission is named, when it is posted and when an edit fails', async () => {
    const { discord, gm, ana } = await playing();
    const place = { botPermissions: String((1n << 10n) | (1n << 11n)) };
    discord.fault = (request) => (request.startsWith('PATCH /channels') ? [403, 50013] : undefined);
    for (const [member, name] of [
      [gm, 'game board'],
      [ana, 'recover'],
    ]) {
      const { sent } = await member.with(place).run(name);
      await expect.poll(() => sent.map(textOf).join()).toMatch(/needs Embed Links in/);
    }
  });
});

describe('files', () => {
  test('an export reaches the GM alone, and its import is announced in public', async () => {
    const { gm, ana } = await playing();
    const { sent } = await gm.run('game export');
    await expect.poll(() => sent.length).toBe(2);
    expect(sent.map(isPrivate)).toEqual([true, true]);
    const there = { channel: { id: '700000000000000002', type: 0 } };
    const arrival = await gm.with(there).run('game import', { file: sent[1].file.bytes });
    await expect
      .poll(() => arrival.sent.filter((message) => !isPrivate(message)).map(textOf))
      .toEqual([expect.stringMatching(/is imported/)]);
    expect(textOf((await ana.with(there).run('recover')).message)).toMatch(/^Mara rests/);
  });

  test('a file is not fetched for someone who may not use it, or past the command’s own limit', async () => {
    const { discord, gm, ana } = await playing();
    let fetched = 0;
    discord.fault = (request) => (request.startsWith('GET /files') && ++fetched === 1 ? [503, 0] : undefined);
    const said = async (member, name, file) => textOf((await member.run(name, { file })).message);
    expect(await said(ana, 'power import', Buffer.alloc(9))).toMatch(/Only a GM/);
    expect(await said(ana, 'game import', Buffer.alloc(9))).toMatch(/Only a GM/);
    expect([await said(gm, 'power import', Buffer.alloc(300_000)), fetched]).toEqual([
      expect.stringMatching(/256 KiB/),
      0,
    ]);
    expect([await said(gm, 'power import', Buffer.from('name\nZap')), fetched]).toEqual([
      expect.stringMatching(/1 power imported/),
      2,
    ]);
  });

  test('a damaged workbook puts nothing but JSON lines in the log', async () => {
    const { gm, stop } = await playing();
    const whole = await writeXlsx({ sheets: [{ name: 'Powers', rows: [['name'], ['Zap']] }] });
    for (let at = 40; at < whole.length; at += 500)
      await gm.run('power import', { file: Buffer.from(whole).fill(0xff, at, at + 2) });
    const { stdout, stderr } = await stop('SIGTERM');
    expect(stdout.trim().split('\n')).toHaveLength(3);
    expect(
      stderr
        .trim()
        .split('\n')
        .filter((line) => !line.startsWith('{"level"')),
    ).toEqual([]);
  });

  test('a bad file is refused in private, and one past the limit without being fetched', async () => {
    const { gm } = await playing();
    const { message } = await gm.run('power import', { file: Buffer.from('name,difficulty\nA,hard') });
    await expect.poll(() => textOf(message)).toMatch(/Line 2/);
    expect(isPrivate(message)).toBe(true);
    expect(
      await gm
        .run('game import', { file: Buffer.alloc(65 * 1024 * 1024) })
        .then(({ type, message }) => [type, textOf(message)]),
    ).toEqual([4, expect.stringMatching(/64 MiB/)]);
  });
});
