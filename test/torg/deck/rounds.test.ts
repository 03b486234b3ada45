/** @module-tag slow */
import { describe, expect, test } from 'vitest';
import {
  deckGame,
  entryOf,
  gameAfter,
  give,
  HIT,
  MISS,
  next,
  nextRound,
  offered,
  pooledGame,
  start,
} from '#test/support/deck.ts';
import { armedGame, insist, playedOnce } from '#test/support/table.ts';

const fighting = (overruled = {}, ...cards) => gameAfter(...give('Mara', ...cards), start(overruled));
const POOL = '@ana /deck pool card:Action';
const SHOT = '/attack character:Guard 1 target:Mara dice:13';

describe('pooling', () => {
  test.each([
    ['an attack', {}, [MISS]],
    ['a power', {}, ['@ana /activate power:Probe dice:3']],
    ['a check that takes the turn', {}, ['@ana /check skill:find difficulty:9 turn:true dice:3']],
    ['aiming', {}, ['@ana /fight do what:aim']],
    ['a Defend', { first: 'villains' }, [SHOT, '@ana press Defend dice:3']],
  ])('%s earns one card for the pool', (_, card, lines) => {
    const { play, refuse } = fighting(card, 'Action', 'Action');
    refuse(POOL);
    expect(play(...lines, POOL).characters.Mara).toMatchObject({ hand: ['Action'], pool: ['Action'], cards: 1 });
    refuse(POOL);
  });

  test.each([
    ['a pass', ['@ana /fight pass']],
    ['being skipped', ['/fight next']],
    ['a check that takes no turn', ['@ana /check skill:find difficulty:9 dice:3']],
    ['another hero’s action', ['@ben /attack target:Guard 1 dice:3']],
    ['an action that was undone', [MISS, '/undo']],
    ['an action in the last fight', [MISS, '/fight end', start()]],
  ])('%s earns none', (_, lines) => {
    const { play, refuse } = fighting({}, 'Action');
    play(...lines);
    refuse(POOL);
  });

  test.each([
    ['two declared actions', {}, ['@ana /attack target:Guard 1 actions:1 dice:3', POOL, '@ana /attack target:Guard 2']],
    ['the two turns of a Flurry', { 'heroes-get': 'flurry' }, [MISS, POOL, MISS]],
    ['an action and its correction', {}, [MISS, POOL, '/fix dn-modifier:1']],
  ])('%s earn only one', (_, card, lines) => {
    const { play, refuse } = fighting(card, 'Action', 'Action');
    expect(play(...lines).characters.Mara.pool).toEqual(['Action']);
    refuse(POOL);
  });

  test('the roll’s card offers it, and nobody waits for it', () => {
    const { play, refuse } = fighting({}, 'Action');
    expect(play(MISS)).toMatchObject({ fight: { waiting: ['Teo'] }, decisions: [] });
    refuse('@ben /deck pool card:Action character:Mara');
    refuse('@ana /deck pool card:Hero');
    expect(play('@ana press Pool a card', '@ana press Pool Action').characters.Mara.pool).toEqual(['Action']);
  });

  test('the right lasts into the next turn, which earns another', () => {
    const game = fighting({}, 'Action', 'Action');
    game.play(MISS);
    nextRound(game);
    expect(offered(game.play(POOL, MISS))).toEqual(['Action']);
    expect(game.play(POOL).characters.Mara.pool).toEqual(['Action', 'Action']);
  });

  test.each([
    ['taken', [MISS, POOL]],
    ['passed', ['@ana /fight pass']],
    ['skipped', ['/fight next']],
  ])('the right lapses when the next turn is %s', (_, lines) => {
    const game = fighting({}, 'Action', 'Action');
    game.play(MISS);
    nextRound(game);
    game.play(...lines);
    game.refuse(POOL);
  });

  test('only what was in the pool can be played', () => {
    const { play, refuse } = fighting({}, 'Action', 'Idea');
    expect(offered(play(MISS))).toEqual([]);
    refuse('@ana /deck play card:Idea');
    expect(offered(play(POOL, '@ana /act'))).toEqual([]);
  });

  test('a hero who is not in the fight plays from the hand', () => {
    const { play } = deckGame();
    play(...give('Mara', 'Action'), `${start()} heroes:Teo`);
    expect(offered(play('@ana /check skill:find difficulty:12 dice:11'))).toEqual(['Action']);
  });
});

