import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { runPlay } from '#bin/play';
import { complete } from '#terminal/complete';
import { outcomeOf } from '#test/support/command.ts';
import { folder } from '#test/support/server.ts';
import { torgGame } from '#test/support/table.ts';

test('a seed repeats the dice, and without one they differ', async () => {
  const script = join(folder(), 'script.txt');
  writeFileSync(script, '/game start system:torg\n/character sample\n/activate power:Awareness\n/dice commitment');
  const played = async (seed) => (await outcomeOf(() => runPlay(script, { seed, json: true }))).stdout;
  const commitment = async () => (await played()).match(/[0-9a-f]{64}/)[0];
  expect(await played('1')).toBe(await played('1'));
  expect(await commitment()).not.toBe(await commitment());
});

test('a script that cannot be read gets one message', async () => {
  expect(await outcomeOf(() => runPlay(join(folder(), 'missing.txt'), {}))).toMatchObject({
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
