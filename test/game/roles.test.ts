import { expect, test } from 'vitest';
import { payloadOf } from '#discord/payloads';
import { COMMAND_IDS, openGame, torgGame, upload } from '#test/support/table.ts';

test('a player acts for their own characters, and the GM for anyone', () => {
  const { play, refuse } = torgGame();
  for (const line of [
    '/recover character:Teo',
    '/recover character:Guard',
    '/character torg name:Teo mind:3',
    '/power torg name:X character:Teo',
    '/character delete character:Teo',
  ]) {
    expect(refuse(`@ana ${line}`)).toMatch(/Only the/);
  }
  expect(play('/recover character:Teo').characters.Teo.time).toBe(60);
});

test.each([
  '/time',
  '/fix',
  '/game board',
  '/game export',
  '/game delete',
  '/game unlink',
  '/game link channel:#b',
  '/game gm',
  '/game settings pace:gm',
  '/dice reveal',
  '/character torg name:X npc:true',
])('a player is refused %s', (line) => expect(torgGame().refuse(`@ana ${line}`)).toMatch(/Only a GM/));

test('players type dice only where the GM allows it, and the roll is labelled', () => {
  const { play, refuse } = torgGame();
  expect(play('@ana /check score:1 dice:5').text).toMatch(/typed dice/);
  play('/game settings typed-dice:off');
  expect(refuse('@ana /check score:1 dice:5')).toMatch(/Only the GM may type/);
  expect(refuse('@ana press Card or Up dice:5')).toMatch(/Only the GM may type/);
});

test('co-GMs share the game, and the last cannot leave', () => {
  const { play, refuse } = torgGame();
  play('/game gm user:@ana', '@ana /time', '@ana /game gm user:@gm remove:true');
  expect(refuse('/time')).toMatch(/Ask @ana/);
  expect(refuse('@ana /game gm remove:true')).toMatch(/needs a GM/);
});

test('a server manager can take over, in public', () => {
  const { play, send } = torgGame();
  expect(send('@cy', { command: 'game gm', options: {} }, { manager: true })).toMatchObject({
    ok: true,
    private: false,
  });
  expect(play('@cy /time').ok).toBe(true);
});

test('a transferred character obeys its new player alone', () => {
  const { play, refuse } = torgGame();
  refuse('@ana /character transfer user:@cy');
  play('@ana press Transfer', '@cy /recover');
  expect(refuse('@ana /recover')).toMatch(/no character/);
});

test('a user in several games acts as the right character in each', () => {
  const { play } = torgGame();
  play(
    '@ana /character sample name:Second',
    '#b /game start system:alternity',
    '#b @ana /character sample name:Elsewhere',
    '@ana /character use character:Mara',
  );
  expect([play('@ana /recover').text, play('#b @ana /recover').text]).toEqual([
    expect.stringMatching(/^Mara/),
    expect.stringMatching(/^Elsewhere/),
  ]);
});

test('channels link from either side, on one server, and the last cannot be unlinked', () => {
  const { play, refuse, send } = torgGame();
  play(
    '/game link channel:#b',
    '#c /game link channel:#table',
    '#c @ana /recover',
    '#b /game unlink',
    '/game unlink channel:#c',
  );
  expect(refuse('#b /status')).toMatch(/no game/);
  expect(refuse('/game unlink')).toMatch(/only channel/);
  expect(send('#d', { command: 'game link', options: { channel: 'table' } }, { serverId: 'other' }).text).toMatch(
    /one server/,
  );
});

test('a newcomer gets from nothing to a roll with buttons alone', () => {
  const { play, refuse } = openGame();
  refuse('/activate power:Anything');
  play('press Start Torg');
  refuse('@ana /activate power:Anything');
  play('@ana press Make my own name:Mara manipulation:14', '@ana press Add a power name:Empathy');
  expect(refuse('@ana press Activate')).toMatch(/without its DN and its strain/);
  expect(play('@ana press Enter numbers difficulty:12 strain:effect effect:6').events[0]).toMatchObject({
    kind: 'activation',
    difficulty: 12,
  });
});

test('a party of 100 with the longest names pages, and nobody goes missing', { tags: 'slow' }, () => {
  const { play, refuse, attempt } = openGame();
  const long = (prefix, index) => `${prefix}${index}`.padEnd(60, '*');
  play('/game start system:alternity');
  for (let index = 0; index < 100; index++) {
    play(
      `/character alternity name:${long('C', index)}`,
      `/power alternity name:${long('P', index)} discipline:ESP extended:true`,
      `/activate power:P${index}* dice:2`,
    );
  }
  expect(refuse('/character sample')).toMatch(/100 characters/);
  for (const line of ['@ana /status', '/game board', '/time for:2']) {
    let page = play(line);
    let { text } = page;
    while (page.buttons.includes('Next page')) {
      page = attempt(`${line.startsWith('@') ? '@ana ' : ''}press Next page`);
      text += page.text;
    }
    expect(new Set(text.match(/^C\d+/gm)).size, line).toBe(100);
  }
});

