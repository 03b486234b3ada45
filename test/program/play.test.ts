import { readdirSync } from 'node:fs';
import { describe, expect, test } from 'vitest';
import { psibot } from '#test/support/process.js';
import { folder } from '#test/support/server.ts';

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
      {
        ok: true,
        buttons: ['Sample psychic', 'Paste my sheet', 'Make my own', 'Use the drama deck'],
        events: [],
        characters: {},
      },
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

  test('a database keeps the game and its buttons between runs', async () => {
    const cwd = folder();
    await play(cwd, OPENING, '--db', 'game.db');
    expect(await play(cwd, ['@ana press Possibility'], '--db', 'game.db')).toMatchObject([
      { ok: true, characters: { Mara: { possibilities: 4 } } },
    ]);
  });
});

test('one export never overwrites another, and psibot verify checks one', async () => {
  const cwd = folder();
  const [, { text }, , , , , { file: first }, , { file: second }] = await play(cwd, [
    ...[
      '/game start system:torg',
      '/dice commitment',
      '/character sample',
      '/roll formula:d6',
      '/roll formula:d6',
      '/dice reveal',
    ],
    ...['/game export', '/notify pings:off', '/game export'],
  ]);
  expect(readdirSync(cwd).sort()).toEqual([second, first]);
  const verify = (rolls) => psibot(['verify', first, text.match(/[0-9a-f]{64}/)[0], '--rolls', rolls], { cwd });
  expect([await verify('2'), await verify('3')]).toMatchObject([
    { status: 0, stdout: expect.stringMatching(/^OK/) },
    { status: 1, stderr: expect.stringMatching(/^FAILED/) },
  ]);
});
