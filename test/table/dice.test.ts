import { createHash, createHmac } from 'node:crypto';
import seedrandom from 'seedrandom';
import { expect, test } from 'vitest';
import { commitmentTo, seededDice } from '../../src/table/dice/seeded.ts';
import { dump, torgGame } from '../support/table.ts';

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
  expect(JSON.stringify(dump(table)[3])).not.toContain(hidden);
  expect(play('/dice reveal secret:true').text).toMatch(new RegExp(`${hidden}\nIt made 3 rolls`));
});

test('/dice verify catches a ledger that was tampered with', () => {
  const { play, table } = torgGame();
  play('@ana /check score:1', '/dice reveal');
  table.services.sql.run("UPDATE rolls SET faces = '[21]'");
  expect(play('/dice verify').text).toMatch(/do not check out\nRoll 1 shows 21/);
});

test('/dice stats gives a verdict once there are enough rolls, for the game or a player', () => {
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
