import { describe, expect, test } from 'vitest';
import { armedGame, torgGame } from '#test/support/table.ts';

describe('a Possibility away from its card', () => {
  test.each([
    ['asks for a face after a typed roll', ['@ana /attack target:Teo dice:3'], true],
    ['asks for a face after a typed roll against an NPC', ['@ana /attack target:Guard 1 dice:3'], true],
    ['asks for a face after a corrected typed roll', ['@ana /attack target:Teo dice:3', '/fix dn-modifier:1'], true],
    [
      'asks for a face after a typed roll that the bot has added to',
      ['@ana /attack target:Teo dice:3', '@ana press Card or Up'],
      true,
    ],
    ['asks for none after the bot’s roll', ['@ana /attack target:Teo'], false],
  ])('%s', (_, lines, asks) => {
    const { play } = armedGame('torg');
    play(...lines);
    for (const line of ['@ana press More', '@ana /recap']) {
      const { form } = play(line).reply.messages[0].buttons.find(({ label }) => label.startsWith('Possibility'));
      expect(form !== undefined, line).toBe(asks);
    }
  });
});

describe('an undo says that a new try draws new dice', () => {
  const toldOfDice = ({ reply }) =>
    reply.messages.filter(({ card }) => /new dice/.test(card.lines.join())).map((one) => (one.private ? 'GM' : 'all'));

  test.each([
    ['all', 'an open roll', '@ana /attack target:Teo'],
    ['all', 'a typed roll', '@ana /attack target:Teo dice:3'],
    ['GM', 'a hidden roll', '@ana /attack target:Guard 1'],
    ['GM', 'a typed roll that players saw in part', '@ana /attack target:Guard 1 dice:3'],
  ])('to %s after %s', (reader, _, line) =>
    expect(toldOfDice(armedGame('torg').play(line, '/undo'))).toEqual([reader]),
  );

  test('to nobody after a correction that rolled nothing', () =>
    expect(torgGame().play('@ana /activate power:Probe', '/fix dn-modifier:1', '/undo').text).not.toMatch(/afresh/));

  test('to no player after an entry that they never saw', () => {
    const { reply } = torgGame().play('/character torg name:Spy hidden:true', '/check skill:find', '/undo');
    const [shown] = reply.messages.filter((one) => !one.private);
    expect(shown.card.lines.join()).toMatch(/A hidden entry/);
    expect(toldOfDice({ reply })).toEqual(['GM']);
  });
});

test('/dice stats for a player counts each of their own d20s once', () => {
  const { play } = torgGame();
  play('@ben /roll formula:5d20', '@ana /roll formula:3d20', '/fix note:Again');
  expect(play('/dice stats user:@ana').text).toMatch(/\b3 d20s of @ana/);
});
