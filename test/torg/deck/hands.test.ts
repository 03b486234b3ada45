/** @module-tag slow */
import { describe, expect, test } from 'vitest';
import { CARDS } from '#rules/torg/cards';
import { deckGame, gameAfter, give, MISS, nextRound, pooledGame, serving, start } from '#test/support/deck.ts';
import { alternityGame, insist, openGame, playedOnce, torgGame } from '#test/support/table.ts';

const COUNTS = Object.fromEntries(
  Object.entries({
    16: 'Adrenalin, Willpower, Presence',
    13: 'Drama',
    10: 'Supporter, Hero, Haste',
    8: 'Action',
    6: 'Master Plan',
    5: 'Coup de Grace, Second Chance, Leadership',
    4: 'Opponent Fails, Seize Initiative, Glory, Alertness, Connection, Idea',
    2: 'Romance',
    1: 'Rally, Monologue, Escape, Nemesis, Personal Stake, Suspicion, Mistaken Identity, True Identity, Martyr, Campaign',
  }).flatMap(([count, names]) => names.split(', ').map((name) => [name, Number(count)])),
);

const sizes = ({ characters }) =>
  Object.fromEntries(Object.keys(characters).map((name) => [name, characters[name].cards ?? 0]));
const inDeck = ({ play }) => Number(/(\d+) cards? in the deck/.exec(play('/deck show').text)?.[1] ?? 0);
const dealt = playedOnce(() => {
  const game = torgGame();
  game.play('/game settings deck:true');
  return game;
});

test('the deck has the printed names and counts', () => {
  expect(Object.fromEntries(CARDS.map(({ name, count }) => [name, count]))).toEqual(COUNTS);
  expect(inDeck(deckGame())).toBe(156);
});

describe('dealing', () => {
  test('a new game has the deck off, and its first card offers it to the GM', () => {
    const { play, refuse } = openGame();
    play('/game start system:torg');
    expect(sizes(play('@ana /character torg name:Mara'))).toEqual({ Mara: 0 });
    refuse('@ana press Use the drama deck');
    expect(sizes(play('press Use the drama deck'))).toEqual({ Mara: 4 });
  });

  test.each([
    ['', 4],
    ['hand:0', 0],
    ['hand:6', 6],
  ])('deck:true %s deals %i to each hero and none to an NPC', (hand, size) => {
    const game = torgGame();
    const result = game.play(`/game settings deck:true ${hand}`);
    expect(sizes(result)).toEqual({ Mara: size, Teo: size, Guard: 0 });
    expect(result.characters.Mara.hand).toEqual(result.characters.Mara.hand.toSorted());
    expect(inDeck(game)).toBe(156 - 2 * size);
  });

  test.each([
    ['made', ['@cy /character torg name:Quin']],
    ['sampled', ['@cy /character sample name:Quin']],
    ['pasted', ['@cy /character paste text:Quin, DEX 10', '@cy press Save']],
    [
      'an NPC given to a player',
      ['/character torg name:Quin npc:true', '/character transfer character:Quin user:@cy', 'press Transfer'],
    ],
  ])('a hero who is %s later gets a hand', (_, lines) => {
    const game = dealt();
    for (const line of lines) game.attempt(line);
    expect(sizes(game.play('/status'))).toEqual({ Mara: 4, Teo: 4, Quin: 4, Guard: 0 });
    expect(inDeck(game)).toBe(144);
  });

  test.each([
    ['a second paste', ['@ana /character paste text:Mara, DEX 11', '@ana press Save']],
    ['an edit', ['@ana /character torg mind:11']],
    ['a transfer to another player', ['/character transfer character:Mara user:@cy']],
    ['turning the deck on again', ['/game settings deck:true']],
    ['another setting', ['/game settings ties:succeed']],
  ])('%s keeps a short hand as it is', (_, lines) => {
    const { play, attempt } = dealt();
    const [first, ...rest] = play('/status').characters.Mara.hand;
    play(`@ana /deck discard card:${first}`);
    expect(lines.map((line) => attempt(line)).at(-1)).toMatchObject({ ok: true, characters: { Mara: { hand: rest } } });
  });

  test.each([
    ['made an NPC', '/character torg name:Mara npc:true', 'press Make an NPC'],
    ['deleted', '/character delete character:Mara', 'press Delete'],
  ])('the cards of a hero who is %s go back into the deck', (_, line, confirm) => {
    const game = dealt();
    game.refuse(line);
    expect(game.play(confirm).characters.Mara?.cards ?? 0).toBe(0);
    expect(inDeck(game)).toBe(152);
  });

  test('turning the deck off asks first, gathers hands, pools and discards, and can be undone', () => {
    const game = pooledGame(['Action']);
    game.play(...give('Mara', 'Idea', 'Hero'), '@ana /deck discard card:Idea');
    game.refuse('/game settings deck:false');
    game.refuse('@ana /game settings deck:false');
    const { hand = [], pool = [] } = game.play('press Gather the cards').characters.Mara;
    expect([...hand, ...pool]).toEqual([]);
    expect(game.play('/undo').characters.Mara).toMatchObject({ hand: ['Hero'], pool: ['Action'] });
    game.refuse('/game settings deck:false');
    game.play('press Gather the cards', '/game settings deck:true');
    expect(inDeck(game)).toBe(156);
  });
});