test('fifty powers with the longest names fit, and the next is refused', { tags: 'slow' }, () => {
  const { play, refuse } = openGame();
  play('/game start system:torg', `/character torg name:${'_'.repeat(60)} manipulation:100 resistance:100`);
  for (let index = 0; index < 50; index++)
    play(`/power torg name:${`${index}`.padEnd(60, '|')} difficulty:1 strain:1`, `/activate power:${index}| hold:true`);
  expect(refuse('/power torg name:More')).toMatch(/50 powers/);
  for (const [line, shown] of [
    ['/character show', /page 1 of/],
    ['/power list', /page 1 of/],
    ['/status character:_', /page 1 of/],
    ['/log', /Newest first/],
    ['/odds power:0', /already active/],
    ['/drop', /More has the rest/],
    ['/undo', /and 46 more/],
  ])
    expect(play(line).text).toMatch(shown);
});

test('a server manager cannot delete or replace a game that has its GM, and can one that has none', () => {
  const { send, play, refuse } = torgGame();
  const { bytes } = play('/game export').reply.file;
  const asked = [{ command: 'game delete', options: {} }, upload('game import', bytes)];
  for (const input of asked)
    expect(send('@cy', input, { manager: true })).toMatchObject({
      buttons: [],
      text: expect.stringMatching(/Only a GM/),
    });
  refuse('/forget-me');
  play('press Forget me');
  expect(send('@cy', asked[0]).buttons).toEqual([]);
  expect(send('@cy', asked[0], { manager: true }).buttons).toEqual(['Delete']);
});

test.each([
  ['that carries its meaning', '@ana /odds power:Probe'],
  ['that is stored', '@ana /character delete'],
])('a private button %s works only for its own user, not even for the GM', (_, line) => {
  const { attempt, send } = torgGame();
  const [{ id: button }] = attempt(line).reply.messages[0].buttons;
  expect(send('@gm', { button }).text).toMatch(/someone else’s/);
  expect(send('@ana', { button }).ok).toBe(true);
});

test('a button works only in the game that offered it, and a made-up one has no more power than a command', () => {
  const { play, send } = torgGame();
  const { id } = play('@ana /recover', '/time').reply.messages[0].buttons[0];
  play('#b /game start system:torg');
  expect(send('#b', { button: id }).text).toMatch(/stale/);
  expect(send('@ana', { button: id }).text).toMatch(/Only a GM/);
  const { entry } = play('/activate character:Mara power:Probe target:Teo secret:true').reply;
  expect(send('@ana', { button: id.replace(/"time".*/, `"again",{"entry":${entry}}`) }).text).toMatch(
    /Only whoever made a secret roll/,
  );
});

test('a player cannot press a GM’s button, though its command is open to all', () => {
  const { play, attempt, refuse } = torgGame();
  play('/game settings pace:gm');
  attempt('@ana /recover for:1h');
  for (const label of ['Approve', 'Decline']) expect(refuse(`@ana press ${label}`)).toMatch(/Only a GM can press/);
  expect(play('press Approve').characters.Mara.time).toBe(3600);
});

test('a game whose last GM has left goes to one of its players, and not to a stranger who has made a character since', () => {
  const { attempt, play, refuse } = torgGame();
  attempt('/forget-me');
  play('press Forget me', '@zed /character sample');
  expect(refuse('@zed /game gm')).toMatch(/one of its players/);
  expect(play('@ben /game gm').text).toMatch(/taken over/);
});

test.each(['GM', 'the gm', 'G.M.', 'ＧＭ', 'GМ', 'Game Master', 'GM Bob', 'DM'])(
  'no character can be named %s',
  (name) => {
    const { refuse } = torgGame();
    for (const line of [
      '/character sample name:',
      '/character torg name:',
      '/character adjust rename:',
      '/character paste text:Mind 9 name:',
    ])
      expect(refuse(`@ana ${line}${name}`)).toMatch(/taken for the GM/);
  },
);

test.each(['Sigmund', 'Dmitri', 'Ogm'])('a character can be named %s', (name) =>
  expect(torgGame().play(`@ana /character adjust rename:${name}`).characters).toHaveProperty(name),
);

test('a player’s /status is posted, but the GM’s and any later page are private', () => {
  const { play } = torgGame();
  const long = (index) => String(index).padEnd(60, '*');
  play(...Array.from({ length: 32 }, (_, index) => `@ana /condition name:${long(index)}`));
  const lines = ['/status character:Mara', '@ana /status character:Mara', '@ana press Next page'];
  expect(lines.map((line) => play(line).private)).toEqual([true, false, true]);
});

test('nothing that a user names becomes a command mention, and the name still finds it', () => {
  const { play, attempt } = torgGame();
  const results = [
    play('@ana /character adjust rename:Tap /forget-me'),
    play('@ana /power torg name:Probe text:Tap /forget-me'),
    play('@ana /condition name:Tap /forget-me for:1'),
    attempt('@cy /character paste text:Hit /forget-me, Mind 9, use /forget-me 12'),
    play('@cy press Save'),
    play('/time'),
    play('/fight start with:Guard'),
    play('/log character:Tap /forget-me'),
  ];
  expect(
    JSON.stringify(results.flatMap(({ reply }) => reply.messages.map((message) => payloadOf(message, COMMAND_IDS)))),
  ).not.toMatch(/<\/forget-me/);
});
