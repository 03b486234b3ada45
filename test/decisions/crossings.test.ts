// Cases in which one decision meets another, or meets an undo, a refusal or a private thread.
import { expect, test } from 'vitest';
import { MOST_REPLAYED } from '#table/journal/entry';
import { readAddress } from '#terminal/line';
import { alternityGame, armedGame, idOf, importedGame, postedAfter, torgGame } from '#test/support/table.ts';

const DEN = { channelId: 'den', parentId: 'table', privateThread: true };
const MARAS_SAVE = { kind: 'save', character: 'Mara' };

/** Mara is felled and then tended, so her Defend has to wait for the GM. */
function defending(...settings) {
  const game = armedGame('torg');
  game.play(
    ...settings,
    '/weapon name:Cannon damage:22 skill:fire combat',
    '/attack weapon:Cannon target:Mara dice:13',
  );
  game.play('@ben /check skill:first aid target:Mara dice:19');
  expect(game.attempt('@ana press Defend dice:19').pings).toEqual(['gm']);
  return game;
}

test('the question before a save closes shows the reaction that waits for the GM, with a button of its own', () => {
  const { refuse, play } = defending();
  expect(refuse('/time for:1m')).toMatch(/waiting for your answer:\nMara’s reaction to entry \d+ \(Defend\)/);
  expect(play('press Go ahead (with the reaction)').characters.Mara).toMatchObject({ unconscious: false });
});

test('a plain Go ahead to that question moves the time, and tells the player', () => {
  const { refuse, play } = defending();
  refuse('/time for:2 rounds');
  expect(play('press Go ahead')).toMatchObject({ pings: ['ana'], text: expect.stringMatching(/time has run out/) });
});

test('a player is not reminded of a save while their reaction waits for the GM', () =>
  expect(defending('/game settings nudge:1h').play('wait 2h').pings).toEqual(['gm']));

test('a player who is away is not reminded of a roll', () => {
  const { play } = torgGame();
  play('/game settings nudge:1h', '/check skill:find ask:the party', '@ana /character adjust away:true');
  expect(play('wait 2h').pings).toEqual(['ben']);
});

test.each(['@ana', '@gm'])('%s can undo Take the hit, and the hit stays', (user) => {
  const { play } = torgGame();
  play('/damage character:Mara amount:27', `${user} press Take the hit`, `${user} /undo`);
  expect(play('@ana /act')).toMatchObject({ decisions: [MARAS_SAVE], characters: { Mara: { dead: true } } });
});

test('a player who spends on another roll the point that their save needed is told so', () => {
  const { play } = torgGame();
  play('@ana /character torg name:Mara possibilities:1', '@ana /check skill:find difficulty:30 dice:2');
  play('/damage character:Mara amount:27');
  expect(play('@ana press Possibility dice:2').text).toMatch(/Mara can no longer pay for Buy off/);
});

test('a player is told when their save falls further back than a replay reaches', { tags: 'slow' }, () => {
  const { play } = torgGame();
  play('/damage character:Mara amount:27', ...Array(MOST_REPLAYED).fill('@ben /roll formula:d6'));
  expect(play('@ben /roll formula:d6')).toMatchObject({
    pings: ['ana'],
    text: expect.stringMatching(/no longer waits for Mara’s Buy off on entry 9/),
  });
});

test('a GM who steps down and returns is pinged again', () => {
  const { play } = armedGame('torg');
  play('/fight start with:Guard scene:dramatic', '/game gm user:@cy', '/undo');
  expect(play('/game gm user:@cy').pings).toEqual(['cy']);
});

test('the GM is asked before an undo takes away what would pay for a save', () => {
  const { play, refuse } = torgGame();
  play('@ana /character torg name:Mara possibilities:1', '/damage character:Mara amount:27');
  play('@ana /spend', '/award character:Mara amount:1');
  expect(refuse('/undo')).toMatch(/Buy off could still save Mara/);
});

test('a hero who was felled in a private thread can react from elsewhere, and the card stays in the thread', () => {
  const game = torgGame();
  game.send('@gm', { command: 'damage', options: { character: 'Mara', amount: '27', note: 'xyzzy' } }, DEN);
  const { den, table } = postedAfter(game, '@ana', 'Buy off (the hit)');
  expect([den, table]).toEqual([expect.stringMatching(/xyzzy/), undefined]);
  expect(game.play('@ana /status').characters.Mara.dead).toBe(false);
});