describe('the /deck commands', () => {
  const holding = playedOnce(() => {
    const game = deckGame();
    game.play(...give('Mara', 'Action', 'Escape', 'Haste', 'Idea'));
    return game;
  });

  test.each([
    '@ana /deck give character:Mara',
    '@ana /deck refill',
    '@ana /game settings hand:6',
    '/game settings hand:7',
    '/deck give character:Boss',
    '/deck give character:Nobody',
    '/deck give character:Teo card:Joker',
    '/deck give character:Teo card:Escape',
    '@ana /deck pool card:Action',
    '@ana /deck play card:Action',
    '@ana /deck play card:Haste',
    '@ana /deck play card:Glory',
    '@ben /deck play card:Idea character:Mara',
    '@ana /deck pass card:Glory to:Teo',
    '@ana /deck pass card:Idea to:Boss',
    '@ana /deck pass card:Idea to:Mara',
    '@ben /deck pass card:Idea character:Mara to:Teo',
    '@ana /deck discard card:Glory',
    '@ana /deck discard card:Idea from:pool',
    '@ben /deck discard card:Idea character:Mara',
    '@cy /deck discard card:Idea',
  ])('%s is refused', (line) => void holding().refuse(line));

  test.each([
    'show',
    'refill',
    'give character:Mara',
    'pool card:Idea',
    'play card:Idea',
    'discard card:Idea',
    'pass card:Idea to:Teo',
  ])('/deck %s is refused with the deck off, and in Alternity', (rest) => {
    expect(torgGame().refuse(`/deck ${rest}`)).toMatch(/deck/);
    alternityGame().refuse(`/deck ${rest}`);
  });

  test('show gives every hand and pool, the last discard and the round’s card', () => {
    const { play } = pooledGame(['Action'], { 'heroes-get': 'up' });
    play(...give('Mara', 'Idea', 'Glory'), '@ana /deck discard card:Glory');
    const { text } = play('@ben /deck show');
    for (const part of [/Hand: Idea/, /Pool: Action/, /discarded last: Glory/, /heroes get Up/])
      expect(text).toMatch(part);
    expect(text).not.toMatch(/Boss/);
  });

  test.each(['@ana /deck discard card:idea', '/deck discard card:Idea character:Mara'])('%s discards it', (line) => {
    const game = holding();
    expect(game.play(line).characters.Mara.hand).toEqual(['Action', 'Escape', 'Haste']);
    expect(inDeck(game)).toBe(152);
  });

  test.each([
    ['', { hand: ['Action'], pool: [] }],
    ['from:hand', { hand: [], pool: ['Action'] }],
  ])('discard %s takes a card that is in both places from one', (from, left) => {
    const { play } = pooledGame(['Action']);
    expect(play(...give('Mara', 'Action'), `@ana /deck discard card:Action ${from}`).characters.Mara).toMatchObject(
      left,
    );
  });

  test('give takes a named card from the discards before the deck', () => {
    const game = holding();
    const result = game.play('@ana /deck discard card:Idea', ...give('Teo', 'Idea'));
    expect(result.characters.Teo.hand).toEqual(['Idea']);
    expect(inDeck(game)).toBe(152);
  });

  test('pass goes from hand to hand outside a fight, and from pool to pool in one', () => {
    expect(holding().play('@ana /deck pass card:Idea to:Teo').characters).toMatchObject({
      Mara: { cards: 3 },
      Teo: { hand: ['Idea'] },
    });
    const { play, refuse } = pooledGame(['Action']);
    play(...give('Mara', 'Idea'));
    refuse('@ana /deck pass card:Idea to:Teo');
    expect(play('@ana /deck pass card:Action to:Teo').characters).toMatchObject({
      Mara: { hand: ['Idea'], pool: [] },
      Teo: { hand: [], pool: ['Action'] },
    });
  });

  test.each(['Master Plan', 'Leadership', 'Seize Initiative', 'Glory', 'Rally', 'Martyr'])(
    '%s is announced and left for the GM to answer',
    (card) => {
      const { play } = deckGame();
      play(...give('Teo', 'Hero'), '@ben /deck discard card:Hero');
      const result = play(...give('Mara', card), `@ana /deck play card:${card}`);
      expect(result).toMatchObject({ private: false, pings: ['gm'], characters: { Mara: { hand: [] } } });
      expect(play('/status').decisions).toMatchObject([{ character: 'Mara' }]);
      play('/undo');
      expect(play('/status').decisions).toEqual([]);
    },
  );

  test('a Master Plan is kept while there is no discard to take', () => {
    const game = gameAfter(...give('Mara', 'Master Plan'));
    expect(game.attempt('@ana /deck play card:Master Plan')).toMatchObject({
      ok: false,
      characters: { Mara: { hand: ['Master Plan'] } },
    });
  });

  test('of two cards on one roll, the second is the last discard', () => {
    const { play } = gameAfter(...give('Mara', 'Adrenalin', 'Action'), '@ana /check skill:stealth dice:3');
    expect(play('@ana press Adrenalin', '@ana press Action', '/deck show').text).toContain('discarded last: Action');
  });

  test('a player hears when the GM discards their card', () => {
    const { play } = gameAfter(...give('Mara', 'adrenaline'));
    const { text, pings } = play('/deck discard character:Mara card:Adrenaline');
    expect([text, pings]).toEqual([expect.stringContaining('Mara loses Adrenalin to the GM'), ['ana']]);
  });

  test('a card that is played after the refill is replaced, and the reply shows the new hand', () => {
    const { play } = gameAfter(...give('Mara', 'Action'), '/game settings hand:1');
    play('@ana /check skill:stealth dice:3', '/deck refill');
    const { text, characters } = play('@ana press Action');
    expect(characters.Mara.cards).toBe(1);
    expect(text).toContain(`Hand: ${characters.Mara.hand}`);
  });

  test('the GM learns which card a Master Plan takes', () => {
    const { play } = deckGame();
    play(...give('Mara', 'Master Plan'), ...give('Teo', 'Escape'), '@ben /deck discard card:Escape');
    const played = play('@ana /deck play card:Master Plan').text;
    expect(played + play('/deck show').text).toMatch(/Escape/);
  });

  test('/act has the hand, and its Cards button plays, passes and discards', () => {
    const { play } = holding();
    expect(play('@ana /act').text).toMatch('Hand: Action, Escape, Haste, Idea');
    const { buttons } = play('@ana press Cards');
    expect(buttons).toEqual(expect.arrayContaining(['Play Idea', 'Idea to Teo', 'Discard Idea']));
    expect(buttons).not.toContain('Play Action');
  });

  test('a player can undo a discard, but not the making of a hero who was dealt cards', () => {
    expect(holding().play('@ana /deck discard card:Idea', '@ana /undo').characters.Mara.cards).toBe(4);
    const { play, refuse } = dealt();
    play('@cy /character torg name:Quin');
    refuse('@cy /undo');
  });
});

