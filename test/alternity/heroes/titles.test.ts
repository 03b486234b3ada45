import { expect, test } from 'vitest';
import { alternityGame } from '#test/support/table.ts';

const award = (amount) => `/award amount:${amount} character:Ilse`;
const edit = (options) => `/character alternity name:Ilse ${options}`;

function standing({ characters }) {
  const { title, advancement, skillPoints } = characters.Ilse;
  return [title, advancement, skillPoints];
}

test.each([
  [50, 'seasoned', 'rookie'],
  [100, 'veteran', 'seasoned'],
  [200, 'exemplar', 'veteran'],
  [300, 'legend', 'exemplar'],
])('the award that reaches %i says %s, pings the player, and leaves the ability to them', (count, title, before) => {
  const { play } = alternityGame();
  expect(standing(play(award(count - 1)))).toEqual([before, count - 1, count - 1]);
  const sheet = play('@ana /character show').text.match(/STR.*/)[0];
  const card = play(award(1));
  expect(standing(card)).toEqual([title, count, count]);
  expect(card).toMatchObject({
    private: false,
    pings: ['ana'],
    text: expect.stringMatching(`${title}.*one ability by 1`),
  });
  expect(play('@ana /character show').text).toContain(sheet);
  expect(play(award(1)).text).not.toMatch(/ability/);
});

test('an award that passes two titles says that two abilities rise', () =>
  expect(alternityGame().play(award(120)).text).toMatch(/veteran.*each of the 2 new titles/));

test('an award to everyone names a title only for those who reach one', () => {
  const { text, characters } = alternityGame().play(award(45), '/award amount:5');
  expect(text.match(/.*seasoned/g)).toEqual([expect.stringContaining('Ilse')]);
  expect(characters).toMatchObject({ Kell: { title: 'rookie', advancement: 5 }, Guard: { advancement: 0 } });
});

test.each([
  ['spending does not lower the count', [award(50), '@ana /learn name:Contact'], ['seasoned', 50, 48]],
  ['skill-points: does not raise it', [edit('skill-points:120')], ['rookie', 0, 120]],
  ['skill-points: does not lower it', [award(60), edit('skill-points:0')], ['seasoned', 60, 0]],
  ['Last Resort points do not count', [edit('last-resort:0'), `${award(60)} of:last-resort`], ['rookie', 0, 0]],
  ['a higher title: sets the count', [award(60), edit('title:exemplar')], ['exemplar', 200, 60]],
  ['a lower title: sets the count', [award(160), edit('title:seasoned')], ['seasoned', 50, 160]],
  ['the same title: keeps the count', [award(60), edit('title:seasoned')], ['seasoned', 60, 60]],
  ['title:rookie keeps a rookie’s count', [award(30), edit('title:rookie')], ['rookie', 30, 30]],
  ['awards count on from a title:', [edit('title:veteran'), award(100)], ['exemplar', 200, 100]],
  ['/undo takes back the count and the title', [award(30), award(30), '/undo'], ['rookie', 30, 30]],
])('%s', (_, lines, expected) => expect(standing(alternityGame().play(...lines))).toEqual(expected));

test.each([
  [60, 'amount:6', ['rookie', 6, 6]],
  [6, 'amount:60', ['seasoned', 60, 60]],
  [60, 'character:Kell', ['rookie', 0, 0]],
])('an award of %i that /fix gives %s counts as corrected', (amount, options, expected) => {
  const { play } = alternityGame();
  const card = play(`/fix entry:${play(award(amount)).reply.entry} ${options}`);
  expect(standing(card)).toEqual(expected);
});

test('in a 1998 game an award gives points, and no count or title', () => {
  const { play } = alternityGame();
  const card = play('/game settings edition:1998', award(120));
  expect(card.text).not.toMatch(/veteran|ability/);
  expect(standing(play('/game settings edition:aaa'))).toEqual(['rookie', 0, 120]);
});
