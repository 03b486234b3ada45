import { describe, expect, test } from 'vitest';
import { gameJson } from '#table/pipeline/queries';
import { readAddress } from '#terminal/line';
import { armedGame, idOf } from '#test/support/table.ts';

const [TORG, ALTERNITY] = [
  {
    system: 'torg',
    heroes: ['Mara', 'Teo'],
    reaction: 'Buy off',
    kill: (name) => [`/damage character:${name} amount:27`],
    makeThug: '/character torg name:Thug npc:true possibilities:2',
    startFight: '/fight start with:Guard 1 first:villains',
    keepPower: ['@ben /activate power:Probe dice:19'],
  },
  {
    system: 'alternity',
    heroes: ['Ilse', 'Kell'],
    reaction: 'Last Resort',
    // One who was only dying would roll at the scene’s end, and that roll could open another save.
    kill: (name) => [
      `/character adjust character:${name} mortal:4`,
      `/attack character:Guard 1 target:${name} dice:1 1 4`,
    ],
    makeThug: '/character alternity name:Thug npc:true personality:12 last-resort:2',
    startFight: '/fight start with:Guard 1 dice:19 19 1',
    keepPower: ['@ben /activate power:Contact dice:9', '@ben /maintain floor:0'],
  },
];

const savesOf = ({ table }, user) =>
  gameJson(table, readAddress(`@${user}`).origin)
    .decisions.filter(({ kind }) => kind === 'save')
    .map(({ character }) => character);

/** Moves the fight on until the given round waits to be ended. */
const playOutRound = ({ play }, round) => {
  let { fight } = play('/status');
  while (fight.round < round || fight.waiting.length > 0) ({ fight } = play('/fight next'));
};

function tableOf({ system, heroes, reaction }) {
  const [hero, other] = heroes;
  const warning = (names) => `${reaction} could still save ${names}.\nIf you go ahead`;
  const tooLate = `It is too late for ${hero} to use ${reaction}.`;
  const begin = (...lines) => {
    const game = armedGame(system);
    game.play(...lines);
    return game;
  };
  /** The line asks and changes nothing. Then the answer closes the save, and its player is told. */
  const expectAsked = (game, line, answer = 'Go ahead') => {
    expect(game.refuse(line)).toContain(warning(hero));
    const result = game.play(`press ${answer}`);
    expect([result.pings, savesOf(game, 'ana')]).toEqual([expect.arrayContaining(['ana']), []]);
    return result;
  };

  return { hero, other, warning, tooLate, begin, expectAsked };
}

describe.each([TORG, ALTERNITY])('in $system', (rules) => {
  const { reaction, kill, makeThug, startFight, keepPower } = rules;
  const { hero, other, warning, tooLate, begin, expectAsked } = tableOf(rules);

  describe('the GM is asked before a hero’s save is closed by', () => {
    test('/time, but only past the round after the hit', () => {
      const game = begin(...kill(hero), '/time for:1');
      expect(savesOf(game, 'ana')).toEqual([hero]);
      expect(expectAsked(game, '/time for:1')).toMatchObject({
        private: false,
        text: expect.stringContaining(tooLate),
      });
    });

    test('/fight next and /fight end, once they would end the round after the hit', () => {
      const game = begin(startFight, ...kill(hero));
      playOutRound(game, 2);
      expect(expectAsked(game, '/fight next').fight.round).toBe(3);
      game.play('/undo');
      expect(expectAsked(game, '/fight end').text).toContain(tooLate);
    });

    test('/time that also asks about powers, in one question', () => {
      const game = begin(...keepPower, ...kill(hero));
      const { text, buttons } = game.attempt('/time for:10m');
      expect([text, buttons]).toEqual([
        expect.stringMatching(/^Powers are still active/),
        ['Keep powers', 'End powers'],
      ]);
      expect(expectAsked(game, '/time for:10m', 'End powers').text).toContain(tooLate);
    });
  });

  describe('the question', () => {
    test('is asked by Clear the fallen', () => {
      const game = begin(makeThug, startFight.replace('Guard 1', 'Guard 1, 1 Thug'));
      game.play(...kill('Thug 1'), '/fight end');
      expect(game.refuse('press Clear the fallen')).toContain(warning('Thug 1'));
      const { characters, decisions } = game.play('press Go ahead');
      expect([decisions, Object.keys(characters)]).toEqual([[], expect.not.arrayContaining(['Thug 1'])]);
    });

    test('is not asked by a fight that ends in the round of the hit, or starts at once', () => {
      const game = begin(startFight, ...kill(hero), '/fight end', '/fight start with:Guard 2');
      expect(savesOf(game, 'ana')).toEqual([hero]);
    });
  });

  test('the bot’s skip closes no save, however long the players are silent', () => {
    const game = begin('/game settings skip:1h', startFight, ...kill(hero));
    let { fight } = game.play('/status');
    while (fight.round < 2 || fight.waiting.length > 0)
      ({ fight } = game.play(fight.waiting.includes(other) ? 'wait 61m' : '/fight next'));
    expect([game.play('wait 7d').fight.round, savesOf(game, 'ana')]).toEqual([2, [hero]]);
    expect(game.play('/log').text).toContain(`${other} passes`);
    expect(game.play('@ana /recap', `@ana press ${reaction}`).text).toContain('replaces');
  });
});

