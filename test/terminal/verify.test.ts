import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { gunzipSync } from 'node:zlib';
import { expect, test } from 'vitest';
import { runVerify } from '#bin/verify';
import { outcomeOf } from '#test/support/command.ts';
import { folder } from '#test/support/server.ts';
import { openGame } from '#test/support/table.ts';

/** What psibot verify says of a game of four rolls, once `spoil` has altered its export. */
async function verifying(spoil, rolls) {
  const { play } = openGame();
  const [commitment] = play('/game start system:torg', '/dice commitment').text.match(/[0-9a-f]{64}/);
  play('@ana /character sample', '@ana /activate power:Awareness', '@ana press Card or Up');
  const { bytes } = play('/check score:1', '/check score:1', '/dice reveal', '/game export').reply.file;
  const archive = JSON.parse(gunzipSync(bytes));
  spoil?.(archive.dice[0], archive);
  const file = join(folder(), 'export');
  writeFileSync(file, spoil ? JSON.stringify(archive) : bytes);
  const { status, stdout, stderr } = await outcomeOf(() => runVerify(file, commitment, { rolls }));
  return [status, stdout + stderr];
}

const other = (face) => (face % 20) + 1;

test('passes a true export', async () =>
  expect(await verifying(undefined, '4')).toEqual([0, expect.stringMatching(/^OK.*Rolls: 4/)]));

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
  expect(await verifying(spoil, '4')).toEqual([1, expect.stringMatching(fault)]),
);

test('passes nothing without a count', async () =>
  expect(await verifying()).toEqual([1, expect.stringMatching(/^NOT CHECKED.*--rolls/)]));

test('catches a last roll removed without trace, given the count from the channel', async () => {
  const erase = (series, { entries }) => [series.rolls.pop(), series.count--, entries.splice(5, 1)];
  expect(await verifying(erase, '4')).toEqual([1, expect.stringMatching(/rolls should be 4/)]);
});