describe('Confused', () => {
  const CONFUSED = { 'heroes-get': 'confused' };

  test('stops every play from the pool, for that round only', () => {
    const game = pooledGame(['Adrenalin', 'Haste', 'Idea'], CONFUSED);
    expect(offered(game.play(MISS))).toEqual([]);
    expect(offered(game.play('@ben /fight pass', SHOT))).toEqual([]);
    for (const card of ['Haste', 'Idea']) expect(game.refuse(`@ana /deck play card:${card}`)).toMatch(/Confused/);
    nextRound(game);
    expect(offered(game.play('@ana /act'))).not.toContain('Adrenalin (Guard 1’s attack)');
    expect(offered(game.play('@ana /deck play card:Idea', MISS))).toEqual(['Adrenalin']);
  });

  test('leaves drawing, pooling and passing', () => {
    const { play } = fighting({ ...CONFUSED, approved: 'attack' }, 'Action');
    const { characters } = play(HIT, POOL, '@ana /deck pass card:Action to:Teo');
    expect(characters).toMatchObject({ Mara: { cards: 1 }, Teo: { pool: ['Action'] } });
  });

  test('for the villains leaves the heroes their pools', () => {
    expect(offered(pooledGame(['Action'], { 'villains-get': 'confused' }).play(MISS))).toEqual(['Action']);
  });
});

describe('Break', () => {
  /** Guards 1 and 2 are hurt, and Guard 3 is not. Guard 1 hits, and the others miss. */
  const broken = playedOnce(() => {
    const game = deckGame();
    game.play(
      start({ first: 'villains', 'villains-get': 'break' }, '3 guards'),
      '/damage character:Guard 1, Guard 2 amount:10',
    );
    game.play(SHOT, '/attack character:Guard 2 target:Teo dice:3', '/attack character:Guard 3 target:Teo dice:3');
    return game;
  });

  test.each(['/time', next({ first: 'villains' })])('%s offers the GM to remove the hurt who landed no hit', (line) => {
    const { play, refuse } = broken();
    expect(play('/fight next', line).text).toMatch('Break, Guard 2 would now run');
    refuse('@ana press Remove them');
    expect(play('press Remove them', '/status').text).not.toMatch(/Guard 2 · villains/);
  });

  test('nobody runs unless the GM says so, and the offer is made once', () => {
    const game = broken();
    expect(nextRound(game, { first: 'villains' }).fight.waiting).toEqual(['Guard 1', 'Guard 2', 'Guard 3']);
    expect(nextRound(game).buttons).not.toContain('Remove them');
  });

  test('a hit that a Defend turned is no hit', () => {
    const game = broken();
    game.play('@ana press Defend dice:19');
    expect(nextRound(game).text).toMatch(/Break, Guard 1 and 2 would/);
  });

  test('there is no offer when nobody is hurt', () => {
    expect(nextRound(fighting({ 'villains-get': 'break' })).buttons).not.toContain('Remove them');
  });
});

