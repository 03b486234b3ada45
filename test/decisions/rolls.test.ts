import { describe, expect, test } from 'vitest';
import { alternityGame, idOf, insist, postedAfter, torgGame } from '#test/support/table.ts';

const DEN = { channelId: 'den', parentId: 'table', privateThread: true };
const ask = (whom) => `/check skill:find difficulty:10 ask:${whom}`;
const rollOf = (character) => ({ kind: 'roll', character });

describe.each([
  ['Torg', torgGame, ask('the party'), '12', 'Mara', 'Teo'],
  ['Alternity', alternityGame, '/check skill:Perception ask:the party', '5 1', 'Ilse', 'Kell'],
])('a roll that is asked for in %s', (_, setUp, line, dice, anas, bens) => {
  test('is each player’s decision, and the GM is pinged with each answer', () => {
    const { play } = setUp();
    expect(play(line)).toMatchObject({ pings: ['ana', 'ben'], decisions: [] });
    expect(play('@ana /act').decisions).toEqual([rollOf(anas)]);
    expect(play(`@ana press Roll dice:${dice}`)).toMatchObject({ pings: ['gm'], decisions: [] });
    for (const command of ['/status', '/recap']) {
      const { text, buttons } = play(command);
      expect(text).toContain(`, from ${bens}.`);
      expect(buttons.join()).toMatch(/Roll \((find|Perception)\),Cancel \(\1\)/);
    }
  });

  test('is cancelled for those who have not rolled, who are pinged', () => {
    const { play, refuse } = setUp();
    const cancelled = play(line, `@ana press Roll dice:${dice}`, 'press Cancel');
    expect(cancelled).toMatchObject({ pings: ['ben'], text: expect.stringContaining(`${bens} need not make`) });
    expect(play('@ben /recap').decisions).toEqual([]);
    expect(refuse(`@ben press Roll dice:${dice}`)).toMatch(/has been made/);
    expect(refuse('press Cancel')).toMatch(/made or cancelled/);
  });
});

describe('an asked roll', () => {
  test('is cancelled by no player', () => {
    const { play, refuse } = torgGame();
    play(ask('Mara'));
    for (const user of ['@ana', '@ben']) {
      expect(refuse(`${user} press Cancel`)).toMatch(/Only a GM/);
      expect(play(`${user} /recap`).buttons.join()).not.toContain('Cancel');
    }
    expect(play('@ana /recap').decisions).toEqual([rollOf('Mara')]);
  });

  test('is made by no other player', () => {
    const { play, refuse } = torgGame();
    play(ask('Mara'));
    expect(play('@ben /recap').buttons.join()).not.toContain('Roll');
    expect(refuse('@ben press Roll dice:12')).toMatch(/not asked of a character of yours/);
  });

  test('is wanted again once its Cancel is undone', () => {
    const { play } = torgGame();
    expect(play(ask('Mara'), 'press Cancel', '/undo').pings).toEqual(['ana']);
    expect(play('@ana /recap').decisions).toEqual([rollOf('Mara')]);
    expect(play('@ana press Roll dice:12')).toMatchObject({ pings: ['gm'], decisions: [] });
  });

  test('pings only the GM who asked, with its answer', () => {
    const { play } = torgGame();
    expect(play('/game gm user:@zed', `@zed ${ask('Mara')}`, '@ana press Roll dice:12').pings).toEqual(['zed']);
  });

  test('pings its player when the GM makes it for them', () => {
    const { play } = torgGame();
    expect(play(ask('Mara'), '/status', 'press Roll dice:12').pings).toEqual(['ana']);
    expect(play('@ana /recap').decisions).toEqual([]);
  });

  test('follows its character to a new player, and both players are pinged', () => {
    const game = torgGame();
    game.play(ask('Mara'));
    expect(insist(game, '/character transfer character:Mara user:@cy').pings).toEqual(['ana', 'cy']);
    expect(game.play('@ana /status').decisions).toEqual([]);
    expect(game.play('@cy /recap').decisions).toEqual([rollOf('Mara')]);
  });

  test('gives way to a sixth, and the card says so', () => {
    const { play, send } = torgGame();
    const first = play(ask('Mara'));
    expect(play(...Array(4).fill(ask('Mara'))).text).not.toMatch(/no longer wanted/);
    expect(play(ask('Mara'))).toMatchObject({
      pings: ['ana'],
      text: expect.stringMatching(/entry 9 asked of Mara is dropped/),
    });
    expect(play('@ana /recap').decisions).toEqual(Array(5).fill(rollOf('Mara')));
    expect(send('@ana', { button: idOf(first, 'Roll') }).ok).toBe(false);
  });
});

