import { describe, expect, test } from 'vitest';
import { alternityGame, armedGame, torgGame } from '#test/support/table.ts';

function withThug() {
  const game = torgGame();
  game.play('/character torg name:Thug hidden:true possibilities:3');
  return game;
}

describe('a correction of a fight’s start', () => {
  test('leaves each copy with its own damage', () => {
    const { play } = withThug();
    play('/fight start with:1 guard, 2 Thug', '/damage character:Thug 2 amount:14');
    const { characters } = play('/fix entry:10 set:with=2 guards, 2 Thug');
    expect(['Guard 2', 'Thug 1', 'Thug 2'].map((name) => characters[name].shock)).toEqual([0, 0, 2]);
  });

  test('leaves a later copy its number', () => {
    const { play } = withThug();
    play('/fight start with:2 Thug', '/fight add character:1 Thug', '/damage character:Thug 3 amount:14');
    const { characters } = play('/fix entry:10 set:with=3 Thug');
    expect([1, 2, 3, 4].map((number) => characters[`Thug ${number}`].shock)).toEqual([0, 0, 2, 0]);
  });

  test('gives the copies the prepared sheet as it now stands', () => {
    const { play } = withThug();
    play('/fight start with:2 Thug', '/character torg name:Thug possibilities:7');
    expect(play('/fix entry:10').characters['Thug 2'].possibilities).toBe(7);
  });
});

describe('a correction of an asked check', () => {
  function answered() {
    const game = torgGame();
    game.play('/check ask:the party skill:find difficulty:10', '@ana press Roll dice:15');
    return game;
  }

  test('reaches the answers that were given, and those to come', () => {
    const { play, attempt } = answered();
    expect(attempt('/fix entry:9 difficulty:20').text).toMatch(/10 .*success.* → Failure/);
    expect(play('press Go ahead', '@ben /log entry:10').text).toMatch(/^Failure.*vs DN 20/s);
    expect(play('@ben press Roll dice:15').events[0]).toMatchObject({ difficulty: 20 });
  });

  test('leaves an answer the difficulty that it was given for itself', () => {
    const { play } = answered();
    play('/fix entry:10 difficulty:5', '/fix entry:9 difficulty:8');
    expect(play('/log entry:11').text).toMatch(/vs DN 5/);
  });

  test('leaves the answers to another request alone', () => {
    const { play, attempt } = answered();
    play('/check ask:Mara skill:Mind difficulty:10', '@ana press Roll dice:15');
    attempt('/fix entry:9 difficulty:20');
    expect(play('press Go ahead', '/log entry:12').text).toMatch(/vs DN 10/);
  });

  test('does not put the GM’s note on the answers', () => {
    const { play, attempt } = answered();
    attempt('/fix entry:9 difficulty:20 note:plugh');
    expect(play('press Go ahead', '/log entry:10').text).not.toMatch(/plugh/);
  });

  test.each([
    ['moves an answer to the new target', [], 'Guard'],
    ['leaves an answer the target that it was given for itself', ['/fix entry:11 target:Mara'], 'Mara'],
  ])('%s', (_, earlier, patient) => {
    const { play } = torgGame();
    play('/damage character:Mara, Teo, Guard amount:12');
    play('/check ask:Mara skill:first aid target:Teo', '@ana press Roll dice:19', ...earlier);
    const { characters } = play('/fix entry:10 target:Guard');
    expect(Object.keys(characters).filter((name) => characters[name].shock === 0)).toEqual([patient]);
  });

  test('names no command that users lack', () =>
    expect(answered().refuse('/fix entry:9 effect:3')).toMatch(/^Entry 9 has no option “effect”/));
});

test('a hit that a correction has dropped is in no recap, and a player’s log does not report it', () => {
  const { play, attempt } = armedGame('torg');
  play('@ana /attack target:Guard 1 dice:3', '/attack character:Guard 1 target:Teo dice:19');
  attempt('@ana press Possibility dice:19');
  expect(play('press Go ahead').characters.Teo.shock).toBe(0);
  for (const line of ['@ben /recap', '@ben /log', '@ben /log entry:17'])
    expect(play(line).text).not.toMatch(/attacks Teo|Teo is hurt/);
});

describe('Clear the fallen', () => {
  function won() {
    const game = alternityGame();
    game.play('/character adjust character:Guard rename:Spy', '/fight start with:3 guards');
    game.play('/damage character:Guard 1, Guard 2 amount:10s', '/damage character:Guard 3 amount:9m', '/fight end');
    return game;
  }

  test('spares a prisoner who has woken and been named', () => {
    const { play } = won();
    const { characters } = play('/character adjust character:Guard 1 rename:Holt', 'press Clear the fallen');
    expect(Object.keys(characters)).toEqual(['Ilse', 'Kell', 'Spy', 'Holt']);
  });

  test('gives back one whom a correction leaves barely hurt', () => {
    const { play, attempt } = won();
    play('press Clear the fallen');
    const fixed = attempt('/fix entry:12 amount:1s');
    expect(Object.keys((fixed.ok ? fixed : play('press Go ahead')).characters)).toEqual([
      'Ilse',
      'Kell',
      'Spy',
      'Guard 3',
    ]);
  });
});

describe('after a fight', () => {
  function fought() {
    const game = withThug();
    game.play('/fight start with:2 Thug', '/fight end');
    return game;
  }
  const thugs = ({ characters }) => Object.keys(characters).filter((name) => name.startsWith('Thug'));

  test.each([
    ['The copies', ['Thug']],
    ['The prepared sheet', ['Thug 1', 'Thug 2']],
  ])('a name that could mean the prepared sheet or its copies is asked about: %s', (answer, left) => {
    const { play, attempt } = fought();
    expect(attempt('/character delete character:Thug').text).toMatch(/could mean the prepared sheet, or its copies/);
    attempt(`press ${answer}`);
    expect(thugs(play('press Delete'))).toEqual(left);
  });

  test('a game that is full of copies offers to clear them', () => {
    const { play, attempt } = withThug();
    for (let fight = 0; fight < 4; fight++) play('/fight start with:24 Thug', '/fight end');
    expect(attempt('/fight start with:2 Thug').buttons).toEqual(['Clear the copies']);
    expect(thugs(play('press Clear the copies'))).toEqual(['Thug']);
  });
});

