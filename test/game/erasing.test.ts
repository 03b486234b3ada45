import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { inflateRawSync } from 'node:zlib';
import { expect, test } from 'vitest';
import { heardFrom, reconcileServers, serverJoined, serverLeft, sweep } from '#table/pipeline/housekeeping';
import { folder } from '#test/support/server.ts';
import { dump, torgGame, upload } from '#test/support/table.ts';

const DAY = 86_400_000;
const ORIGIN = { serverId: 'terminal', channelId: 'table', userId: 'gm' };

function onDisk() {
  const home = folder();
  const game = torgGame({ path: join(home, 'game.db') });
  const files = () =>
    readdirSync(home)
      .map((name) => readFileSync(join(home, name), 'latin1'))
      .join('');
  // Entries are deflated, so each one ever seen is looked for as it was stored.
  const bodies = new Set();
  const note = () => {
    for (const { deflated_body: body } of dump(game.table)[3]) if (body) bodies.add(body);
  };
  const bytes = () => {
    const disk = files();
    return (
      disk +
      [...bodies]
        .filter((body) => disk.includes(body.slice(0, 200)))
        .map((body) => inflateRawSync(Buffer.from(body, 'latin1')))
    );
  };
  const refuse = (line) => {
    note();
    return game.refuse(line);
  };
  return { ...game, refuse, bytes };
}

test('/game delete asks, then leaves nothing of the game on disk, and spares the others', () => {
  const { play, refuse, bytes } = onDisk();
  play('#b /game start system:torg', '#b /character sample name:Survivor', '@ana /activate power:Probe note:xyzzy');
  expect(refuse('/game delete')).toMatch(/cannot be undone/);
  play('press Delete');
  expect(bytes()).not.toMatch(/Mara|Probe|xyzzy/);
  expect(play('#b /status').text).toMatch(/Survivor/);
});

test('/forget-me leaves nothing of the user on disk, in any game, and the rest play on', () => {
  const { play, attempt, refuse, bytes, table } = onDisk();
  play(
    '@zelda77 press Sample psychic',
    '@zelda77 /character adjust rename:Xyzzy',
    '/game gm user:@zelda77',
    '@zelda77 /activate power:Cloud target:Teo note:plugh',
  );
  play(
    '@ana /activate power:Probe target:Xyzzy dice:15',
    '@ben /activate power:Probe target:Xyzzy secret:true dice:15',
    '/time',
    '/undo',
    '/odds character:Mara power:Probe target:Xyzzy',
  );
  play('/whisper to:Xyzzy text:plugh', '@ben /recover', '/dice stats user:@zelda77', '/log character:Xyzzy');
  attempt('/character transfer character:Guard user:@zelda77');
  play('#b @zelda77 /game start system:alternity', '#b @zelda77 /character sample name:Xyzzy');
  const rolls = dump(table)[5];

  expect(refuse('#c @zelda77 /forget-me')).toMatch(/in 2 games/);
  play('#c @zelda77 press Forget me');
  expect(bytes().match(/.{0,60}(zelda77|Xyzzy|plugh).{0,60}/gi)).toBeNull();
  expect(dump(table)[5]).toEqual(rolls);
  expect(play('/log').text).toMatch(/Erased at a user’s request/);
  expect(refuse('/undo entry:12')).toMatch(/erased by \/forget-me/);
  expect(play('@ben /log entry:13').text).toMatch(/Mara uses Probe on Someone/);
  expect(Object.keys(play('/undo entry:13').characters)).toEqual(['Mara', 'Teo', 'Guard']);
  expect(play('/undo', '/time').characters).toHaveProperty('Mara');
});

test('when the only GM is forgotten, a player can take the chair', () => {
  const { play, refuse } = torgGame();
  refuse('/forget-me');
  expect(play('press Forget me', '@ana /game gm', '@ana /status').text).toMatch(/Guard/);
});

function sweeping() {
  const { table } = torgGame();
  const gamesAfter = (days, absent = true) => {
    table.services.now = () => Date.now() + days * DAY;
    sweep(table.services, () => absent);
    table.finishErasing();
    return dump(table)[0].length;
  };
  return { table, services: table.services, gamesAfter };
}

test('a server that removed the bot is purged after 30 days, unless it is back', () => {
  const { table, services, gamesAfter } = sweeping();
  serverLeft(services, 'terminal');
  serverJoined(services, 'terminal');
  expect(gamesAfter(31)).toBe(1);
  serverLeft(services, 'terminal');
  expect([gamesAfter(60), gamesAfter(62, false), gamesAfter(62)]).toEqual([1, 1, 0]);
  expect(dump(table).flat()).toEqual([]);
});

test('a server with only the commands is purged after a year of silence, and no sooner', () => {
  const { services, gamesAfter } = sweeping();
  serverLeft(services, 'terminal');
  heardFrom(services, 'terminal');
  expect(gamesAfter(300)).toBe(1);
  heardFrom(services, 'terminal');
  reconcileServers(services, () => false);
  expect([gamesAfter(664), gamesAfter(667)]).toEqual([1, 0]);
});

test('an erasure that was cut short is finished later, and its game is out of play meanwhile', () => {
  const { table, refuse, bytes } = onDisk();
  const { buttons } = table.handle({ ...ORIGIN, id: 'a', input: { command: 'game delete', options: {} } }).messages[0];
  table.handle({ ...ORIGIN, id: 'b', input: { button: buttons[0].id } });
  expect(refuse('/status')).toMatch(/no game/);
  expect(bytes()).toMatch(/Mara/);
  table.finishErasing();
  expect(bytes()).not.toMatch(/Mara/);
});

test('an import that nobody places is erased once its button has expired', () => {
  const { table, play, send, refuse } = torgGame();
  send('', upload('game import', play('/game export').reply.file.bytes));
  table.finishErasing();
  expect(dump(table)[0]).toHaveLength(2);
  table.services.now = () => Date.now() + DAY;
  table.finishErasing();
  expect(dump(table)[0]).toHaveLength(1);
  expect(refuse('press Replace')).toMatch(/stale/);
});

test('buttons work a week later, and say that they are stale after 90 days', () => {
  const { play, refuse, table } = torgGame();
  play('@ana /activate power:Probe dice:15');
  table.services.now = () => Date.now() + 8 * DAY;
  sweep(table.services, () => false);
  play('@ana press Maintain');
  table.services.now = () => Date.now() + 99 * DAY;
  expect(refuse('@ana press Maintain')).toMatch(/stale/);
});

test('/forget-me finds a user whom only a waiting button names', () => {
  const game = torgGame();
  game.refuse('/character transfer character:Guard user:@zelda77');
  game.attempt('@zelda77 /forget-me');
  game.play('@zelda77 press Forget me');
  expect(game.table.services.sql.all("SELECT 1 FROM buttons WHERE instr(buttons, 'zelda77')")).toEqual([]);
});

test('/forget-me that is cut short says so, and a second try finishes it', () => {
  const { play, attempt, table } = torgGame({ faults: [] });
  const { db } = table.services.sql;
  db.exec(`CREATE TRIGGER fault BEFORE DELETE ON characters BEGIN SELECT RAISE(ABORT, 'fault'); END`);
  attempt('@ana /forget-me');
  expect(attempt('@ana press Forget me').text).toMatch(/only partly erased. Use \/forget-me again/);
  db.exec('DROP TRIGGER fault');
  attempt('@ana /forget-me');
  expect(play('@ana press Forget me', '/status').characters).not.toHaveProperty('Mara');
});
