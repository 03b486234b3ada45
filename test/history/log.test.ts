import { describe, expect, test } from 'vitest';
import { armedGame, insist, torgGame } from '#test/support/table.ts';

const rowOf = ({ text }, entry) => text.split('\n').find((line) => line.startsWith(`${entry} `));

test.each(['/log entry:99', '/undo entry:99', '/fix entry:99'])('%s is refused, as there is no such entry', (line) =>
  expect(torgGame().refuse(line)).toMatch(/There is no entry 99/),
);

test('a button of an entry in a private thread is refused outside it', () => {
  const { send } = torgGame();
  const thread = { channelId: 'den', parentId: 'table', privateThread: true };
  const { reply } = send('@ana', { command: 'attack', options: { target: 'Teo', dice: '19' } }, thread);
  const { id } = reply.messages[0].buttons.find(({ label }) => label.startsWith('Defend'));
  expect(send('@ben', { button: id, values: {} }).text).toMatch(/private thread/);
});

test('the log links to an entry’s message once it has been posted', () => {
  const { play, table } = torgGame();
  const { gameId, entry } = play('@ana /roll formula:d6').reply;
  const logged = () => JSON.stringify(play(`/log entry:${entry}`).reply.messages);
  expect(logged()).not.toContain('terminal/table');
  table.link(gameId, entry, '1234');
  table.saveDeferred();
  expect(logged()).toContain('terminal/table/1234');
});

test('an erased entry says so, and has nothing else', () => {
  const { play, attempt } = torgGame();
  play('@ana /activate power:Probe');
  attempt('@ana /forget-me');
  expect(play('@ana press Forget me', '/log entry:9').text.trim()).toBe('Erased at a user’s request');
});

describe('a later entry that corrections play again', () => {
  /** Entry 9 gives Mara a point of shock, and in entry 10 she activates Probe. */
  function played() {
    const game = torgGame();
    game.play('@ana /character adjust shock:1', '@ana /activate power:Probe dice:15');
    const correct = (options) => insist(game, `/fix ${options}`);
    return { ...game, correct, row: (entry) => rowOf(game.play('/log'), entry) };
  }

  test('is not marked if it ends as it did', () => {
    const { correct, row } = played();
    correct('entry:9 set:shock=2');
    expect(row(10)).not.toMatch(/changed/);
  });

  test('is told as the newest of them left it', () => {
    const { play, attempt } = torgGame();
    play('/character torg name:Guard dexterity:2', '@ana /attack target:Guard dice:11');
    for (const dexterity of [27, 3]) {
      attempt(`/fix entry:9 set:dexterity=${dexterity}`);
      play('press Go ahead');
    }
    expect(rowOf(play('/log'), 10)).toMatch(/^10 Hit.*changed by 12$/);
  });

  test('passes no mark on to its own later correction', () => {
    const { correct, row } = played();
    correct('entry:9 set:penalty=9');
    correct('entry:10 dn-modifier:9');
    expect(row(12)).toMatch(/^12 Failure.*replaces 10$/);
  });

  test('is marked for the GM alone, if nothing that players saw has changed', () => {
    const { play } = torgGame();
    play('/character torg name:Guard dexterity:10', '@ana /attack target:Guard dice:2');
    play('/fix entry:9 set:dexterity=11');
    expect(rowOf(play('/log'), 10)).toMatch(/changed by 11/);
    expect(rowOf(play('@ana /log'), 10)).not.toMatch(/changed/);
  });

  test('still stands for the GM, where a secret hit is now a miss', () => {
    const { play, attempt } = armedGame('torg');
    play('/character torg name:Teo dexterity:2', '/attack character:Guard 1 target:Teo secret:true dice:15');
    attempt('/fix entry:16 set:dexterity=27');
    expect(rowOf(play('press Go ahead', '/log'), 17)).toMatch(/Miss.*changed by 18$/);
  });

  test('is dropped without the entries around it', () => {
    const { play, attempt } = torgGame();
    play('@ana /activate power:Probe dice:15', '@ana /character adjust shock:1', '@ana /maintain');
    attempt('/fix entry:9 dn-modifier:9');
    const log = play('press Go ahead', '/log');
    expect([rowOf(log, 10), rowOf(log, 11)]).toEqual([
      expect.not.stringMatching(/dropped/),
      expect.stringMatching(/dropped by 12/),
    ]);
  });
});

describe('once a player’s character has become an NPC', () => {
  const WITHHELD = 'The rest is an NPC’s now, and so the GM’s to tell.';

  function takenOver(...lines) {
    const game = armedGame('torg');
    game.play(...lines);
    game.attempt('/character torg name:Mara npc:true');
    game.play('press Make an NPC');
    return game;
  }

  test.each([
    ['what her player wrote', 'note:Sorry', ['“Sorry”', WITHHELD]],
    ['no more than that', '', [WITHHELD]],
  ])('players are told why her roll is missing, and %s', (_, note, lines) => {
    const { play } = takenOver(`@ana /attack target:Teo dice:15 ${note}`);
    const [body] = play('@ben /log entry:16').text.split('\n\n');
    expect(body.split('\n').slice(1)).toEqual(lines);
  });

  test('her rolls are open again when she is given back to a player', () => {
    const { play, attempt } = takenOver('@ana /attack target:Teo dice:15');
    const [confirm] = attempt('/character transfer character:Mara user:@ana').buttons;
    expect(play(`press ${confirm}`, '@ben /log entry:16').text).toMatch(/Pistol 12/);
  });

  test('players still see their own later rolls against her', () =>
    expect(takenOver().play('@ben /attack target:Mara dice:3', '@ben /log entry:17').text).toMatch(/Pistol 12/));

  test('players still see their earlier rolls against other NPCs', () =>
    expect(takenOver('@ben /attack target:Guard 1 dice:3').play('@ben /log entry:16').text).toMatch(/Pistol 12/));

  test('an undo of that hides nothing when she is later deleted', () => {
    const { play, attempt } = takenOver('@ana /attack target:Teo dice:15');
    play('/undo');
    attempt('/character delete character:Mara');
    expect(play('press Delete', '@ben /log entry:16').text).toMatch(/Pistol 12/);
  });
});
