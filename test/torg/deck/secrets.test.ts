/** @module-tag slow */
import { describe, expect, test } from 'vitest';
import { deckGame, entryOf, give, nextRound, offered, pooledGame, publicOf, start } from '#test/support/deck.ts';

/** All that a player is shown in reply to these lines. */
const seen = ({ play }, ...lines) =>
  lines.map((line) => {
    const { text, buttons, events, decisions, characters, fight } = play(line);
    return { text, buttons, events, decisions, characters, fight };
  });
const LOOK = ['@ana /act', '@ana /status', '@ana /recap', '@ana /log', '@ana /deck show', '@ben /act'];

describe('a secret roll', () => {
  test.each([
    ['attack', '/attack target:Guard 1'],
    ['any', '/check skill:find difficulty:9 turn:true'],
    ['any', '/activate power:Bolt target:Guard 1'],
  ])('draws nothing when %s is approved: %s', (approved, line) => {
    const { characters } = deckGame().play(start({ approved }), `@ana ${line} secret:true dice:15`);
    expect(characters.Mara.cards).toBe(0);
  });

  test('gives back its card when a correction makes the roll secret', () => {
    const { play } = deckGame();
    play(start({ approved: 'attack' }), '@ana /attack target:Guard 1 dice:15');
    expect(play('/fix set:secret=true').characters.Mara.cards).toBe(0);
  });

  const rolled = (line, die) => {
    const game = deckGame();
    game.play(...give('Mara', 'Adrenalin', 'Willpower', 'Coup de Grace', 'Second Chance'), ...give('Teo', 'Supporter'));
    return { game, cards: offered(game.play(`@ana ${line} secret:true dice:${die}`)) };
  };

  test.each(['/attack target:Boss', '/check skill:find difficulty:10', '/activate power:Bolt target:Boss'])(
    'offers the same cards whether %s succeeds or fails',
    (line) => {
      const [failure, success] = [3, 15].map((die) => {
        const { game, cards } = rolled(line, die);
        return [cards, offered(game.play('@ana /act')), offered(game.play('@ben /act'))];
      });
      expect(failure[0]).toEqual([expect.stringMatching(/^(Adrenalin|Willpower)$/)]);
      expect(success).toEqual(failure);
    },
  );

  test('lets the GM play Second Chance for its player, but only if it failed', () => {
    const [failed, succeeded] = [3, 15].map((die) => {
      const { game } = rolled('/check skill:find difficulty:10', die);
      return game.play('press More').buttons.some((label) => label.startsWith('Second Chance'));
    });
    expect([failed, succeeded]).toEqual([true, false]);
  });

  test.each(['Coup de Grace', 'Second Chance', 'Adrenalin'])(
    'answers %s in the same way for a hit and a miss',
    (card) => {
      const [miss, hit] = [3, 15].map((die) => {
        const { ok, text, characters } = rolled('/attack target:Boss', die).game.attempt(`@ana press ${card}`);
        return { ok, text, hand: characters.Mara.hand };
      });
      expect(hit).toEqual(miss);
    },
  );

  test('that the GM asked for offers the same cards whatever its difficulty', () => {
    const [easy, hard] = [5, 30].map((difficulty) => {
      const game = deckGame();
      game.play(
        ...give('Mara', 'Second Chance', 'Willpower'),
        `/check ask:Mara skill:find difficulty:${difficulty} secret:true`,
      );
      return seen(game, '@ana press Roll', '@ana /act');
    });
    expect(hard).toEqual(easy);
  });
});

describe('under Break', () => {
  test('players cannot tell whether a villain hit in secret', () => {
    const [miss, hit] = [3, 15].map((die) => {
      const game = deckGame();
      game.play(start({ first: 'villains', 'villains-get': 'break' }), '/damage character:Guard 1 amount:10');
      game.play(`/attack character:Guard 1 target:Boss secret:true dice:${die}`);
      const ended = nextRound(game);
      return {
        isOffered: ended.buttons.includes('Remove them'),
        views: [
          publicOf(ended).map(({ card, shown }) => [card, shown]),
          seen(game, ...LOOK, `@ana /log entry:${entryOf(ended)}`),
        ],
      };
    });
    expect([miss.isOffered, hit.isOffered]).toEqual([true, false]);
    expect(hit.views).toEqual(miss.views);
  });

  test('a hidden villain who would run is named only to the GM', () => {
    const game = deckGame();
    game.play(
      '/character torg name:Lurker npc:true hidden:true',
      start({ 'villains-get': 'break' }, 'Lurker, Boss'),
      '/damage character:Lurker amount:10',
    );
    const ended = nextRound(game);
    expect(ended.text).toMatch('Lurker would now run');
    expect(
      JSON.stringify([publicOf(ended), publicOf(game.play('press Remove them')), seen(game, ...LOOK)]),
    ).not.toMatch('Lurker');
  });
});

