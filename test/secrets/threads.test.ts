import { describe, expect, test } from 'vitest';
import { suggest } from '#table/pipeline/queries';
import { postsOf } from '#table/post/outbox';
import { readAddress } from '#terminal/line';
import { armedGame, torgGame, upload } from '#test/support/table.ts';

const PRIVATE = { channelId: 'den', parentId: 'table', privateThread: true };
const PUBLIC = { channelId: 'scene', parentId: 'table' };
const call = (command, options = {}) => ({ command, options });
const posted = ({ reply }) => JSON.stringify(reply.messages.filter((message) => !message.private));

function plotting() {
  const game = armedGame('torg');
  const { entry } = game.send(
    '@ana',
    call('attack', { target: 'Teo', note: 'I betray him', dice: '2' }),
    PRIVATE,
  ).reply;
  return { ...game, entry };
}

test('a ping from a private thread goes to the game’s channel, since a mention would add its user to the thread', () => {
  const { send } = armedGame('torg');
  const { messages } = send('@ana', call('whisper', { to: 'GM', text: 'xyzzy' }), PRIVATE).reply;
  expect(messages.filter(({ pings }) => pings?.length).map(({ card }) => card.title)).toEqual(['The game needs you']);
});

describe('what is said in a private thread', () => {
  test('is read there, by its author and by the GM, and by no other player outside', () => {
    const { send, refuse, play, entry, table } = plotting();
    const readers = [
      send('@ben', call('log', { entry }), PRIVATE),
      play(`@ana /log entry:${entry}`),
      play(`/log entry:${entry}`),
    ];
    for (const { text } of readers) expect(text).toMatch(/betray/);
    expect(refuse(`@ben /log entry:${entry}`)).toMatch(/private thread/);
    const suggested = suggest(table, readAddress('@ben').origin, call('log'), 'entry');
    expect(JSON.stringify([play('@ben /log').text, play('@ben /recap').text, suggested])).not.toMatch(/attacks/);
  });

  test('is not posted outside by a /fix or an /undo, and its correction stays in it', () => {
    const { play, refuse, entry } = plotting();
    const fixed = play(`/fix entry:${entry} dn-modifier:1`);
    expect(fixed.private).toBe(true);
    refuse(`@ben /log entry:${fixed.reply.entry}`);
    expect(posted(play('/undo'))).not.toMatch(/attacks/);
  });

  test('stays private through an export', () => {
    const { play, send, refuse, entry } = plotting();
    send('#new', upload('game import', play('/game export').reply.file.bytes));
    refuse(`#new @ben /log entry:${entry}`);
  });

  test('is played there, if it was kept for later', () => {
    const { play, send, table } = armedGame('torg');
    play('/fight start with:Guard scene:dramatic');
    const asked = send('@ana', call('attack', { target: 'Guard 1', note: 'in the back' }), PRIVATE);
    send('@ana', { button: asked.reply.messages[0].buttons[0].id }, PRIVATE);
    table.handle({ ...readAddress('').origin, id: 'next', input: call('fight next') });
    expect(postsOf(table.services, 1).filter((post) => /in the back/.test(JSON.stringify(post)))).toMatchObject([
      { channelId: 'den' },
    ]);
  });

  test('reaches the one to whom it is whispered', () => {
    const { play, send } = torgGame();
    const { entry } = send('', call('whisper', { to: 'Teo', text: 'psst' }), PRIVATE).reply;
    expect(play('@ben /recap', `@ben press Read (${entry})`).text).toMatch(/psst/);
  });
});

test('a thread in which a game is played is not taken by another’s start, import, move or link', () => {
  const { send, play } = torgGame();
  const bytes = play('/game export').reply.file.bytes;
  play('#other @zed /game start system:alternity');
  send('@ana', call('check', { score: 10 }), PUBLIC);
  const tries = [
    send('@zed', call('game start', { system: 'torg' }), PUBLIC),
    send('@zed', upload('game import', bytes), PUBLIC),
    send('@zed', call('game link', { channel: 'other' }), PUBLIC),
    send('#other @zed', call('game link', { channel: 'scene' })),
    send(
      '@zed',
      { button: send('@zed', call('game move', { from: 'other' }), PUBLIC).reply.messages[0].buttons[0].id },
      PUBLIC,
    ),
  ];
  for (const { text } of tries) expect(text).toMatch(/being played in that thread/);
  expect(send('@zed', call('game start', { system: 'torg' }), { ...PUBLIC, channelId: 'unused' }).ok).toBe(true);
  expect(send('', call('game start', { system: 'torg' }), PUBLIC).ok).toBe(true);
});

test('a private thread is free for another game until this one is played in it', () => {
  const { send } = torgGame();
  const start = (place) => send('@zed', call('game start', { system: 'torg' }), place);
  const unused = { ...PRIVATE, channelId: 'unused' };
  for (const place of [PRIVATE, unused]) send('@ana', call('status'), place);
  send('@ana', call('check', { score: 10 }), PRIVATE);
  expect(start(PRIVATE).text).toMatch(/being played in that thread/);
  expect(start(unused).ok).toBe(true);
});

test('a thread that was taken for public is closed once a command shows it to be private', () => {
  const { send, play, refuse } = torgGame();
  const { entry } = send('@ana', call('check', { score: 10 }), PUBLIC).reply;
  play(`@ben /log entry:${entry}`);
  send('@ana', call('status'), { ...PUBLIC, privateThread: true });
  expect(refuse(`@ben /log entry:${entry}`)).toMatch(/private thread/);
});

test('a public thread’s id is stored only once the game is played there', () => {
  const { send, table } = torgGame();
  const stored = () => table.services.sql.all('SELECT id FROM threads');
  send('@ana', call('status'), PUBLIC);
  expect(stored()).toEqual([]);
  send('@ana', call('check', { score: 10 }), PUBLIC);
  expect(stored()).toEqual([{ id: 'scene' }]);
});
