import { describe, expect, test } from 'vitest';
import { armedGame, torgGame } from '#test/support/table.ts';

const totalsIn = ({ events }) => Object.fromEntries(events.map(({ character, total }) => [character, total]));

describe('a roll that /fix gives to another character', () => {
  test.each([
    ['Mara, Guard', { Mara: 12, Guard: 7 }],
    ['Teo, Guard', { Teo: 8, Guard: 11 }],
    ['Guard, Mara', { Guard: 7, Mara: 12 }],
    ['Guard', { Guard: 11 }],
  ])('passes a leaver’s die to the newcomer, and leaves the others theirs: %s', (names, totals) => {
    const { play } = torgGame();
    // The bonuses are +2 for Mara and −2 for Teo. Both have Mind 10, and the Guard has 9.
    play('/check character:Mara, Teo skill:Mind dice:15 7');
    const fixed = play(`/fix character:${names}`);
    expect(totalsIn(fixed)).toEqual(totals);
    expect(fixed.text).not.toMatch(/roll \d/);
  });

  test('gives back the Possibility that was spent on it, for good', () => {
    const { play } = torgGame();
    play('@ana /activate power:Probe dice:5', '@ana press Possibility dice:12');
    const unspent = { Mara: { possibilities: 3 }, Teo: { possibilities: 3 } };
    expect(play('/fix character:Teo').characters).toMatchObject(unspent);
    expect(play('/fix character:Mara').characters).toMatchObject(unspent);
  });

  test('asks before it lets them act out of turn', () => {
    const { play, refuse } = armedGame('torg');
    play('/fight start with:Guard 1, Guard 2', '@ana /attack target:Guard 1 dice:3');
    expect(refuse('/fix character:Guard 2')).toMatch(/not Guard 2’s turn/);
    expect(play('press Go ahead').events[0]).toMatchObject({ character: 'Guard 2' });
  });

  test('finds them by the start of their name', () => {
    const { play } = torgGame();
    play('@ana /check skill:Mind dice:11');
    expect(totalsIn(play('/fix character:Gua'))).toEqual({ Guard: 9 });
  });
});

describe('a later command for a group', () => {
  const shakenIn = ({ characters }) => Object.keys(characters).filter((name) => characters[name].effects.length > 0);

  test.each([
    ['Guards', ['Guard 1', 'Guard 2', 'Guard 3']],
    ['Mar, Guards', ['Mara', 'Guard 1', 'Guard 2', 'Guard 3']],
    ['Guard 1, Guard 2', ['Guard 1', 'Guard 2']],
  ])('reaches a member whom a correction adds, if its words cover them: %s', (names, shaken) => {
    const { play } = torgGame();
    play('/character group count:2', `/condition character:${names} name:Shaken`);
    expect(shakenIn(play('/fix entry:9 set:count=3'))).toEqual(shaken);
  });

  test('reaches a hidden member, if the GM gave it', () => {
    const { play } = torgGame();
    play('/character torg name:Guard hidden:true', '/character group count:2');
    play('/condition character:Guards name:Shaken');
    expect(shakenIn(play('/fix entry:10 set:count=3'))).toEqual(['Guard 1', 'Guard 2', 'Guard 3']);
  });

  test('passes over a hidden member, if a player gave it', () => {
    const { play } = armedGame('torg');
    play('/character torg name:Guard 3 hidden:true', '@ana /attack target:Guards dice:2');
    expect(play('/fix entry:16 set:name=Guard 2', '@ana /log entry:17').text).toMatch(/Guard 1 and 3/);
  });

  test('reaches a character whom a correction renames into it', () => {
    const { play } = armedGame('torg');
    play('/character adjust character:Guard 3 rename:Holt', '/condition character:Guards name:Shaken');
    expect(shakenIn(play('/fix entry:16 set:rename=Guard 4'))).toEqual(['Guard 1', 'Guard 2', 'Guard 4']);
  });

  test('reaches a member whom a correction leaves in the fight', () => {
    const { play } = torgGame();
    play('/fight start with:2 Guard', '/fight remove character:Guard 2', '/condition character:Guards name:Shaken');
    expect(shakenIn(play('/fix entry:10 character:Teo'))).toEqual(['Guard 1', 'Guard 2']);
  });
});

test('a later command keeps to its character when a correction takes away the name that it used', () => {
  const { play } = torgGame();
  play('/character adjust character:Guard rename:Holt', '/character adjust character:Holt shock:3');
  expect(play('/fix entry:9 set:rename=Spy').characters.Spy.shock).toBe(3);
});

test('the GM is told when a correction revives someone whose turn has gone by', () => {
  const { play, attempt } = torgGame();
  play('/fight start with:2 Guard', '/damage character:Guard 2 amount:35');
  play('@ana /fight pass', '@ben /fight pass', '/attack target:Mara dice:2');
  expect(attempt('/fix entry:10 amount:1').text).toMatch(/with no turn for Guard 2/);
});