describe('ask:the party', () => {
  const away = (name) => `/character adjust character:${name} away:true`;

  test('leaves out those who are away', () => {
    const { play } = torgGame();
    expect(play(away('Teo'), ask('the party'))).toMatchObject({
      pings: ['ana'],
      text: expect.stringMatching(/For Mara\./),
    });
    expect(play('@ben /recap').decisions).toEqual([]);
  });

  test.each([
    ['Teo', ['ben']],
    ['the party, Teo', ['ana', 'ben']],
  ])('takes in one who is away if the GM names them, as in ask:%s', (whom, pings) => {
    expect(torgGame().play(away('Teo'), ask(whom)).pings).toEqual(pings);
  });

  test('is refused if everyone is away', () => {
    const { play, refuse } = torgGame();
    play(away('Mara'), away('Teo'));
    expect(refuse(ask('the party'))).toMatch(/Everyone in the party is away/);
  });
});

describe('a roll that is asked for in a private thread', () => {
  function askedInThread(...before) {
    const game = torgGame();
    game.play(...before);
    game.send('@gm', { command: 'check', options: { skill: 'stealth', difficulty: 10, ask: 'Mara' } }, DEN);
    return game;
  }

  test('is in its player’s /recap and /act elsewhere, and in the GM’s', () => {
    const { play } = askedInThread();
    for (const line of ['@ana /recap', '@ana /act', '/recap', '/status']) {
      const shown = play(line);
      expect(shown).toMatchObject({ private: true, text: expect.stringMatching(/from Mara, in #den/) });
      expect(shown.buttons).toContain('Roll (stealth)');
    }
  });

  test('is hidden from other players, from a public /status and from the board', () => {
    const { play } = askedInThread();
    for (const line of ['@ben /recap', '@ben /act', '@ben /status', '@ana /status', '/game board']) {
      const { text, buttons } = play(line);
      expect([text, ...buttons].join('\n')).not.toMatch(/asks for|#den|entry 9/);
    }
  });

  test('is left out of a reminder that is posted elsewhere', () => {
    const { play } = askedInThread('/game settings nudge:24h');
    const { text, buttons, pings } = play(ask('Teo'), 'wait 25h');
    expect(pings).toEqual(['ana', 'ben']);
    expect(text).toMatch(/find, from Teo/);
    expect([text, ...buttons].join('\n')).not.toMatch(/Mara|stealth|#den|entry 10/);
  });

  test('is not posted outside it by a reminder, when it was the last to be asked', () => {
    const { messages } = askedInThread('/game settings nudge:24h', ask('Teo')).play('wait 25h').reply;
    // Pings go to the game's channel, since a mention would add its user to the thread.
    const outside = messages.filter(({ pings }) => pings?.length);
    expect(outside.flatMap(({ pings }) => pings)).toEqual(['ana', 'ben']);
    expect(JSON.stringify(outside)).not.toMatch(/stealth|Mara/);
  });

  test('is posted in the thread when it is rolled from elsewhere, and the GM is pinged', () => {
    const game = askedInThread();
    const { play, refuse } = game;
    const { table, den } = postedAfter(game, '@ana', 'Roll (stealth)', { dice: '12' });
    expect(table).toMatch(/^(?!.*(Mara|stealth)).*"pings":\["gm"\]/);
    expect(den).toMatch(/Mara’s stealth/);
    expect(refuse('@ben /log entry:10')).toMatch(/private thread/);
    expect(play('/recap').text).toMatch(/Mara’s stealth/);
  });

  test('is cancelled in the thread from elsewhere', () => {
    const game = askedInThread();
    const { play, refuse } = game;
    const { table, den } = postedAfter(game, '@gm', 'Cancel (stealth)');
    expect(table).toMatch(/^(?!.*(Mara|cancels)).*"pings":\["ana"\]/);
    expect(den).toMatch(/The GM cancels/);
    expect(refuse('@ben /log entry:10')).toMatch(/private thread/);
    expect(play('@ana /recap').decisions).toEqual([]);
  });

  test('tells its player why they were pinged, when it is cancelled from elsewhere', () => {
    const { play } = askedInThread();
    expect(play('/status', 'press Cancel (stealth)', '@ana /recap').text).toMatch(/is settled. See #den/);
  });
});