describe('when 26 hands of six hold every card', () => {
  const emptied = playedOnce(() => {
    const game = openGame();
    game.play('/game start system:torg');
    for (let index = 0; index < 26; index++) game.play(`@p${index} /character torg name:Hero${index}`);
    game.play('/game settings deck:true hand:6');
    return game;
  });

  test('each card has been dealt as often as it is printed, and no more can be given', () => {
    const { play, refuse } = emptied();
    const { characters } = play('/deck show');
    const held = Object.keys(characters).flatMap((name) => characters[name].hand);
    expect(held.sort()).toEqual(
      Object.entries(COUNTS)
        .flatMap(([name, count]) => Array(count).fill(name))
        .sort(),
    );
    refuse('/deck give character:Hero0');
  });

  test('the discards become the deck, and a hand is left short when they run out', () => {
    const { play } = emptied();
    const [one, two] = play('/deck show').characters.Hero0.hand;
    play(`@p0 /deck discard card:${one}`, `@p0 /deck discard card:${two}`);
    expect(play('@cy /character torg name:Quin').characters.Quin.hand).toEqual([one, two]);
    expect(play('/deck refill').characters).toMatchObject({ Hero0: { cards: 4 }, Quin: { cards: 2 } });
  });
});

describe('the end of a scene', () => {
  test.each(['/fight end', '/deck refill'])('%s returns the pool and draws up to the size', (line) => {
    const game = pooledGame(['Escape']);
    game.play('/game settings hand:3');
    const { Mara, Teo, Boss } = game.play(line).characters;
    expect([Mara.cards, Teo.cards, Boss.cards, Mara.pool]).toEqual([3, 3, 0, []]);
    expect(Mara.hand).toContain('Escape');
    expect(inDeck(game)).toBe(150);
  });

  const surplus = playedOnce(() => {
    const game = deckGame();
    game.play(...give('Mara', 'Action', 'Hero', 'Idea'), '/game settings hand:1');
    return game;
  });
  const asked = ({ play }) => play('@ana /status').decisions;
  const DISCARD = [{ kind: 'discard', character: 'Mara' }];

  test('a surplus is the player’s to discard, and is asked for until it is gone', () => {
    const game = surplus();
    expect(asked(game)).toEqual([]);
    expect(game.play('/deck refill')).toMatchObject({ pings: ['ana'], characters: { Mara: { cards: 3 } } });
    game.play('@ana /deck discard card:Idea');
    expect(asked(game)).toEqual(DISCARD);
    game.play('@ana /deck discard card:Hero');
    expect(asked(game)).toEqual([]);
    game.play('@ana /undo');
    expect(asked(game)).toEqual(DISCARD);
    game.play('@ana /deck discard card:Hero', ...give('Mara', 'Glory'));
    expect(asked(game)).toEqual([]);
  });

  test.each([
    [
      'the cards are played',
      ['@ana /deck play card:Idea', '@ana /check score:9 difficulty:12 dice:11', '@ana press Action'],
    ],
    ['the deck is turned off', ['/game settings deck:false', 'press Gather the cards']],
    ['the refill is undone', ['/undo']],
  ])('the player is no longer asked once %s', (_, lines) => {
    const game = surplus();
    game.play('/deck refill');
    for (const line of lines) game.attempt(line);
    expect(asked(game)).toEqual([]);
  });

  test('the player is no longer asked once the size of a hand is raised to what they hold', () => {
    const game = surplus();
    game.play('/deck refill', '/game settings hand:3');
    expect(asked(game)).toEqual([]);
  });

  test('a surplus holds up no fight', () => {
    const game = surplus();
    game.play('/deck refill', start(), MISS);
    expect(nextRound(game).fight.round).toBe(2);
  });

  test('a hero who leaves the fight can play what was in the pool', () => {
    const game = pooledGame(['Idea']);
    insist(game, '/fight remove character:Mara');
    expect(game.play('@ana /deck play card:Idea').characters.Mara).toMatchObject({ hand: [], pool: [] });
  });
});

test('a bot that serves only Alternity has no /deck', () => {
  const names = (served) => openGame({ served }).table.registry.listings.map(({ name }) => name);
  expect(names(undefined)).toContain('deck show');
  expect(names(serving('alternity')).filter((name) => name.startsWith('deck'))).toEqual([]);
});