describe('an approved action', () => {
  const TAUNT = '@ana /attack skill:taunt target:Guard 1';
  const FIND = '@ana /check skill:find difficulty:9';

  test.each([
    ['attack', HIT, 1],
    ['attack', MISS, 0],
    ['attack', '@ana /attack weapon:Unarmed target:Guard 1 dice:11', 1],
    ['attack', '@ana /attack target:Guard 1, Guard 2 dice:19', 1],
    ['attack', '@ana /activate power:Bolt target:Guard 1 dice:11', 1],
    ['attack', '@ana /activate power:Bolt target:Guard 1 dice:5', 0],
    ['attack', '@ana /activate power:Probe target:Guard 1 dice:11', 0],
    ['attack', `${TAUNT} dice:11`, 0],
    ['taunt', `${TAUNT} dice:11`, 1],
    ['taunt', `${TAUNT} dice:3`, 0],
    ['taunt', HIT, 0],
    ['maneuver', `${TAUNT} dice:11`, 0],
    ['test of wills', '@ana /attack skill:test of wills target:Guard 1 dice:11', 1],
    ['defend', HIT, 0],
    ['defend', '@ana /fight do what:dodge dice:19', 0],
    ['any', HIT, 1],
    ['any', MISS, 0],
    ['any', `${TAUNT} dice:11`, 1],
    ['any', '@ana /activate power:Probe dice:11', 1],
    ['any', `${FIND} turn:true dice:11`, 1],
    ['any', `${FIND} dice:11`, 0],
    ['any', '@ana /fight do what:aim', 0],
  ])('of %s: %s draws %i', (approved, line, cards) => {
    expect(fighting({ approved }).play(line).characters).toMatchObject({
      Mara: { cards, pool: [] },
      Teo: { cards: 0 },
    });
  });

  test.each([
    ['an active defence that turns the attack', ['@ana press Defend dice:19'], 1],
    ['an active defence that fails', ['@ana press Defend dice:3'], 0],
    ['a passive defence', ['/attack character:Guard 2 target:Mara dice:3'], 0],
    [
      'two attacks that one defence turns',
      ['@ana press Defend dice:19', '/attack character:Guard 2 target:Mara dice:16'],
      1,
    ],
    [
      'a defence that turns only the second attack',
      ['@ana press Defend dice:3', '/attack character:Guard 2 target:Mara dice:13'],
      1,
    ],
  ])('of defend: %s, by %j, draws %i', (_, lines, cards) => {
    const { play } = fighting({ first: 'villains', approved: 'defend' });
    expect(play('/attack character:Guard 1 target:Mara dice:16', ...lines).characters.Mara.cards).toBe(cards);
  });

  test('of defend: a dodge that turns a shot draws', () => {
    const { play } = fighting({ approved: 'defend' });
    expect(play('@ana /fight do what:dodge dice:19', '@ben /fight pass', SHOT).characters.Mara.cards).toBe(1);
  });

  test('draws once in a turn of two actions, and once in each turn of a Flurry', () => {
    const declared = fighting({ approved: 'attack' }).play(
      '@ana /attack target:Guard 1 actions:1 dice:16',
      '@ana /attack target:Guard 2',
    );
    expect(declared.text).toMatch(/^Hit/);
    expect(declared.characters.Mara.cards).toBe(1);
    expect(fighting({ approved: 'attack', 'heroes-get': 'flurry' }).play(HIT, HIT).characters.Mara.cards).toBe(2);
  });

  test('draws nothing for a villain', () => {
    const { characters } = fighting({ first: 'villains', approved: 'any' }).play(SHOT);
    expect(characters).toMatchObject({ 'Guard 1': { cards: 0 }, Mara: { cards: 0 } });
  });

  test('draws when a card makes it succeed, and is taken back when a correction makes it fail', () => {
    const { play } = pooledGame(['Action'], { approved: 'attack' });
    expect(play('@ana /attack target:Guard 1 dice:7', '@ana press Action').characters.Mara.cards).toBe(1);
    expect(play('/fix dn-modifier:9').characters.Mara.cards).toBe(0);
  });
});