describe('no card shows an NPC’s numbers', () => {
  /** What players see is the same against two Bosses, who differ only in a number that changes no outcome. */
  const expectAlike = (edits, cards, before, ...lines) => {
    const [one, other] = edits.map((edit) => {
      const game = deckGame();
      game.play(edit, ...give('Mara', ...cards), ...before);
      return seen(game, ...lines, '@ana /act', '@ana /status');
    });
    expect(other).toEqual(one);
  };
  const skill = (name, ...values) => values.map((value) => `/skill character:Boss name:${name} value:${value}`);

  test('in /odds', () =>
    expectAlike(skill('dodge', 8, 18), ['Action', 'Hero', 'Second Chance'], [], '@ana /odds target:Boss'));

  test('by being offered only where it would turn a miss', () => {
    expectAlike(skill('dodge', 11, 25), ['Action', 'Adrenalin'], [], '@ana /attack target:Boss dice:7');
  });

  test('when it is played on a miss', () => {
    expectAlike(skill('dodge', 15, 25), ['Action'], [], '@ana /attack target:Boss dice:7', '@ana press Action');
  });

  test('by being offered only where it would turn a hit', () => {
    expectAlike(
      skill('fire combat', 11, 25),
      ['Adrenalin', 'Opponent Fails'],
      ['/attack character:Boss target:Mara dice:11'],
      '@ana /act',
      '@ana press Opponent Fails',
    );
  });

  test('when it is played on a defence or a hit', () => {
    const before = ['/attack character:Boss target:Mara dice:11'];
    expectAlike(
      skill('fire combat', 15, 25),
      ['Adrenalin', 'Adrenalin'],
      before,
      '@ana press Adrenalin',
      '@ana press Adrenalin on the hit',
    );
  });

  test('when Coup de Grace does not get through', () => {
    const edits = [20, 40].map((toughness) => `/character torg name:Boss toughness:${toughness}`);
    expectAlike(edits, ['Coup de Grace'], [], '@ana /attack target:Boss dice:11', '@ana press Coup de Grace');
  });
});

test('a card played against a secret attack does not name the attacker', () => {
  const game = pooledGame(['Opponent Fails'], { first: 'villains' });
  game.play('/attack character:Guard 2 target:Mara secret:true dice:15');
  const labels = offered(game.play('@ana /act'));
  expect(labels.join()).not.toMatch(/Guard/);
  const { text, characters } = game.play(`@ana press ${labels[0]}`);
  expect(characters.Mara).toMatchObject({ shock: 0, pool: [] });
  expect(text).not.toMatch(/Guard 2 attacks/);
});

test('/deck answers a hidden NPC’s name as it does a name that nobody has', () => {
  const lines = ['pass card:Idea to:Lurker', 'show character:Lurker', 'discard card:Idea character:Lurker'];
  const [absent, hidden] = [[], ['/character torg name:Lurker npc:true hidden:true']].map((before) => {
    const { play, attempt } = deckGame();
    play(...give('Mara', 'Idea'), ...before);
    return lines.map((line) => attempt(`@ana /deck ${line}`).text);
  });
  expect(hidden).toEqual(absent);
});

test('a secret roll takes no Supporter, even from the GM’s hands', () => {
  const { play } = deckGame();
  play(...give('Teo', 'Supporter'), '@ana /check skill:find difficulty:10 secret:true dice:3');
  expect(offered(play('press More'))).toEqual([]);
});

test('/deck show has buttons for a hero’s cards only for their player and the GM', () => {
  const { play } = deckGame();
  play(...give('Mara', 'Idea'));
  const mayPlay = (user) => play(`${user} /deck show character:Mara`).buttons.includes('Play Idea');
  expect(['@ana', '@ben', '@gm'].map(mayPlay)).toEqual([true, false, true]);
});

test('a player cannot undo the making of a hero who was dealt a hand', () => {
  const { play, refuse } = deckGame();
  play('/game settings hand:4', '@cy /character sample name:Quin');
  expect(refuse('@cy /undo')).toContain('drew cards');
});

test('a correction that makes the heroes Confused takes back a roll that played from the pool', () => {
  const game = pooledGame(['Action']);
  const round = entryOf(game.play('/status', '@ana /attack target:Guard 1 dice:7')) - 1;
  game.play('@ana press Action');
  expect(game.attempt(`/fix entry:${round} set:heroes-get=confused`).ok).toBe(false);
  expect(game.play('press Go ahead').characters.Mara.pool).toEqual(['Action']);
});

test('a player is offered no card against an NPC’s private check, and the GM is', () => {
  const { play } = pooledGame(['Opponent Fails'], { first: 'villains' });
  play('/check character:Guard 1 skill:stealth target:Mara turn:true dice:19');
  expect([offered(play('@ana press More')), offered(play('@ana /act'))]).toEqual([[], []]);
  expect(offered(play('press More'))).toEqual(['Opponent Fails']);
});

test('a hero who goes away takes their pool back at once, and not with the next entry', () => {
  const { play } = pooledGame(['Action']);
  expect(play('@ana /character adjust away:true').characters.Mara).toMatchObject({ hand: ['Action'], pool: [] });
});

test('a hero who is owed a hand is not dealt it by a secret roll, which would show the roll', () => {
  const { play, attempt } = deckGame();
  play('/game settings hand:2');
  attempt('/game settings deck:false');
  const off = entryOf(play('press Gather the cards'));
  play('@cy /character sample name:Quin', `/undo entry:${off}`);
  const secret = play('/check character:Boss skill:find secret:true');
  expect(publicOf(secret)).toEqual([]);
  expect(secret.characters.Quin.cards).toBe(play('@cy /status').characters.Quin.cards);
});