test.each([
  ['torg', torgGame, 'possibilities:3', { possibilities: 3 }],
  ['alternity', alternityGame, 'personality:13 last-resort:3', { lastResort: 3 }],
])('fresh copies in %s have the points that their original has spent', (system, open, points, full) => {
  const { play } = open();
  play(`/character ${system} name:Duellist npc:true ${points}`, '/spend character:Duellist amount:2');
  expect(play('/fight start with:2 Duellist').characters['Duellist 2']).toMatchObject(full);
});

describe('a correction goes by the game as it was then', () => {
  test('and is refused a pass for someone who was not awaited', () => {
    const { play, refuse } = withThug();
    play('/fight start with:2 Thug', '/fight pass character:Mara');
    expect(refuse('/fix entry:11 character:Thug 1')).toMatch(/not Thug 1’s turn/);
  });

  test('in which a group had members who have since been deleted', () => {
    const { play, attempt } = withThug();
    play('/fight start with:2 Thug', '/condition character:Mara name:Shaken');
    attempt('/character delete character:Thug 1');
    play('press Delete');
    expect(play('/fix entry:11 character:all Thug').text).toMatch(/Shaken: Thug 1 and 2/);
  });

  test('and a later command for a group follows who is then in the fight', () => {
    const { play } = withThug();
    play('/fight start with:2 Thug', '/fight remove character:Teo', '/condition character:all Thug name:Shaken');
    expect(play('/fix entry:11 character:Thug 2').characters['Thug 2'].effects).toEqual([]);
  });

  test('and leaves a sheet’s later change where it is, once play has drawn on that sheet', () => {
    const { play } = withThug();
    play('/time for:2', '/fight start with:2 Thug', '/character torg name:Thug possibilities:9');
    expect(play('/fix entry:10 for:1').characters['Thug 1'].possibilities).toBe(3);
  });
});

describe('a later entry that a correction overrules', () => {
  test('has none of its old lines in a player’s log, once it is dropped', () => {
    const { play, attempt } = armedGame('torg');
    play('@ana /attack target:Guard 1 dice:3', '/attack character:Guard 1 target:Teo dice:19');
    expect(play('@ben /log entry:17').text).toMatch(/shock/);
    attempt('@ana press Possibility dice:19');
    expect(play('press Go ahead', '@ben /log entry:17').text).not.toMatch(/shock/);
  });

  test('is told anew to players without the NPC’s numbers, and without naming a correction that they cannot see', () => {
    const { play, attempt } = torgGame();
    play('/character torg name:Guard mind:9 dexterity:2', '@ana /attack target:Guard dice:11');
    attempt('/fix entry:9 set:dexterity=27');
    play('press Go ahead');
    expect(play('/log entry:10').text).toMatch(/^Miss.*27.*changed by 11/s);
    const { text } = play('@ben /log entry:10');
    expect(text).toMatch(/^Miss.*changed by a correction/s);
    expect(text).not.toMatch(/27/);
  });

  test('is gone for players, where a secret hit is now a miss', () => {
    const { play, attempt } = armedGame('torg');
    play('/character torg name:Teo dexterity:2', '/attack character:Guard 1 target:Teo secret:true dice:15');
    attempt('/fix entry:16 set:dexterity=27');
    const { text } = play('press Go ahead', '@ben /log entry:17');
    expect(text).toMatch(/none of it happened/);
    expect(text).not.toMatch(/Guard/);
  });

  test('stays dropped when the correction is reversed, until it is itself corrected', () => {
    const { play, attempt } = torgGame();
    play('@ana /activate power:Probe dice:15', '@ana /maintain');
    attempt('/fix entry:9 dn-modifier:9');
    expect(play('press Go ahead', '/fix entry:9 dn-modifier:0').characters.Mara.time).toBe(10);
    expect(play('/fix entry:10').characters.Mara.time).toBe(20);
  });

  test('cannot be read, where it was a whisper', () => {
    const { play, attempt, refuse } = alternityGame();
    play('@ana /activate power:Contact target:Kell dice:2', '@ana /whisper to:Kell text:psst');
    attempt('/fix entry:9 dice:20');
    play('press Go ahead');
    expect(refuse('@ben press Read')).toMatch(/never said/);
  });
});

test('the GM is told when a correction gives a copy’s number to another', () => {
  const { play, attempt } = torgGame();
  play('/fight start with:2 Guard', '/damage character:Guard 1 amount:35', '/fight end');
  play('press Clear the fallen', '/fight start with:1 Guard');
  expect(attempt('/fix entry:10 amount:10').text).toMatch(/its Guard 1 becomes Guard 3/);
});

describe('the name of a prepared NPC whose copies are in a fight', () => {
  function fighting() {
    const game = withThug();
    game.play('/fight start with:2 Thug');
    return game;
  }

  test('is not taken for the prepared sheet by a command for one character', () =>
    expect(fighting().refuse('/character adjust character:Thug shock:3')).toMatch(/or one of its copies/));

  test('names that sheet after “prepared”, and makes no new one', () => {
    const { characters } = fighting().play('/character torg name:prepared Thug possibilities:7');
    expect([characters.Thug.possibilities, characters['prepared Thug']]).toEqual([7, undefined]);
  });
});
