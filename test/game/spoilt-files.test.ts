import { readFileSync } from 'node:fs';
import { gunzipSync } from 'node:zlib';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { alternityGame, armedGame, dump, openGame, torgGame, upload } from '#test/support/table.ts';

// Valid files, spoilt in their structure. `npm run fuzz` gives it 400 times the runs, on a new seed.

const LONG = process.env.FUZZ === 'long';
const runs = (quick) => (LONG ? { numRuns: quick * 400 } : { seed: 1, numRuns: quick });
const fixture = (name) => readFileSync(new URL(`../fixtures/v1-full-${name}`, import.meta.url));

function* placesIn(value) {
  if (typeof value !== 'object' || value === null) return;
  for (const key of Object.keys(value)) {
    yield [value, key];
    yield* placesIn(value[key]);
  }
}

const VALUES = [
  null,
  true,
  false,
  -1,
  0,
  1,
  7,
  0.5,
  200,
  99_999,
  1e9,
  3e11,
  9e15,
  '',
  'x',
  '\u0002b',
  '*'.repeat(15_000),
  [],
  {},
];
const spoiling = fc.oneof(
  { weight: 6, arbitrary: fc.constantFrom(...VALUES).map((value) => () => structuredClone(value)) },
  fc.constant(() => undefined),
  fc.constant((old) => [old]),
  fc.constant((old) => (Array.isArray(old) ? old.toReversed() : old)),
  fc
    .constantFrom(2, 300)
    .map((times) => (old) => (Array.isArray(old) ? Array(times).fill(old.slice(0, 2)).flat() : old)),
);
const change = fc.tuple(fc.constantFrom('state', 'state', 'entries', 'dice', 'all'), fc.nat(), spoiling);

const MUST_WORK = ['/status', '/log', '/time sync:true', '/game export'];
const MUST_ANSWER = [
  ...['@ana /attack target:Guard 2', '@ben /act', 'wait 2h', '/fight next', '/time', '/fight end'],
  '/dice verify',
  '/dice stats',
  '/time for:365d powers:keep',
  '/undo',
  '/fix',
  '/undo entry:15',
  '/fix entry:15',
  '/log entry:15',
];

function inMidFight(id) {
  const game = armedGame(id);
  const moves =
    id === 'torg'
      ? ['/fight start with:Guard', '@ana /attack target:Guard 1 actions:1', '@ben /activate power:Probe concentrate:3']
      : [
          '/fight start with:Guard dice:2 9',
          '@ana /activate power:Contact target:Kell dice:5',
          '/damage character:Kell amount:1m',
        ];
  return game.play(
    '/game settings skip:1h',
    '/condition character:Guard name:Odd for:2 modifier:1',
    ...moves,
    '/game export',
  ).reply.file.bytes;
}

test.each([
  ['torg', 'released'],
  ['alternity', 'released'],
  ['torg', 'in mid-fight'],
  ['alternity', 'in mid-fight'],
])('a spoilt export of %s, %s, is refused with nothing changed, or is playable', (id, kind) => {
  const text = gunzipSync(kind === 'released' ? fixture(`${id}.json.gz`) : inMidFight(id)).toString();
  let accepted = 0;
  fc.assert(
    fc.property(fc.array(change, { minLength: 1, maxLength: 2 }), (changes) => {
      const archive = JSON.parse(text);
      for (const [part, at, spoil] of changes) {
        const places = [...placesIn(archive[part] ?? archive)];
        const [parent, key] = places[at % places.length] ?? [archive, part];
        parent[key] = spoil(parent[key]);
      }
      const { send, attempt, table, close } = openGame();
      if (send('', upload('game import', JSON.stringify(archive))).ok) {
        accepted++;
        for (const line of MUST_ANSWER) expect(attempt(line).text).not.toBe('');
        for (const line of MUST_WORK) {
          const { ok, buttons, text: reply } = attempt(line);
          expect(
            ok || buttons.length > 0 || /already agrees|^In a fight, time passes/.test(reply),
            `${line}: ${reply}`,
          ).toBe(true);
        }
      } else expect(dump(table).flat()).toEqual([]);
      close();
    }),
    runs(16),
  );
  expect(accepted).toBeGreaterThan(2);
});

test.each([
  ['torg', torgGame],
  ['alternity', alternityGame],
])('a spoilt power list of %s is refused with nothing changed, or gives powers that can be used', (id, open) => {
  const pieces = fixture(`${id}.csv`)
    .toString()
    .split(/([,\n])/);
  const junk = fc.oneof(
    fc.constantFrom('', 'name', ',', ';', '\t', '\n', '\r', '"', '-1', '100', '1e9', 'effect-100', '=1+1', '---'),
    fc.string({ unit: 'binary' }),
  );
  const edit = fc.tuple(fc.nat(pieces.length - 1), junk, fc.constantFrom(1, 1, 1, 2, 600, 30_000));
  const outcomes = new Set();
  fc.assert(
    fc.property(fc.array(edit, { minLength: 1, maxLength: 3 }), (edits) => {
      const spoilt = edits.reduce((all, [at, piece, times]) => all.with(at, piece.repeat(times)), pieces);
      const { send, play, table, close } = open();
      const before = dump(table);
      const { ok } = send('', upload('power import', spoilt.join('')));
      outcomes.add(ok);
      if (ok) {
        const [{ name }] = JSON.parse(dump(table)[0][0].catalogue);
        expect(send('@ana', { command: `power ${id}`, options: { name } }).ok).toBe(true);
        expect(send('@ana', { command: 'activate', options: { power: name } }).text).not.toBe('');
        play('/status', '/power list catalogue:true', '/game export');
      } else expect(dump(table)).toEqual(before);
      close();
    }),
    runs(20),
  );
  expect(outcomes).toEqual(new Set([true, false]));
});
