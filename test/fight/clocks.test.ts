/** @module-tag slow */
import { describe, expect, test } from 'vitest';
import { alternityGame, openGame, torgGame } from '#test/support/table.ts';

const GAMES = { torg: torgGame, alternity: alternityGame };
const START = '/fight start with:Guard';
const rest = (span) => `@ana /recover for:${span}`;

/** Whether the answer matters, what has happened, and any more options of /fight start. Ana is the one who is ahead. */
const CASES = {
  torg: [
    [false, 'nobody is ahead', ['@ben /character adjust shock:3']],
    [false, 'the others are well and idle', [rest('10m')]],
    [false, 'only the one ahead is hurt', ['@ana /character adjust wounds:1', rest('10m')]],
    [false, 'the one who is hurt is away', ['@ben /character adjust shock:3 away:true', rest('10m')]],
    [false, 'the one who is hurt is left out', ['@ben /character adjust shock:3', rest('10m')], 'heroes:Mara'],
    [false, 'the one ahead is left out', ['@ben /character adjust shock:3', rest('10m')], 'heroes:Teo'],
    [
      false,
      'the one who is hurt is as far ahead',
      ['@ben /character adjust wounds:1', '@ben /recover for:10m', rest('10m')],
    ],
    [true, 'another has shock', ['@ben /character adjust shock:3', rest('10m')]],
    [true, 'another has a K', ['@ben /character adjust k:true', rest('10m')]],
    [true, 'another has a wound, and an hour goes by', ['@ben /character adjust wounds:1', rest('1h')]],
    [true, 'another has a wound, and days go by', ['@ben /character adjust wounds:1', rest('2d')]],
    [true, 'another keeps a power up', ['@ben /activate power:Probe dice:15', rest('10m')]],
    [true, 'an NPC has shock', ['/character adjust character:Guard shock:3', rest('10m')]],
  ],
  alternity: [
    [false, 'nobody is ahead', ['@ben /character adjust pp:1']],
    [false, 'the others are well and idle', [rest('2h')]],
    [false, 'the others are well and idle for days', [rest('9d')]],
    [false, 'only the one ahead has spent points', ['@ana /character adjust pp:1', rest('2h')]],
    [false, 'the one who has spent points is away', ['@ben /character adjust pp:1 away:true', rest('2h')]],
    [false, 'another has a wound, which only rest mends', ['@ben /character adjust wounds:2', rest('9d')]],
    [true, 'another has spent points', ['@ben /character adjust pp:1', rest('2h')]],
    [true, 'another is nearer to a recovery check', ['@ben /character adjust pp:1', rest('10m')]],
    [true, 'another has stun', ['@ben /character adjust stun:3', rest('2h')]],
    [true, 'another has spent points, and days go by', ['@ben /character adjust pp:1', rest('9d')]],
    [true, 'another keeps a power up', ['@ben /activate power:Contact dice:9', rest('10m')]],
    [true, 'an NPC has spent points', ['/character adjust character:Guard pp:1', rest('2h')]],
  ],
};

/** Reads the sheets after the fight too, since their timers are not shown during one. */
function sheetsAfter({ play }, line) {
  const { characters } = play(line);
  const read = () => Object.keys(characters).map((name) => play(`/character show character:${name}`).text);
  const during = read();
  play('/fight end');
  return [...during, ...read()].join('\n');
}

describe.each(Object.keys(GAMES))('in %s, /fight start', (system) => {
  const cases = CASES[system].map(([matters, name, lines, options = '']) => [
    matters ? 'asks about clocks' : 'does not ask',
    name,
    { matters, lines, start: `${START} ${options}` },
  ]);

  test.each(cases)('%s when %s', (_asks, _name, { matters, lines, start }) => {
    const game = GAMES[system]();
    game.play(...lines);
    const [caughtUp, synced] = ['catch-up', 'sync'].map((clocks) =>
      sheetsAfter(openGame(game.save()), `${start} clocks:${clocks}`),
    );
    expect({ differ: caughtUp !== synced, asks: !game.attempt(start).ok }).toEqual({ differ: matters, asks: matters });
  });

  const asked = () => {
    const game = GAMES[system]();
    game.play(`@ben /character adjust ${system === 'torg' ? 'shock:3' : 'pp:1'}`, rest('2h'));
    return { ...game, question: game.attempt(START) };
  };

  test('asks in private, says who is ahead and for whom it matters, and names no option', () => {
    const { question } = asked();
    expect(question.private).toBe(true);
    expect(question.text).toMatch(
      /^(Mara|Ilse) has played 2h more than the rest\. Does that time pass for (Teo|Kell) too/,
    );
    expect([question.text, ...question.buttons].join(' ')).not.toMatch(/clocks|catch-up|\w:\w/);
  });

  test.each([
    ['Catch up (the time passes)', 'catch-up'],
    ['Sync (start as they are)', 'sync'],
  ])('takes %s as clocks:%s', (label, clocks) => {
    expect(asked().play(`press ${label}`).characters).toEqual(asked().play(`${START} clocks:${clocks}`).characters);
  });
});
