import { describe, expect, test } from 'vitest';
import { torgGame } from '#test/support/table.ts';

// A face of 11 gives a bonus of 0, so each total here is the attribute that the roll used.

describe('a sheet that was changed after a roll', () => {
  test.each([
    ['counts in a bare /fix', '', 13],
    ['does not count in a /fix of an option', 'note:again', 10],
    ['does not count in a /fix of the typed faces', 'dice:12', 10],
  ])('and after further play %s', (_, correction, total) => {
    const { play } = torgGame();
    play('@ana /check skill:Mind dice:11', '@ana /recover', '@ana /character torg name:Mara mind:13');
    expect(play(`/fix entry:9 ${correction}`).events).toMatchObject([{ total }]);
  });

  test('counts for the character to whom the roll is given', () => {
    const { play } = torgGame();
    play('@ana /check skill:Mind dice:11', '@ben /character torg name:Teo mind:13');
    expect(play('/fix character:Teo').events).toMatchObject([{ character: 'Teo', total: 13 }]);
  });

  test('lets the roll use a power that was missing from it', () => {
    const { play } = torgGame();
    play('@ana /activate power:Probe dice:11', '@ana /power torg name:Sense difficulty:7 strain:5');
    expect(play('/fix power:Sense').events[0]).toMatchObject({ difficulty: 7, success: true });
  });

  test('does not count if the change made the character an NPC', () => {
    const { play, refuse } = torgGame();
    play('@ana /check skill:Mind dice:11', '@ben /recover');
    refuse('/character torg name:Mara mind:13 npc:true');
    expect(play('press Make an NPC', '/fix entry:9').events).toMatchObject([{ total: 10 }]);
  });

  test('does not count if the change hid the character', () => {
    const { play } = torgGame();
    play('/check character:Guard skill:Mind dice:11', '@ben /recover');
    play('/character torg name:Guard mind:13 hidden:true');
    expect(play('/fix entry:9').events).toMatchObject([{ total: 9 }]);
  });
});

describe('a later entry that set a character’s points', () => {
  test('still leaves a point spent by a reaction to an earlier roll', () => {
    const { play } = torgGame();
    play('@ben /activate power:Probe dice:5', '@ben /character torg name:Teo possibilities:5');
    expect(play('@ben press Possibility dice:2').characters.Teo.possibilities).toBe(4);
  });

  test('keeps its number when an earlier setting of them is corrected', () => {
    const { play } = torgGame();
    play('/character torg name:Teo possibilities:5', '/character torg name:Teo possibilities:7');
    expect(play('/fix entry:9 set:possibilities=1').characters.Teo.possibilities).toBe(7);
  });

  test('keeps its number if it made the character', () => {
    const { play } = torgGame();
    play('/time for:1', '@cy /character torg name:Late possibilities:4');
    expect(play('/fix entry:9 for:2').characters.Late).toMatchObject({ time: 20, possibilities: 4 });
  });
});

describe('a correction of a sheet’s entry', () => {
  test('asks whose the sheet is, if the new name makes a character', () => {
    const { play, attempt } = torgGame();
    play('/character torg name:Guard mind:12');
    expect(attempt('/fix entry:9 set:name=Spy').buttons).toEqual(['NPC', 'Hidden NPC', 'Make it mine']);
    expect(play('press Hidden NPC', '/character show character:Spy').text).toMatch(/Mind 12/);
    expect(play('/character show character:Guard').text).toMatch(/Mind 9/);
    expect(play('@ana /status').text).not.toMatch(/Spy/);
  });

  test.each([
    ['npc:', 'name:Teo mind:12', 'npc=true'],
    ['name:', 'name:Guard mind:12 npc:true', 'name=Teo'],
  ])('asks before a corrected %s takes a character from their player', (_, options, correction) => {
    const { play, refuse } = torgGame();
    play(`/character torg ${options}`);
    expect(refuse(`/fix entry:9 set:${correction}`)).toMatch(/^Teo is played by/);
    expect(play('press Go ahead').text).toMatch(/The GM corrected entry 9/);
    expect(play('/check character:Teo skill:Mind dice:11').events).toMatchObject([{ total: 12 }]);
    expect(refuse('@ben /recover character:Teo')).toMatch(/GM/);
  });

  test('reaches a character who has since been deleted', () => {
    const { play, refuse } = torgGame();
    refuse('/character delete character:Guard');
    play('press Delete');
    expect(play('/fix entry:7 set:mind=12').text).toMatch(/Mind 12/);
  });
});