// What follows does not depend on the rules, so one game serves for each.
describe('the GM is also asked by', () => {
  const { kill } = TORG;
  const { hero, tooLate, begin, expectAsked } = tableOf(TORG);

  test('a /fight start that catches up with a clock', () => {
    const game = begin(...kill(hero), '@ben /recover for:1m');
    expect(expectAsked(game, '/fight start with:Guard 1 clocks:catch-up').fight.round).toBe(1);
  });

  test('/character delete, within its own question', () => {
    const game = begin(...kill(hero));
    expect(expectAsked(game, `/character delete character:${hero}`, 'Delete').characters).not.toHaveProperty(hero);
  });

  test('Redo', () => {
    const game = begin(...kill(hero), '/time for:1');
    expectAsked(game, '/time for:1');
    game.play('/undo');
    expect(expectAsked(game, 'press Redo').text).toContain(tooLate);
  });

  test('a /fix that lengthens a span', () => {
    const game = begin(...kill(hero));
    const [, entry] = /entry (\d+)/.exec(game.play('/time for:1').text);
    expect(expectAsked(game, `/fix entry:${entry} for:3`).text).toContain(tooLate);
  });
});

describe('the question', () => {
  const { reaction, kill, makeThug } = ALTERNITY;
  const { hero, other, warning, begin } = tableOf(ALTERNITY);

  test('is asked again if someone else has fallen since', () => {
    const game = begin(...kill(hero));
    const button = idOf(game.attempt('/time for:3'), 'Go ahead');
    game.play(...kill(other));
    const again = game.send('@gm', { button });
    expect([again.ok, again.text]).toEqual([false, expect.stringContaining(warning(`${hero}, ${other}`))]);
    expect(game.play('press Go ahead').pings).toEqual(['ana', 'ben']);
  });

  test('offers the GM an NPC’s reaction, and leaves a hero’s to her player', () => {
    const game = begin(makeThug, ...kill('Thug'), ...kill(hero));
    const { buttons, ...asked } = game.attempt('/time for:3');
    expect(asked).toMatchObject({ ok: false, private: true, pings: [] });
    expect(buttons).toEqual(['Go ahead', expect.stringContaining(`${reaction} (Thug`), 'Take the hit (Thug)']);
    game.play('press Take the hit (Thug)');
    expect(game.refuse('/time for:3')).toContain(warning(hero));
  });

  test('about an NPC is answered without a word to the channel', () => {
    const game = begin(makeThug, ...kill('Thug'));
    expect(game.refuse('/time for:3')).toContain(warning('Thug'));
    const { pings, text, decisions } = game.play('press Go ahead');
    expect([pings, decisions, text]).toEqual([[], [], expect.not.stringContaining(reaction)]);
  });

  test('is not asked once the hit has been taken', () => {
    const { pings, text } = begin(...kill(hero), '@ana press Take the hit').play('/time for:2');
    expect([pings, text]).toEqual([[], expect.not.stringContaining('too late')]);
  });

  test('is not asked when the GM deletes someone else, or a player deletes their own character', () => {
    const { refuse } = begin(...kill(hero));
    for (const line of ['/character delete character:Guard 2', '@ana /character delete'])
      expect(refuse(line)).toMatch(/^Delete [^\n]*\?$/);
  });
});

test('an NPC who is only wounded does not hold up /time, and the GM alone is told that the hit stands', () => {
  const { play } = armedGame('torg');
  play('/character torg name:Boss npc:true possibilities:5', '@ana /attack target:Boss dice:19');
  const { reply, pings, decisions } = play('/time for:1m');
  const telling = reply.messages.filter(({ card }) => card.lines.join().includes('too late for Boss to use Buy off'));
  expect([pings, decisions, telling.map((message) => message.private)]).toEqual([[], [], [true]]);
});

test('a failed roll that saves nobody does not hold up /time', () => {
  const { play } = armedGame('torg');
  expect(play('@ana /attack target:Guard 1 dice:2').buttons).toContain('Possibility');
  expect(play('/time for:10m').pings).toEqual([]);
});

test('a /fix that would close an NPC’s save asks in private', () => {
  const game = armedGame('torg');
  game.play('/character torg name:Boss npc:true possibilities:5', '@ana /attack target:Boss dice:20 19');
  const [, entry] = /entry (\d+)/.exec(game.play('/time for:1').text);
  expect(game.refuse(`/fix entry:${entry} for:3`)).toContain('Buy off could still save Boss.');
});
