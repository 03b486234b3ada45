import { describe, expect, test } from 'vitest';
import { NOTE_LIMIT } from '#commands/lib/options';
import { notify } from '#table/post/notices';
import { armedGame, idOf, insist, playedOnce } from '#test/support/table.ts';
import { speech } from '#text';

const DEN = { channelId: 'den', parentId: 'table', privateThread: true };
const POST_BACK = /post that you wrote:\n“From the hip”/;
const NEXT_ROUND = ['@ben /fight pass', '/fight next', '/fight next'];
const posted = ({ reply }) => JSON.stringify(reply.messages.filter((message) => !message.private));

/** Mara has had her turn, and Teo has not. */
const fighting = playedOnce((settings) => {
  const game = armedGame('torg', settings);
  game.play('/fight start with:Guard 1, Guard 2', '@ana /fight pass');
  return game;
});

function keep({ attempt, play }, note = 'From the hip', options = '') {
  attempt(`@ana /attack target:Guard 1 ${options} ${note && `note:${note}`}`);
  return play('@ana press On my turn');
}

function keeping(note?: string, options?: string) {
  const game = fighting();
  keep(game, note, options);
  return game;
}

describe('a kept command', () => {
  test('is no open decision', () => {
    expect(keep(fighting())).toMatchObject({ private: true, pings: [], decisions: [] });
  });

  test.each([
    ['the fight ends', '/fight end', 'The fight is over.'],
    ['its character leaves the fight', '/fight remove character:Mara', 'They have left the fight.'],
    ['its character is handed over', '/character transfer character:Mara user:@cy', 'They have a new player.'],
  ])('is dropped when %s, and its writer alone gets the post back, once', (_, line, reason) => {
    const game = keeping();
    const dropped = insist(game, line);
    expect(dropped.pings).toContain('ana');
    expect(posted(dropped)).toContain(`Mara’s kept command is dropped. ${reason}`);
    for (const { text } of [dropped, ...['@gm', '@ben', '@cy'].map((user) => game.play(`${user} /status`))])
      expect(text).not.toMatch(/the hip/);
    const next = game.play('@ana /status');
    expect(next.text).toMatch(POST_BACK);
    expect(posted(next)).not.toMatch(/the hip/);
    expect(game.play('@ana /status').text).not.toMatch(/the hip/);
  });

  test('is not played in the next fight', () => {
    const started = keeping().play('/fight end', '/fight start with:Guard 1');
    expect(started.fight.waiting).toEqual(['Mara', 'Teo']);
  });

  test('gives its post back when it is withdrawn, and the turn then waits', () => {
    const { play, refuse } = keeping();
    expect(play('@ana press Withdraw')).toMatchObject({ private: true, text: expect.stringMatching(POST_BACK) });
    expect(refuse('@ana press Withdraw')).toMatch(/Nothing is kept/);
    expect(play(...NEXT_ROUND).fight.waiting).toEqual(['Mara', 'Teo']);
  });

  test('is withdrawn by no other player', () => {
    const game = fighting();
    expect(game.send('@ben', { button: idOf(keep(game), 'Withdraw') }).ok).toBe(false);
    expect(game.play(...NEXT_ROUND).text).toMatch(/Mara attacks Guard 1.*From the hip/s);
  });

  test('gives its post back when another replaces it, and only the newer is played', () => {
    const game = keeping();
    expect(keep(game, 'With care').text).toMatch(POST_BACK);
    const { text } = game.play(...NEXT_ROUND);
    expect(text).toMatch(/With care/);
    expect(text).not.toMatch(/the hip/);
  });

  test('that has become impossible is dropped when the turn comes, and the turn waits', () => {
    const { play, attempt } = keeping();
    attempt('/character delete character:Guard 1');
    const turn = play('press Delete', ...NEXT_ROUND);
    expect(turn.text).toMatch(/Mara’s kept command is dropped/);
    expect(turn.text).not.toMatch(/the hip/);
    expect(turn.pings).toContain('ana');
    expect(play('@ana /act')).toMatchObject({
      decisions: [{ kind: 'turn', character: 'Mara' }],
      text: expect.stringMatching(POST_BACK),
    });
  });

  test('that was secret does not tell the channel why it is impossible', () => {
    const { play, attempt } = keeping('From the hip', 'secret:true');
    attempt('/character delete character:Guard 1');
    expect(play('press Delete', ...NEXT_ROUND).text).toMatch(/dropped\. It is no longer possible\./);
  });

  test('from a private thread is dropped without a word in the channel', () => {
    const { send, play } = fighting();
    const early = send('@ana', { command: 'attack', options: { target: 'Guard 1', note: 'From the hip' } }, DEN);
    send('@ana', { button: idOf(early, 'On my turn') }, DEN);
    const ended = play('/fight end');
    expect(ended.pings).toContain('ana');
    expect(ended.text).not.toMatch(/kept command/);
    expect(play('@ana /act').text).toMatch(POST_BACK);
  });

  test.each([
    ['words', 'Then I run. '],
    ['marks that Discord must escape', '*_'],
  ])('gives back the longest post whole, made of %s', (_, piece) => {
    const post = `${piece.repeat(NOTE_LIMIT).slice(0, NOTE_LIMIT - 1)}!`;
    const { play } = keeping(post);
    expect(play('/fight end', '@ana /act').text).toContain(`“${post}”`);
  });

  test('tells a writer whose pings are off in private, even if it had no post', () => {
    const { play } = keeping('');
    expect(play('@ana /notify pings:off', '/fight end').pings).not.toContain('ana');
    expect(play('@ana /act').text).toMatch(/Mara’s kept command is dropped\. The fight is over\./);
  });
});

describe('notices', () => {
  test.each([
    ['many short', 12, 10],
    ['several long', 6, NOTE_LIMIT],
  ])('are all shown in the end, once each and in order, when there are %s ones', (_, count, length) => {
    const { play, table } = armedGame('torg');
    const posts = Array.from({ length: count }, (_, index) => `Post ${index} `.padEnd(length, 'z'));
    for (const post of posts) notify(table.services.sql, 1, 'ana', speech(post));
    const given = Array.from({ length: 3 }, () =>
      [...play('@ana /status').text.matchAll(/“(Post .*)”/g)].map(([, post]) => post),
    );
    expect(given[0].length).toBeLessThan(count);
    expect(given.flat()).toEqual(posts);
    expect(play('@ana /status').text).not.toMatch(/Post/);
  });

  test('for a GM are not shown to one who has stepped down', () => {
    const { play, attempt } = armedGame('torg');
    play('/game settings pace:gm', '/game gm user:@zed');
    attempt('@ana /recover for:10m');
    play('@ana /recap', '@ana press Withdraw the request');
    expect(play('/game gm user:@zed remove:true').text).toMatch(/request is withdrawn/);
    expect(play('@zed /status').text).not.toMatch(/request is withdrawn/);
  });
});
