import { createHash, createHmac } from 'node:crypto';
import { join } from 'node:path';
import seedrandom from 'seedrandom';
import { expect, test } from 'vitest';
import { openTable } from '#bin/wiring';
import { commitmentTo, seededDice } from '#table/dice/seeded';
import { Journal } from '#table/journal/journal';
import { say } from '#terminal/say';
import { replyJson } from '#terminal/text';
import { folder } from '#test/support/server.ts';
import { dump, openGame, torgGame, upload } from '#test/support/table.ts';

const SECRET = '000102030405060708090a0b0c0d0e0f101112131415161718191a1b1c1d1e1f';
const hexIn = ({ text }) => text.match(/[0-9a-f]{64}/g);

test('the method is frozen, as docs/dice.md gives it', () => {
  expect(commitmentTo(SECRET)).toBe('630dcd2966c4336691125448bbb25b4ff412a49c732db2c8abc1b8581bd710dd');
  expect([1, 2, 11].map((n) => [20, 20, 4, 12].map(seededDice(SECRET, n)))).toEqual([
    [16, 6, 3, 2],
    [15, 1, 2, 11],
    [15, 9, 2, 12],
  ]);
});

test('a revealed secret matches the commitment posted at the start, and gives the faces that were shown', () => {
  const { play } = torgGame();
  const [commitment] = hexIn(play('@ana /dice commitment'));
  const shown = [1, 2, 3].map(() => play('@ana /check score:10').events[0].roll.faces);
  const [revealed, secret, next] = hexIn(play('/dice reveal'));
  const key = Buffer.from(secret, 'hex');
  expect([revealed, createHash('sha256').update(key).digest('hex')]).toEqual([commitment, commitment]);
  for (const [index, faces] of shown.entries()) {
    const random = seedrandom(
      createHmac('sha256', key)
        .update(`${index + 1}`)
        .digest('hex'),
    );
    expect(faces.map(() => Math.floor(random() * 20) + 1)).toEqual(faces);
  }
  expect(hexIn(play('@ana /dice commitment'))[0]).toBe(next);
  expect(play(`@ana /dice verify commitment:\`${commitment.toUpperCase()}\``).text).toMatch(/^3 rolls checked/);
});

test('typed dice use no roll, and secret rolls and NPCs use the hidden secret, revealed only on request', () => {
  const { play, refuse, table } = torgGame();
  play(
    '@ana /check score:1 dice:5',
    '@ana /check score:1 secret:true',
    '@ana /activate power:Probe target:Guard',
    '/check score:1',
    '@ben /check score:1',
  );
  expect(refuse('/dice verify')).toMatch(/not revealed/);
  const hidden = dump(table)[4].find(({ stream }) => stream === 'hidden').secret;
  expect(play('/dice reveal').text).toMatch(/made 1 roll\./);
  const journal = JSON.stringify([...new Journal(table.services.sql, 1).oldestFirst()]);
  expect([journal.includes(hidden), journal.includes(dump(table)[4][0].secret)]).toEqual([false, true]);
  expect(play('/dice reveal secret:true').text).toMatch(new RegExp(`${hidden}\nIt made 3 rolls`));
});

test('/dice verify catches a ledger that was tampered with', () => {
  const { play, table } = torgGame();
  play('@ana /check score:1', '/dice reveal');
  table.services.sql.run("UPDATE rolls SET faces = '[21]'");
  expect(play('/dice verify').text).toMatch(/do not check out\nRoll 1 shows 21/);
});

test('/dice stats gives a verdict once there are enough rolls, for the game or a player', { tags: 'slow' }, () => {
  const { play, table } = torgGame();
  play(...Array(120).fill('@ana /check score:1'), '@ben /check score:1');
  expect(play('/dice stats').text).toMatch(/^These dice look fair/);
  expect(play('/dice stats user:@ben').text).toMatch(/^Too few rolls/);
  table.services.sql.run("UPDATE rolls SET sizes = '[20]', faces = '[19]' WHERE n % 2");
  expect(play('/dice stats').text).toMatch(/^This spread is unusual/);
});

test('/dice stats counts each open d20 of every series, and no other die', () => {
  const { play, table } = torgGame();
  play('@ana /check score:1', '/dice reveal', '@ana /check score:1', '@ana /check score:1', '/check score:1');
  table.services.sql.run("UPDATE rolls SET sizes = '[20,4,20]', faces = '[20,3,1]'");
  const { text } = play('/dice stats');
  expect(text).toMatch(/6 d20s, averaging 10\.5/);
  expect([...text.matchAll(/^`?(\d\d) \S+ ([1-9])/gm)].map(([, face, count]) => [face, count])).toEqual([
    ['01', '3'],
    ['20', '3'],
  ]);
});

test('the card that starts or imports a game has its commitments', () => {
  const { play, send } = openGame();
  expect(hexIn(play('/game start system:torg'))).toEqual(hexIn(play('/dice commitment')));
  const imported = send('#new', upload('game import', play('/game export').reply.file.bytes));
  expect(hexIn(imported)).toEqual(hexIn(play('#new /dice commitment')));
});

test('a seed serves only the game that was started with it', () => {
  const next = (started, reopened) => {
    const path = join(folder(), 'seed.db');
    const tableWith = (seed) => openTable(path, undefined, seed);
    const [first, second] = [tableWith(started), tableWith(reopened)];
    say(first, '/game start system:torg');
    const commitment = hexIn(replyJson(say(second, '/dice reveal').reply)).at(-1);
    for (const table of [first, second]) table.services.sql.close();
    return commitment;
  };
  expect(next('a', 'a')).toBe(next('a', 'a'));
  expect(next(undefined, 'a')).not.toBe(next(undefined, 'a'));
  expect(next('b', 'a')).not.toBe(next('b', 'a'));
});

test('a formula that can never be rolled draws no die, and one that fails on its faces spends them', () => {
  const { refuse, attempt, play } = torgGame();
  expect(refuse('@ana /roll formula:1d(1d20-7)/0')).toBe(refuse('@ana /roll formula:1d(1d20-7)/0 secret:true'));
  const tries = Array.from({ length: 12 }, () => attempt('@ana /roll formula:1d(1d20-7)'));
  const { text } = tries.find(({ ok }) => !ok);
  expect(play(`@ben /log entry:${text.match(/spent, as entry (\d+)/)[1]}`).text).toMatch(
    /^A roll is spent on a refused command.*open roll/s,
  );
  expect(play('/dice reveal').text).toMatch(/made 12 rolls/);
});