test('a player whose reaction in a private thread must wait for the GM is not shown that thread’s cards', () => {
  const { send, play, table } = armedGame('torg');
  play('/weapon name:Cannon damage:22 skill:fire combat');
  send('@gm', { command: 'attack', options: { weapon: 'Cannon', target: 'Mara', dice: '13' } }, DEN);
  send('@ben', { command: 'check', options: { skill: 'first aid', target: 'Mara', dice: '19' } }, DEN);
  const input = { button: idOf(play('@ana /act'), 'Defend (the hit)'), values: { dice: '19' } };
  const { ok, messages } = table.handle({ ...readAddress('@ana').origin, id: 'defend', input });
  expect([ok, JSON.stringify(messages)]).toEqual([false, expect.not.stringMatching(/Teo/)]);
  expect(play('@ana /act').text).not.toMatch(/Teo/);
});

test('a reminder is not posted in a private thread because someone whispered there', () => {
  const { play, send, table } = torgGame();
  play('/game settings nudge:1h', '/check skill:find ask:Teo');
  send('@ana', { command: 'whisper', options: { to: 'GM', text: 'Psst' } }, DEN);
  expect(table.services.sql.get('SELECT data FROM waits').data).toBe('{"channelId":"table"}');
  expect(play('wait 2h').text).toMatch(/find, from Teo/);
});

test('a post comes back with a command that is refused', () => {
  const { play, refuse } = armedGame('torg');
  play('/fight start with:Guard scene:dramatic');
  refuse('@ana /attack target:Guard 1 note:Mara lunges');
  play('@ana press On my turn', '/character transfer character:Mara user:@ben');
  expect(refuse('@ana /act')).toMatch(/no character.*“Mara lunges”/s);
});

test('a post that has yet to come back does so after an import', () => {
  const { play, refuse } = armedGame('torg');
  play('/fight start with:Guard scene:dramatic');
  refuse('@ana /attack target:Guard 1 note:Mara lunges');
  const { bytes } = play('@ana press On my turn', '/fight end', '/game export').reply.file;
  expect(importedGame('table', bytes).play('@ana /act').text).toMatch(/“Mara lunges”/);
});

test('an NPC’s save leads a refusal of the GM’s', () => {
  const { play, refuse } = armedGame('torg');
  play('/character torg name:Boss npc:true possibilities:2', '@ana /attack target:Boss dice:20 20 19');
  expect(refuse('/log entry:999')).toMatch(/^For you to decide\nBoss/);
});

test('the GM gets one notice when a player’s reaction puts off the turns of many NPCs', () => {
  const { play } = alternityGame();
  play('/character adjust character:Kell away:true', `/fight start with:4 guards dice:${'8 '.repeat(5)}`);
  play('@ana press Last Resort');
  expect(play('/status').text.match(/changed whose turn/g)).toHaveLength(1);
});

test('a player is pinged when the GM’s time makes the bot let their power go', () => {
  const { play } = torgGame();
  play('@ana /power torg name:Scan difficulty:5 strain:19', '@ana /activate power:Scan dice:12');
  expect(play('/time for:1m')).toMatchObject({ pings: ['ana'], buttons: expect.arrayContaining(['Push on (Mara)']) });
});

test.each([
  ['its player has since done the same unasked', ['/game settings pace:free', '@ana /recover for:1h']],
  ['its character is in a fight', ['/fight start with:Guard']],
])('a request for time is dropped once %s', (_, lines) => {
  const { play, attempt } = torgGame();
  play('/game settings pace:gm');
  attempt('@ana /recover for:1h');
  play(...lines);
  expect(attempt('press Approve').text).toMatch(/answered, withdrawn or dropped/);
});

test('the GM’s tap on a Take the hit that several heroes share says where theirs is', () => {
  const { send, play, table } = armedGame('torg');
  play('/weapon name:Cannon damage:30 skill:fire combat');
  const input = {
    command: 'attack',
    options: { character: 'Guard 1', weapon: 'Cannon', target: 'the party', dice: '19' },
  };
  const { messages } = table.handle({ ...readAddress('').origin, scrollback: false, id: 'volley', input });
  const { id } = messages[0].buttons.find(({ label }) => label === 'Take the hit');
  expect(send('@gm', { button: id }).text).toMatch(/\/status has one/);
  expect(send('@ben', { button: id }).text).toMatch(/^Teo takes the hit/);
});
