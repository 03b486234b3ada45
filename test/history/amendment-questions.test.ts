import { describe, expect, test } from 'vitest';
import { alternityGame, dump, torgGame } from '#test/support/table.ts';

const PRIVATE_THREAD = { channelId: 'den', parentId: 'table', privateThread: true };
const textsOf = ({ reply }, isPrivate) =>
  reply.messages.filter((message) => message.private === isPrivate).map(({ card }) => card.lines.join('\n'));
const posted = (result) => textsOf(result, false);
const whispered = (result) => textsOf(result, true);

describe('the question that a /fix raises', () => {
  const SPOIL = '/fix entry:9 set:modifier=0';
  const SHARP = { command: 'condition', options: { name: 'Sharp', modifier: 5 } };
  /** Mara reaches this difficulty only while she is Sharp. */
  const check = (skill, secret = false) => ({
    command: 'check',
    options: { character: 'Mara', skill, difficulty: 12, dice: '11', secret },
  });

  test('is posted once, if players saw all that it concerns', () => {
    const { send, attempt } = torgGame();
    send('@ana', SHARP);
    send('@ana', check('Mind'));
    const asked = attempt(SPOIL);
    expect(posted(asked)).toEqual([expect.stringMatching(/Mara’s Mind.*Failure/)]);
    expect([whispered(asked), asked.pings]).toEqual([[], []]);
  });

  test.each([
    ['secret', (send) => send('@gm', check('Spirit', true))],
    ['made in a private thread', (send) => send('@ana', check('Spirit'), PRIVATE_THREAD)],
  ])('names a later roll that was %s only in the GM’s own copy', (_, rollUnseen) => {
    const { send, attempt } = torgGame();
    send('@ana', SHARP);
    send('@ana', check('Mind'));
    rollUnseen(send);
    const asked = attempt(SPOIL);
    expect(posted(asked)).toEqual([expect.not.stringContaining('Spirit')]);
    expect(whispered(asked)).toEqual([expect.stringMatching(/Mind.*Spirit/s)]);
  });

  test('is not posted outside the private thread that the corrected entry was made in', () => {
    const { send, attempt } = torgGame();
    send('@ana', SHARP, PRIVATE_THREAD);
    send('@ana', check('Mind'));
    expect(attempt(SPOIL)).toMatchObject({ private: true, buttons: ['Go ahead', 'Decline'] });
  });

  test('is not posted for a secret roll, and neither is what the correction drops', () => {
    const { play, attempt } = torgGame();
    play('@ana /activate power:Probe secret:true dice:15', '@ana /maintain');
    expect(attempt('/fix entry:9 dn-modifier:9').private).toBe(true);
    const fixed = play('press Go ahead');
    expect(posted(fixed)).toEqual([expect.not.stringMatching(/dropped|modifier/)]);
    expect(whispered(fixed)).toEqual([expect.stringContaining('dropped')]);
  });
});

test('Go ahead uses the dice that the question drew for a later entry, even one that had been played again', () => {
  const { play, attempt, table } = torgGame();
  play('@ana /activate power:Probe hold:true dice:5', '@ana /check skill:Mind difficulty:10 turn:true dice:11');
  play('/time for:70s powers:keep', '/fix entry:3 set:spirit=9');
  expect(attempt('/fix entry:9 dn-modifier:-9').buttons).toContain('Go ahead');
  const rolls = dump(table)[5];
  play('press Go ahead');
  expect([rolls.length, dump(table)[5]]).toEqual([1, rolls]);
});

test('GM view does not post a player’s question again', () => {
  const { play, send, attempt } = torgGame();
  const { reply } = play('@ana /power torg name:Sense difficulty:12 strain:5', '@ana /activate power:Probe dice:5');
  play('@ana /activate power:Sense dice:11');
  send('@ana', { button: reply.messages[0].buttons[0].id, values: { dice: '19' } });
  expect(attempt('press GM view')).toMatchObject({ private: true, text: expect.stringMatching(/Sense → Failure/) });
});

test('a face that was typed for a declined reaction is not kept for the next try', () => {
  const { play, send } = torgGame();
  const { reply } = play('@ana /power torg name:Sense difficulty:12 strain:5', '@ana /activate power:Probe dice:5');
  const spendPossibility = (dice) => send('@ana', { button: reply.messages[0].buttons[0].id, values: { dice } });
  play('@ana /activate power:Sense dice:11');
  spendPossibility('19');
  play('press Decline');
  spendPossibility('18');
  expect(play('press Go ahead').text).toContain('die 5 + Possibility 18 = 23');
});

describe('a /fix asks nothing', () => {
  test('about a new name for a character who has rolled since', () => {
    const { play } = torgGame();
    play('@ben /character adjust rename:Ravi', '@ben /check skill:Mind difficulty:5 dice:11');
    expect(play('/fix entry:9 set:rename=Raul').characters).toHaveProperty('Raul');
  });

  test('about a check that a later entry did not need before', () => {
    const { play } = torgGame();
    play('/activate power:Daze hold:true dice:1', '/time for:70s powers:keep', '/fix entry:9 dn-modifier:-9');
    expect(play('/log entry:10').text).toMatch(/Keep Daze ready/);
  });
});

describe('the GM’s notice of hidden entries that a reaction changed', () => {
  /** Each guard’s Contact only just succeeds, so it fails once a Last Resort has raised Ilse’s shield. */
  function noticeAfter(contacts) {
    const { play } = alternityGame();
    play('/character group count:6', '@ana /power alternity name:Mind Shield rank:1');
    play('@ana /activate power:Mind Shield dice:15');
    for (let guard = 1; guard <= contacts; guard++)
      play(`/activate character:Guard ${guard} power:Contact target:Ilse secret:true dice:12`);
    return play('@ana press Last Resort', '/status').text.match(/A player’s reaction .*, which/)?.[0];
  }
  const FIVE = [12, 13, 14, 15, 16].map((entry) => `changed entry ${entry}`).join(' and ');

  test.each([
    ['is not given if there are none', 0, undefined],
    ['names five', 5, `A player’s reaction in entry 17 ${FIVE}, which`],
    ['says that there are more than five', 6, `A player’s reaction in entry 18 ${FIVE} and more, which`],
  ])('%s', (_, contacts, notice) => expect(noticeAfter(contacts)).toBe(notice));

  test('is not given for the GM’s own correction', () => {
    const { play, attempt } = torgGame();
    play('@ana /activate power:Probe dice:15', '@ana /maintain');
    attempt('/fix entry:9 dn-modifier:9');
    for (const line of ['press Go ahead', '/status']) expect(play(line).text).not.toMatch(/A player’s reaction/);
  });
});