describe('a replay never draws again', () => {
  const hands = ({ characters }) => [characters.Mara.hand, characters.Teo.hand];

  test.each([
    ['a correction', ['/fix dn-modifier:1']],
    ['a new target', ['/fix target:Guard 2']],
    ['a correction to a miss and back', ['/fix dn-modifier:9', '/fix dn-modifier:0']],
    ['a Possibility', ['@ana press Possibility dice:3']],
    ['a Possibility that the bot rolls', ['@ana press Possibility']],
    ['an undo and a redo', ['/undo', 'press Redo']],
  ])('after %s', (_, lines) => {
    const { play } = fighting({ approved: 'attack' });
    const before = hands(play('/award character:Mara amount:1', HIT));
    expect(hands(play(...lines))).toEqual(before);
  });

  test('a late reaction keeps the later draws and the next round’s card', () => {
    const game = fighting({ approved: 'attack' });
    game.play(
      '/award character:Mara amount:1',
      '@ana /attack target:Guard 1 dice:7',
      '@ben /attack target:Guard 2 dice:11',
    );
    const before = game.play('/deck give character:Teo', '/fight next', '/fight next');
    game.attempt('@ana press Possibility dice:3');
    game.attempt('press Go ahead');
    const after = game.play('/status');
    expect(after.characters).toMatchObject({
      Mara: { cards: 1, possibilities: 0 },
      Teo: { hand: before.characters.Teo.hand },
    });
    expect(after.fight.card).toEqual(before.fight.card);
  });

  test('correcting one part of a round’s card keeps the others', () => {
    const game = deckGame();
    const started = game.play('/fight start with:2 guards');
    const { card } = insist(game, `/fix entry:${entryOf(started)} set:approved=any`).fight;
    expect(card).toEqual({ ...started.fight.card, approved: ['any'] });
  });

  test('a card that was drawn and then pooled survives a reaction to the roll that drew it', () => {
    const { play } = fighting({ approved: 'attack' });
    const { hand } = play('/award character:Mara amount:1', HIT).characters.Mara;
    expect(play(`@ana /deck pool card:${hand[0]}`, '@ana press Possibility dice:3').characters.Mara).toMatchObject({
      hand: [],
      pool: hand,
    });
  });

  test('a player cannot undo an entry that drew', () => {
    const { play, refuse } = fighting({ approved: 'attack' });
    play(HIT);
    refuse('@ana /undo');
  });

  test('/dice verify finds every draw true', () => {
    const { play } = fighting({ approved: 'attack' });
    play(
      HIT,
      '/fix dn-modifier:1',
      '/deck give character:Teo',
      '/undo',
      '/time',
      '/game settings hand:4',
      '/fight end',
    );
    const counts = ['', 'secret:true'].map((which) => {
      const { text } = play(`/dice reveal ${which}`, '@ana /dice verify');
      expect(text).toMatch(/true/);
      return Number.parseInt(text, 10);
    });
    // Two round's cards, the approved action, the gift and the refill.
    expect(counts[0] + counts[1]).toBeGreaterThanOrEqual(5);
  });
});

