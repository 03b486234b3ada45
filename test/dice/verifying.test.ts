import { readFileSync } from 'node:fs';
import { gunzipSync } from 'node:zlib';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { dealtSchema, matchJournal } from '#table/dice/match';
import { armedGame } from '#test/support/table.ts';

function faultsOf(archive) {
  const entries = archive.entries.map((entry) => dealtSchema.parse(entry));
  return archive.dice.flatMap((series) => matchJournal(series, archive.dice, entries).faults);
}

test.each(['v1-torg', 'v1-alternity', 'v1-full-torg', 'v1-full-alternity', 'v5-torg', 'v5-alternity'])(
  'the journal of the released export %s matches its ledger',
  (name) =>
    expect(
      faultsOf(JSON.parse(gunzipSync(readFileSync(new URL(`../fixtures/${name}.json.gz`, import.meta.url))))),
    ).toEqual([]),
);

test('so does that of any honest game, with amendments that waited, undos, refused rolls and erased users', () => {
  const line = fc.constantFrom(
    ...[
      '@ana /attack target:Teo',
      '@ben /attack target:Mara',
      '/attack character:Guard 1 target:Mara',
      '@ana /activate power:Probe',
    ],
    ...[
      '@ana press Possibility',
      '@ben press Card or Up',
      '@ana press Defend',
      '@ben press Defend',
      'press Go ahead',
      'press Decline',
    ],
    ...[
      '/fix dn-modifier:-9',
      '/undo',
      '/time',
      '/dice reveal',
      '@ana /roll formula:d6/(d2-1)',
      '@ben /forget-me\n@ben press Forget me',
    ],
  );
  const holds = (lines, seed) => {
    const { attempt, play, close } = armedGame('torg', { seed });
    for (const one of lines.flatMap((text) => text.split('\n'))) attempt(one);
    expect(faultsOf(JSON.parse(gunzipSync(play('/game export').reply.file.bytes)))).toEqual([]);
    close();
  };
  fc.assert(fc.property(fc.array(line, { minLength: 25, maxLength: 30 }), fc.nat(), holds), {
    seed: 17,
    numRuns: process.env.FUZZ ? 600 : 5,
  });
});
