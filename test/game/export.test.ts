import { gunzipSync, gzipSync } from 'node:zlib';
import { expect, test } from 'vitest';
import { alternityGame, armedGame, dump, openGame, playedOnce, torgGame, upload } from '#test/support/table.ts';

const exported = (game) => game.play('/game export').reply.file.bytes;
const read = (bytes) => JSON.parse(gunzipSync(bytes));

const played = playedOnce(() => {
  const game = torgGame();
  game.play('@ana /activate power:Probe', '/dice reveal', '@ben /activate power:Probe dice:7');
  return game;
});

test.each([torgGame, alternityGame])('a game moves whole to another host (%#)', (open) => {
  const from = open();
  from.play('@ana /check score:30', '/time for:3', '/undo');
  const to = openGame({ seed: 'another host' });
  expect(to.send('#new', upload('game import', exported(from))).characters).toEqual(from.play('/status').characters);
  const [before, after] = [read(exported(from)), read(to.play('#new /game export').reply.file.bytes)];
  expect({ ...after, entries: after.entries.slice(0, -1), dice: after.dice.slice(0, 2) }).toEqual(before);
});

test('the seat that an older release gave to the board is no obstacle', () => {
  const spoil = edited(({ seats }) => seats.push({ userId: '', characterId: null }));
  expect(openGame().send('', upload('game import', spoil(exported(played())))).ok).toBe(true);
});

