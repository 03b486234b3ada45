import { expect, test } from 'vitest';
import { alternityGame, armedGame, torgGame } from '#test/support/table.ts';

const seen = ({ reply }) => JSON.stringify(reply.messages.filter((message) => !message.private));

test('a hidden NPC acts, and is acted on, without its name reaching a player', () => {
  const { play, refuse } = torgGame();
  play('/character torg name:Traitor manipulation:14 hidden:true', '/power torg name:Stab difficulty:5 strain:3');
  const attack = play('/activate power:Stab target:Mara dice:19');
  expect(seen(attack)).toMatch(/An unseen power takes hold of Mara/);
  const publics = [
    attack,
    play('@ana press Defend dice:10 19'),
    play('/activate character:Teo power:Probe target:Traitor dice:19'),
    play('/time for:2'),
    play('/undo'),
  ];
  const own = [refuse('@ana /activate power:Probe target:zzz'), play('@ana /log').text, play('@ana /status').text];
  expect([...publics.map(seen), ...own].join()).not.toMatch(/Traitor/);

  play('/character torg name:Traitor hidden:false');
  expect(refuse('@ana /activate power:Probe target:zzz')).toMatch(/Traitor/);
  expect(refuse('@ana /character torg name:Mole hidden:true')).toMatch(/Only a GM/);
});

test.each([
  ['@ana /activate power:Contact target:Kell secret:true dice:4'],
  ['/activate power:Contact target:Kell secret:true dice:4'],
  ['/character alternity name:Guard hidden:true', '/activate power:Contact target:Kell dice:4'],
])('/resist gives away neither the sender nor the degree of: %s', (...lines) => {
  const { play, refuse } = alternityGame();
  play(...lines);
  expect(refuse('@ben /resist power:Ilse')).toMatch(/^Kell knows of no contact from Ilse/);
  const said = [play('@ben /resist dice:19').text, play('@ben press Last Resort').text];
  expect(said[1]).toMatch(/^Ordinary success: Kell throws off an unseen mind/);
  expect(said.join()).not.toMatch(/Ilse|Guard|\+\d contact/);
  expect(Object.values(play('/status').characters).flatMap(({ powers }) => powers)).toEqual([]);
});

test('a Last Resort on a secret roll costs its point whatever the degree', () => {
  const { play } = alternityGame();
  expect(play('@ana /check score:12 secret:true dice:2', '@ana press Last Resort').characters.Ilse.lastResort).toBe(1);
});

test('a player’s typed dice cannot sound out an NPC, since the bot draws whatever does not fit', () => {
  for (const faces of ['5', '5 4', '5 7', '5 4 4']) {
    const { play } = alternityGame();
    play(`@ana /activate power:Contact target:Guard dice:${faces}`);
    const [control, situation] = play('/fix').events.flatMap((event) =>
      event.type === 'check' ? [event.control, event.situation] : [],
    );
    expect([control, situation]).toEqual([5, [faces.startsWith('5 4') ? 4 : expect.any(Number)]]);
  }
  expect(alternityGame().refuse('@ana /activate power:Contact target:Guard dice:21')).toMatch(/your own d20/);
});

test.each([
  ['Kell', true, '@ana /activate power:Contact target:Kell dice:4'],
  ['Guard', true, '@ana /activate power:Contact target:Guard dice:2 1'],
  ['Kell', false, '@ana /activate power:Contact target:Kell secret:true dice:4'],
  ['Guard', false, '@ana /activate power:Contact target:Guard dice:2 1', '/character alternity name:Guard hidden:true'],
])('/status tells the GM of a Contact on %s, and everyone else if it is open (%s)', (target, open, ...lines) => {
  const { play } = alternityGame();
  play(...lines);
  const names = (line) => new RegExp(`Contact\\W* on ${target}`).test(play(line).text);
  expect(['/status', '/status character:Ilse'].map(names)).toEqual([true, true]);
  expect(['@ben /status', '@ben /status character:Ilse', '/game board'].map(names)).toEqual([open, open, open]);
});

test('/log does not tell a player whom a secret roll was aimed at', () => {
  const { play } = torgGame();
  play('@ana /activate power:Probe target:Teo secret:true dice:15');
  expect(play('@ben /log character:Teo').text).not.toMatch(/\n9 /);
  expect(play('@ben /log entry:9').text + play('@ben /status character:Mara').text).not.toMatch(/Teo/);
  expect(play('/log character:Teo').text).toMatch(/\n9 .*on Teo/);
});

test('a secret roll’s buttons are the same, whether it succeeded or failed', () => {
  const buttons = (game, line) =>
    game()
      .play(line)
      .reply.messages[0].buttons.map(({ label, style }) => [label, style]);
  for (const [game, options] of [
    [torgGame, 'score:10 difficulty:10'],
    [alternityGame, 'score:10'],
  ]) {
    const [low, high] = [2, 19].map((face) => buttons(game, `@ana /check ${options} secret:true dice:${face}`));
    expect(low).toEqual(high);
    expect(low.length).toBeGreaterThan(1);
  }
});

test('a hidden NPC gives up its name to a player, and has it back when they do', () => {
  const { play } = torgGame();
  play('/character torg name:Traitor mind:13 hidden:true', '@cy /character sample name:traitor');
  expect(Object.keys(play('/status').characters)).toContain('Traitor (NPC)');
  play('/character adjust character:Traitor (NPC) shock:1', '@cy /undo');
  expect(play('/status').characters.Traitor.shock).toBe(1);
});

test('against an NPC a player sees their own die, and nothing that the NPC adds', () => {
  const torg = torgGame().play('@ana /activate power:Probe dice:15', '@ana /activate power:Probe target:Guard dice:16');
  expect(torg.text).toMatch(/\nUse 14 \+ 3 \(die 16\) = 17 ✓ succeeds\n/);
  expect(Object.keys(torg.events[0]).filter((key) => ['against', 'difficulty', 'level'].includes(key))).toEqual([]);
  const alternity = alternityGame().play('@ana /activate power:Contact target:Guard dice:3 2');
  expect(alternity.text).toMatch(/\nContact d20 3 and a modifier that only the GM sees, vs 14\/7\/3: Good\n/);
  expect(Object.keys(alternity.events[0]).filter((key) => /step|situation|total/.test(key))).toEqual([]);
});

test('the card of a player’s secret attack says nothing of a target whom it misses', () => {
  const { reply } = armedGame('torg').play('@ana /attack target:Teo secret:true dice:1');
  expect(seen({ reply })).not.toMatch(/Teo|ben|Buy off|Defend/);
});

test('the target of a player’s secret attack is pinged if it hurts, and can react, but sees no roll', () => {
  const { play } = armedGame('torg');
  const { pings, events, text } = play('@ana /attack target:Teo secret:true dice:15');
  expect([pings, events, text]).toEqual([['ben'], [], expect.not.stringMatching(/Pistol|die 15/)]);
  expect(play('@ben /act', '@ben press Buy off').characters.Teo.possibilities).toBe(2);
});
