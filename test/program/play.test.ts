import { readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { gunzipSync } from 'node:zlib';
import { describe, expect, test } from 'vitest';
import { complete } from '#terminal/complete';
import { psibot } from '#test/support/process.js';
import { folder } from '#test/support/server.ts';
import { torgGame } from '#test/support/table.ts';

async function play(cwd, lines, ...flags) {
  const { status, stdout } = await psibot(['play', '--json', ...flags], { cwd, input: lines.join('\r\n') });
  expect(status).toBe(0);
  return stdout
    .trim()
    .split('\n')
    .map((line) => JSON.parse(line));
}

const OPENING = [
  '\ufeff/game start system:torg',
  '',
  '# A comment',
  '@ana /character sample',
  '@ana /activate power:Awareness',
];

describe('psibot play', () => {
  test('prints an object for each command, and exits 0 where some are refused', async () => {
    expect(await play(folder(), [...OPENING, 'nonsense'])).toMatchObject([
      { ok: true, buttons: ['Sample psychic', 'Make my own'], events: [], characters: {} },
      {
        characters: {
          Mara: {
            time: 0,
            penalty: 0,
            shock: 0,
            k: false,
            o: false,
            wounds: 0,
            unconscious: false,
            possibilities: 5,
            skillPoints: 0,
            powers: [],
          },
        },
      },
      {
        events: expect.arrayContaining([
          expect.objectContaining({ type: 'check', kind: 'activation', difficulty: 16 }),
        ]),
      },
      { ok: false, text: expect.stringMatching(/not a command/) },
    ]);
  });

  test('a seed repeats the dice, and without one they differ', async () => {
    const [a, b, c, d] = await Promise.all(
      [['--seed', '1'], ['--seed', '1'], [], []].map((flags) =>
        play(folder(), [...OPENING, '/dice commitment'], ...flags),
      ),
    );
    expect(a).toEqual(b);
    expect(c.at(-1).text).not.toBe(d.at(-1).text);
  });

  test('a database keeps the game and its buttons between runs', async () => {
    const cwd = folder();
    await play(cwd, OPENING, '--db', 'game.db');
    expect(await play(cwd, ['@ana press Possibility'], '--db', 'game.db')).toMatchObject([
      { ok: true, characters: { Mara: { possibilities: 4 } } },
    ]);
  });

  test('one export never overwrites another', async () => {
    const cwd = folder();
    const replies = await play(cwd, [OPENING[0], '/game export', '/notify pings:off', '/game export']);
    expect(readdirSync(cwd).sort()).toEqual([replies[3].file, replies[1].file]);
  });

  test('psibot import replaces no game that has been used, even one with only a catalogue', async () => {
    const cwd = folder();
    writeFileSync(join(cwd, 'powers.csv'), 'name\nZap');
    const [, { file }] = await play(
      cwd,
      [OPENING[0], '/game export', '/power import file:powers.csv'],
      '--db',
      'game.db',
    );
    expect(await psibot(['import', 'table', file, '--db', 'game.db'], { cwd })).toMatchObject({
      status: 1,
      stderr: expect.stringMatching(/would be lost/),
    });
  });

  test('a script that cannot be read gets one message', async () => {
    expect(await psibot(['play', 'missing.txt'], { cwd: folder() })).toMatchObject({
      status: 1,
      stderr: expect.stringMatching(/^Cannot read the script.*\n$/),
    });
  });

  test.each([
    ['/acti', ['/activate ']],
    ['@ana /character tr', ['/character transfer ']],
    ['@ana /activate po', ['power:']],
    ['@ana /activate power:pr', ['Probe']],
    ['@ana /activate power:Probe ho', ['hold:']],
    ['@ana /activate power:Probe resist:f', ['first', 'fourth', 'fifth']],
    ['@ana /activate character:Guard power:D', []],
    ['press P', ['press Possibility']],
  ])('Tab after %s offers %j', (line, candidates) =>
    expect(complete(torgGame().table, line, ['Possibility', 'Drop'])[0]).toEqual(candidates),
  );
});

describe('psibot verify', () => {
  async function verifying(spoil, ...flags) {
    const cwd = folder();
    const replies = await play(cwd, [
      OPENING[0],
      '/dice commitment',
      ...OPENING.slice(1),
      '@ana press Card or Up',
      '/check score:1',
      '/check score:1',
      '/dice reveal',
      '/game export',
    ]);
    const { file } = replies.at(-1);
    const archive = JSON.parse(gunzipSync(readFileSync(join(cwd, file))));
    spoil?.(archive.dice[0], archive);
    if (spoil) writeFileSync(join(cwd, file), JSON.stringify(archive));
    const { status, stdout, stderr } = await psibot(
      ['verify', file, replies[1].text.match(/[0-9a-f]{64}/)[0], ...flags],
      { cwd },
    );
    return [status, stdout + stderr];
  }
  const other = (face) => (face % 20) + 1;

  test('passes a true export', async () =>
    expect(await verifying(undefined, '--rolls', '4')).toEqual([0, expect.stringMatching(/^OK.*Rolls: 4/)]));

  test.each([
    ['an altered face', ({ rolls }) => rolls[2].faces.splice(0, 1, other(rolls[2].faces[0])), /Roll 3 shows/],
    [
      'a face altered in the journal',
      (_, { entries }) => Object.assign(entries[2].body.faces[0], { face: other(entries[2].body.faces[0].face) }),
      /Entry 3 does not agree/,
    ],
    ['a middle entry that is deleted', (_, { entries }) => entries.splice(4, 1), /entry before entry 6 is missing/],
    [
      'an entry that is deleted, with the rest renumbered',
      (_, { entries }) => [
        entries.splice(4, 1),
        entries.forEach((entry, index) => void Object.assign(entry, { number: index + 1 })),
      ],
      /No entry shows roll 3/,
    ],
    [
      'an altered face whose entry names no roll',
      (_, { entries: [, , , , { body }] }) =>
        Object.assign(body, { rolls: [], faces: [{ ...body.faces[0], face: other(body.faces[0].face) }] }),
      /Entry 5 shows dice that no roll/,
    ],
    [
      'a spare face that was never drawn',
      (_, { entries: [, , { body }] }) => body.spare.push({ ...body.faces[0], face: 21 }),
      /Entry 3 holds a spare face/,
    ],
    ['a removed roll', ({ rolls }) => rolls.splice(1, 1), /Roll 2 is missing/],
    ['a removed last roll', ({ rolls }) => rolls.pop(), /rolls should be 4/],
    ['a wrong secret', (series) => Object.assign(series, { secret: 'a'.repeat(64) }), /does not match/],
    [
      'a swapped commitment',
      (series) => Object.assign(series, { commitment: 'a'.repeat(64) }),
      /no dice under that commitment/,
    ],
  ])('catches %s', async (_, spoil, fault) =>
    expect(await verifying(spoil, '--rolls', '4')).toEqual([1, expect.stringMatching(fault)]),
  );

  test('passes nothing without a count', async () =>
    expect(await verifying()).toEqual([1, expect.stringMatching(/^NOT CHECKED.*--rolls/)]));

  test('catches a last roll removed without trace, given the count from the channel', async () => {
    const erase = (series, { entries }) => [series.rolls.pop(), series.count--, entries.splice(5, 1)];
    expect(await verifying(erase, '--rolls', '4')).toEqual([1, expect.stringMatching(/rolls should be 4/)]);
  });
});