describe('the round’s card', () => {
  test('is on the announcement, the board and /time, for players too', () => {
    const { play } = deckGame();
    const { text, fight } = play(
      start({ first: 'villains', 'heroes-get': 'setback', 'villains-get': 'up', approved: 'test of wills' }),
    );
    expect(fight.card).toMatchObject({
      first: 'villains',
      heroes: 'setback',
      villains: 'up',
      approved: ['test of wills'],
    });
    const lineOf = (shown) => /^(Heroes|Villains) first.*$/m.exec(shown)?.[0];
    expect(lineOf(text)).toMatch(
      /^Villains first · heroes get Setback.* · villains get Up.* · approved: test of wills/,
    );
    for (const line of ['/game board', '@ana /status']) expect(lineOf(play(line).text)).toBe(lineOf(text));
    const later = play('/time');
    expect(lineOf(later.text)).toMatch(`approved: ${later.fight.card.approved.join(', ')}`);
  });

  test('has no line where the GM says none', () => {
    expect(Object.keys(fighting().play('/status').fight.card).sort()).toEqual(['approved', 'first', 'steps']);
  });

  test('refuses nothing under a Setback', () => {
    const { play } = pooledGame(['Action'], { 'heroes-get': 'setback' });
    expect(play('@ana /attack target:Guard 1 dice:7', '@ana press Action').text).toMatch(/^Hit/);
  });

  test.each([
    ['standard', /^(flurry|up|inspiration|fatigued|setback)?\/$|^\/(flurry|up|fatigued|stymied|setback|break)$/],
    [
      'dramatic',
      /^(flurry|up|inspiration|fatigued|stymied|setback|confused)?\/(flurry|up|inspiration|setback|.*(taunt|trick|wills|intimidation|interaction).*)?$/,
    ],
  ])('in a %s scene comes from that scene’s columns, and takes no card from the deck', (scene, lines) => {
    const game = deckGame();
    const cards = [game.play(`/fight start with:1 guard scene:${scene}`).fight.card];
    while (cards.length < 15) cards.push(insist(game, '/time').fight.card);
    for (const { heroes = '', villains = '', steps } of cards) {
      expect(`${heroes}/${villains}`).toMatch(lines);
      expect(steps).toMatch(/^(ab|abc|abd|ac|bc|abcd|ad|bd|complication|possible.setback|critical.problem)$/);
    }
    expect(new Set(cards.map(({ first }) => first)).size).toBe(2);
    expect(game.play('/deck show').text).toMatch('156 cards in the deck');
  });
});

describe('with the deck off', () => {
  test.each(['flurry', 'setback', 'break', 'confused'])('%s is announced, and lasts a round', (line) => {
    const game = armedGame('torg');
    const named = new RegExp(`get ${line}`, 'i');
    const side = line === 'break' ? 'villains' : 'heroes';
    expect(game.play(`/fight start with:Guard ${side}-get:${line}`).text).toMatch(named);
    expect(game.play('/time').text).not.toMatch(named);
  });

  test('Break offers the GM the removal', () => {
    const { play } = armedGame('torg');
    play('/fight start with:Guard villains-get:break', '/damage character:Guard 2 amount:10');
    expect(play('/time').text).toMatch('Guard 2 would now run');
  });

  test('an approved action draws nothing, and the buttons for real cards stay', () => {
    const result = armedGame('torg').play('/fight start with:Guard approved:attack', HIT);
    expect(result.characters.Mara.hand ?? []).toEqual([]);
    expect(result.buttons).toEqual(expect.arrayContaining(['Card or Up', '+3 card', 'Hero card']));
    expect(result.buttons).not.toContain('Pool a card');
  });

  test('a fight rolls no card, and says nothing of one', () => {
    const { play } = armedGame('torg');
    const results = ['/fight start with:Guard', '/time', '@ana /act', '/time', '/fight end'].map((line) => play(line));
    expect(results.map(({ text }) => text).join()).not.toMatch(/approved|steps|hand|pool/i);
    expect(results.slice(0, 4).map(({ fight }) => fight.side)).toEqual(Array(4).fill('heroes'));
    expect(play('/dice reveal').text).toMatch('0 rolls');
  });
});

test.each([
  ['every villain of a group that hit stays', ['/damage character:Guard amount:10', '/attack target:Mara dice:19'], {}],
  ['a villain whom only the next round tires stays', [], { 'villains-get': 'fatigued' }],
])('under Break, %s', (_, lines, after) => {
  const game = gameAfter(
    start({ first: 'villains', 'villains-get': 'break' }),
    '/character torg name:Mara toughness:30',
  );
  if (lines.length > 0) game.play(...lines);
  expect(nextRound(game, after).buttons).not.toContain('Remove them');
});

test('approved:none leaves a round with no approved action', () => {
  expect(deckGame().play(start({ approved: 'none' })).fight.card.approved).toEqual([]);
});
