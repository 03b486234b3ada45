import { expect, test } from 'vitest';
import { importedGame, torgGame } from '#test/support/table.ts';

function asked(options = '', ...before) {
  const game = torgGame();
  const card = game.play(...before, `/check ask:the party skill:find difficulty:23 ${options}`);
  return { ...game, card };
}

test('no player learns the difficulty before their own roll, even from a correction', () => {
  const { play, card } = asked();
  const seen = [
    card,
    play('/fix entry:9 difficulty:27'),
    play('@ana /recap'),
    play('@ana /log entry:10'),
    play('@ana /act'),
  ];
  expect(seen.map(({ text }) => text).join()).not.toMatch(/2[37]/);
  expect(play('@ana press Roll dice:11').events).toMatchObject([{ difficulty: 27 }]);
});

test('a secret one is asked in the open and rolled in secret', () => {
  const { play, card } = asked('secret:true');
  expect(card).toMatchObject({ private: false, pings: ['ana', 'ben'] });
  expect(play('@ana press Roll')).toMatchObject({ events: [], text: expect.not.stringMatching(/23/) });
});

test('it is rolled once, is open again after an undo, and is no turn', () => {
  const { play, refuse } = asked('', '/fight start with:Guard');
  const rolled = play('@ana press Roll');
  expect([rolled.fight.waiting, rolled.buttons.includes('Again')]).toEqual([['Mara', 'Teo'], false]);
  expect(refuse('@ana press Roll')).toMatch(/has been made/);
  expect(refuse('@zed press Roll')).toMatch(/not asked of a character of yours/);
  expect(play('/undo', '@ana /recap').buttons).toContain('Roll (find)');
});

test('whoever has not rolled is nudged once', () => {
  const { play } = asked('', '/game settings nudge:1h');
  play('@ana press Roll');
  expect([play('wait 2h').pings, play('wait 9h').pings]).toEqual([['ben'], []]);
});

test('it outlasts an export', () => {
  const { play } = importedGame('other', asked().play('/game export').reply.file.bytes);
  expect(play('#other @ben /recap', '#other @ben press Roll dice:11').events).toMatchObject([
    { character: 'Teo', difficulty: 23 },
  ]);
});

test.each([
  ['@ana /check ask:Teo skill:find', /Only a GM/],
  ['/check ask:Guard skill:find', /no player to ask/],
  ['/check ask:Teo skill:fnid', /no skill or attribute/],
  ['/check ask:Teo skill:science', /Teo cannot try science/],
  ['/check ask:Teo skill:find turn:true', /no turn/],
  ['/check ask:Teo skill:stealth target:Spy', /hidden NPC/],
])('%s is refused', (line, reason) => {
  const { play, refuse } = torgGame();
  play('/character torg name:Spy hidden:true');
  expect(refuse(line)).toMatch(reason);
});
