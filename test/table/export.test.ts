import { gunzipSync, gzipSync } from 'node:zlib';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { alternityGame, dump, openGame, torgGame, upload } from '../support/table.ts';

const exported = (game) => game.play('/game export').reply.file.bytes;
const read = (bytes) => JSON.parse(gunzipSync(bytes));

function played() {
  const game = torgGame();
  game.play('@ana /activate power:Probe', '/dice reveal', '@ben /activate power:Probe dice:7');
  return game;
}

test.each([torgGame, alternityGame])('a game moves whole to another host (%#)', (open) => {
  const from = open();
  from.play('@ana /check score:30', '/time for:3', '/undo');
  const to = openGame({ seed: 'another host' });
  expect(to.send('#new', upload('game import', exported(from))).characters).toEqual(from.play('/status').characters);
  const [before, after] = [read(exported(from)), read(to.play('#new /game export').reply.file.bytes)];
  expect({ ...after, entries: after.entries.slice(0, -1), dice: after.dice.slice(0, 2) }).toEqual(before);
});

test('history can still be corrected after a move, on new dice', () => {
  const to = openGame({ seed: 'another host' });
  to.send('@cy', upload('game import', exported(played())));
  expect(to.play('@cy /fix dn-modifier:-5').events[0]).toMatchObject({ total: 10, success: true });
  expect(to.play('@ana /check score:1').text).toMatch(/roll 1$/);
  expect(to.play('@ana /dice verify').text).toMatch(/^1 roll checked/);
});

test('an export holds no unrevealed secret', () => {
  const game = played();
  const text = gunzipSync(exported(game)).toString();
  expect(dump(game.table)[4].map(({ state, secret }) => [state, text.includes(secret)])).toEqual([
    ['revealed', true],
    ['live', false],
    ['live', false],
  ]);
});

test('replacing a game is for its GM, asks first, and keeps its channels', () => {
  const bytes = exported(played());
  const { send, play } = alternityGame();
  play('/game link channel:#b');
  expect(send('@ana', upload('game import', bytes)).text).toMatch(/Only a GM/);
  expect(send('', upload('game import', gunzipSync(bytes)))).toMatchObject({
    ok: false,
    buttons: ['Replace'],
    characters: { Ilse: {} },
  });
  expect(Object.keys(play('press Replace', '#b /status').characters)).toEqual(['Mara', 'Teo', 'Guard']);
});

const edited = (change) => (bytes) => {
  const archive = read(bytes);
  change(archive);
  return gzipSync(JSON.stringify(archive));
};

test.each([
  ['cut short', (bytes) => bytes.subarray(0, 500), /damaged, cut short/],
  ['something else', () => '{"hello":1}', /not a psibot export/],
  ['newer', edited((archive) => Object.assign(archive, { version: 2 })), /newer psibot \(format 2/],
  ['of an unknown game', edited((archive) => Object.assign(archive, { system: 'other' })), /does not know the game/],
  [
    'an impossible sheet',
    edited(({ state }) => Object.assign(state.characters[0].sheet, { penalty: -1 })),
    /characters\.0\.sheet\.penalty/,
  ],
  ['an impossible setting', edited(({ state }) => Object.assign(state.settings, { ties: 'sometimes' })), /settings/],
  ['a repeated entry', edited(({ entries }) => entries.push(entries[0])), /out of order/],
  ['vast once unpacked', () => gzipSync(Buffer.alloc(30 * 1024 * 1024)), /more than 24 MiB/],
])('a file that is %s is refused, and the current game is untouched', (_, spoil, reason) => {
  const { send, table } = alternityGame();
  const before = dump(table);
  expect(send('', upload('game import', spoil(exported(played()))))).toMatchObject({
    ok: false,
    private: true,
    text: expect.stringMatching(reason),
    buttons: [],
  });
  expect(dump(table)).toEqual(before);
});

test('an export with any one value changed is refused, or plays without a crash', () => {
  const text = gunzipSync(exported(played())).toString();
  const values = [...text.matchAll(/(?<=:)("[^"]*"|-?\d+|true|false|null)/g)];
  const spot = fc.oneof(fc.nat(150), fc.nat(values.length - 1));
  const { send, attempt } = openGame();
  let channel = 0;
  fc.assert(
    fc.property(spot, fc.constantFrom('null', '-1', '0', '7', '1e15', '"x"', '""', '[]', '{}', 'true'), (at, value) => {
      const { index, 0: old } = values[at];
      const address = `#c${channel++}`;
      const { ok } = send(
        address,
        upload('game import', text.slice(0, index) + value + text.slice(index + old.length)),
      );
      const lines = ok
        ? ['/status', '/log', '/fix', '/undo', '/time for:1d powers:keep', '/dice stats', '/game export']
        : [];
      return lines.every((line) => attempt(`${address} ${line}`).text !== '');
    }),
    { seed: 1, numRuns: 300 },
  );
});

test('an export that does not fit trims its oldest replies, says so, and still imports', () => {
  const game = torgGame();
  game.play(...Array(150).fill(['@ana /check score:10', '/time']).flat());
  const uploadLimit = Math.floor(exported(game).length * 0.8);
  const { text, reply } = game.send('', { command: 'game export', options: {} }, { uploadLimit });
  expect(text).toMatch(/oldest \d+ entries keep only their headline/);
  expect(reply.file.bytes.length).toBeLessThanOrEqual(uploadLimit);
  expect(read(reply.file.bytes).dice[0].rolls).toHaveLength(150);
  expect(game.send('#b', upload('game import', reply.file.bytes)).ok).toBe(true);
  expect(game.play('#b /undo').characters.Mara.time).toBe(1490);
});

test('an undo cannot reach past an import to unseat the importer', () => {
  const from = torgGame();
  from.play('/game gm user:@ana');
  const to = openGame();
  to.send('@cy', upload('game import', exported(from)));
  expect(to.refuse('@cy /undo')).toMatch(/cannot be undone, has built on/);
});

test.each([
  ['one power active many times', (sheet) => sheet.active.push(...sheet.active)],
  ['a power in use with no strain', (sheet) => delete sheet.powers[0].strain],
  ['an active power with no skill', (sheet) => delete sheet.manipulation],
])('an export with %s is refused', (_, spoil) => {
  const from = torgGame();
  from.play('@ana /activate power:Probe dice:15');
  const archive = read(exported(from));
  spoil(archive.state.characters[0].sheet);
  expect(openGame().send('', upload('game import', JSON.stringify(archive))).text).toMatch(
    /damaged \(state.characters.0/,
  );
});

test('nothing is stored that could not be read back', () => {
  const archive = read(exported(torgGame()));
  archive.state = { ...archive.state, clock: Number.MAX_SAFE_INTEGER - 1, characters: [] };
  const to = openGame({ faults: [] });
  to.send('', upload('game import', JSON.stringify(archive)));
  expect(to.refuse('/time')).toMatch(/nothing was changed/);
  expect(to.play('/status').text).toMatch(/the party/);
});