test('history can still be corrected after a move, on new dice', () => {
  const to = openGame({ seed: 'another host' });
  to.send('@cy', upload('game import', exported(played())));
  expect(to.play('@cy /fix dn-modifier:-5').events[0]).toMatchObject({ total: 10, success: true });
  expect(to.play('@ana /check score:1', '@ana /log entry:14').text).toMatch(/open roll 1\n/);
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
  ['newer', edited((archive) => Object.assign(archive, { version: 99 })), /newer psibot \(format 99/],
  ['of an unknown game', edited((archive) => Object.assign(archive, { system: 'other' })), /does not know the game/],
  [
    'an impossible sheet',
    edited(({ state }) => Object.assign(state.characters[0].sheet, { penalty: -1 })),
    /characters\.0\.sheet\.penalty/,
  ],
  ['an impossible setting', edited(({ state }) => Object.assign(state.settings, { ties: 'sometimes' })), /settings/],
  ['a repeated entry', edited(({ entries }) => entries.push(entries[0])), /out of order/],
  [
    'vast once unpacked',
    () => Buffer.concat(Array(41).fill(gzipSync(Buffer.alloc(10 * 2 ** 20)))),
    /more than 400 MiB/,
  ],
  [
    '300,000 empty entries',
    edited((archive) => Object.assign(archive, { entries: Array(300_000).fill({}) })),
    /entries\.0\.kind/,
  ],
  [
    '300,000 empty seats',
    edited((archive) => Object.assign(archive, { seats: Array(300_000).fill({}) })),
    /list of more than/,
  ],
  [
    '40,000 empty sheets',
    edited(({ state }) => Object.assign(state, { characters: Array(40_000).fill({ sheet: {} }) })),
    /100 characters at most/,
  ],
  [
    'many lists',
    edited((archive) => Object.assign(archive, { state: Array(110).fill(Array(9999).fill(0)) })),
    /1000000 values/,
  ],
  ['deeply nested', () => `{"state":${'['.repeat(100_000)}`, /levels of nesting/],
  [
    'a huge text',
    edited(({ entries }) => Object.assign(entries[0].body.card, { title: 'x'.repeat(5e6) })),
    /a text of over/,
  ],
  [
    'a long text',
    edited(({ entries }) => Object.assign(entries[0].body.card, { title: 'x'.repeat(16_001) })),
    /a text of over/,
  ],
  ['mostly spaces', () => gzipSync(`{${' '.repeat(3e7)}}`), /over 12 MiB/],
  [
    'a resistance of a billion',
    edited(({ state }) => Object.assign(state.characters[0].sheet, { resistance: 1e9 })),
    /sheet\.resistance/,
  ],
  [
    'a roll of 30,000 dice',
    edited(({ dice }) => Object.assign(dice[0].rolls[0], { sizes: Array(30_000).fill(20) })),
    /rolls\.sizes/,
  ],
  ['a user with an endless id', edited(({ entries }) => entries[0].users.push('1'.repeat(101))), /entries\.0\.users/],
  [
    '60,000 dice series',
    edited(({ dice }) =>
      dice.push(
        ...Array(60_000)
          .fill(dice[1])
          .map((one) => ({ ...one, rolls: [] })),
      ),
    ),
    /list of more than/,
  ],
  [
    'full of settings',
    edited(({ state }) =>
      Object.assign(state, { settings: Object.fromEntries(Array.from({ length: 5001 }, (_, key) => [key, 0])) }),
    ),
    /object of more than 5000 keys/,
  ],
  [
    'ahead of its journal in a character’s id',
    edited(({ state, entries }) => Object.assign(state.characters[2], { id: (entries.length + 1) * 100 })),
    /does not fit its journal/,
  ],
  [
    'wrong in its state and its entries, for the state, which is read first,',
    edited(({ state, entries }) => [state, entries[0]].map((part) => Object.assign(part, { clock: -1, kind: 0 }))),
    /state\.clock/,
  ],
  ['a clock at the end of time', edited(({ state }) => Object.assign(state, { clock: 9e15 })), /state\.clock/],
])('a file that is %s is refused, and the current game is untouched', { tags: 'slow' }, (_, spoil, reason) => {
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

test('an export that does not fit is refused whole, with the way that works', () => {
  const game = played();
  const uploadLimit = exported(game).length - 1;
  const { ok, text, file } = game.send('', { command: 'game export', options: {} }, { uploadLimit });
  expect([ok, file, text]).toEqual([
    false,
    undefined,
    expect.stringMatching(/leaves nothing out.*psibot export table /),
  ]);
});

test('an export that an editor has sorted, indented and marked imports alike', () => {
  const bytes = exported(played());
  const sorted = (_, value) =>
    value?.constructor === Object
      ? Object.fromEntries(Object.entries(value).sort(([a], [b]) => (a < b ? -1 : 1)))
      : value;
  const [plain, tidied] = [bytes, `\ufeff${JSON.stringify(read(bytes), sorted, 2).replaceAll('\n', '\r\n')}`].map(
    (file) => {
      const game = openGame();
      game.table.services.now = () => 0;
      game.send('', upload('game import', file));
      return read(exported(game));
    },
  );
  expect(tidied).toEqual(plain);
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

test('a file that is refused after some of it was written leaves nothing behind', { tags: 'slow' }, () => {
  const archive = read(exported(played()));
  archive.entries = Array.from({ length: 2000 }, (_, index) => ({ ...archive.entries[8], number: index + 1 }));
  archive.entries.push({});
  const { send, table } = openGame();
  expect(send('', upload('game import', JSON.stringify(archive))).text).toMatch(/entries\.2000/);
  expect(dump(table).flat()).toEqual([]);
});

test('nothing is stored that could not be read back', () => {
  const { table, refuse, play } = openGame({ faults: [] });
  play('/game start system:torg');
  table.services.sql.run('UPDATE games SET clock = ?', Number.MAX_SAFE_INTEGER - 1);
  expect(refuse('/time')).toMatch(/nothing was changed/);
  expect(play('/status').text).toMatch(/The party/);
});

test('a large correction of a large game is exported and imported', { tags: 'slow' }, () => {
  const from = openGame();
  const powers = Array.from(
    { length: 25 },
    (_, index) =>
      `/power torg name:Power ${index} difficulty:9 strain:effect effect:3 duration:9 group:Kinesis axiom:20`,
  );
  from.play('/game start system:torg', '/character torg name:Mook npc:true', ...powers, '/character group count:90');
  const { entry } = from.play('/damage character:Mook amount:9').reply;
  from.play(...Array(18).fill('/time'), `/fix entry:${entry} amount:10`);
  const { characters } = from.play('/status');
  expect(openGame().send('', upload('game import', exported(from))).characters).toEqual(characters);
});

test('a kept command moves with its game, and one that no player could keep is never played', () => {
  const from = armedGame('torg');
  from.play('/fight start with:Guard scene:dramatic');
  for (const user of ['@ana', '@ben']) {
    from.attempt(`${user} /attack target:Guard 1`);
    from.play(`${user} press On my turn`);
  }
  const archive = read(exported(from));
  archive.kept[1].call = { command: 'forget-me', options: {} };
  const to = openGame();
  to.send('', upload('game import', JSON.stringify(archive)));
  expect(to.play('/fight next')).toMatchObject({
    text: expect.stringMatching(/Mara attacks Guard 1/),
    fight: { waiting: ['Teo'] },
  });
});
