/** @module-tag slow */
import { describe, expect, test } from 'vitest';
import { deckGame, gameAfter, give, MISS, nextRound, pooledGame, start } from '#test/support/deck.ts';
import { playedOnce } from '#test/support/table.ts';
import { checks, strains } from '#test/support/torg-rules.ts';

const FLURRY = { 'heroes-get': 'flurry' };
const HASTE = '@ana /deck play card:Haste';
const KNOCKDOWN = '/damage character:Mara amount:16';

const fighting = (overruled, ...before) => gameAfter(...before, start(overruled));

/** How many more turns Mara can take at once. */
function turnsLeft({ attempt }) {
  let turns = 0;
  while (turns < 5 && attempt(MISS).ok) turns++;
  return turns;
}

const hasted = playedOnce(() => {
  const game = pooledGame(['Haste']);
  game.play(HASTE);
  return game;
});

describe.each([
  ['a Flurry', () => fighting(FLURRY)],
  ['a Haste', hasted],
])('with %s', (_, begin) => {
  const mara = ({ play }) => play('/status').characters.Mara;

  test('each of two turns has its own die, and the next round has one turn', () => {
    const game = begin();
    const totals = [3, 15].map((die) => checks(game.play(`@ana /attack target:Guard 1 dice:${die}`))[0].total);
    expect(totals).toEqual([2, 12]);
    expect(turnsLeft(game)).toBe(0);
    nextRound(game);
    expect(turnsLeft(game)).toBe(1);
  });

  test('each turn has its own declared actions and its own Possibility', () => {
    const game = begin();
    game.play(
      '/award character:Mara amount:2',
      '@ana /attack target:Guard 1 actions:1 dice:1',
      '@ana press Possibility dice:2',
    );
    expect(checks(game.play('@ana /attack target:Guard 2'))).toMatchObject([{ total: 10 }]);
    expect(checks(game.play(MISS, '@ana press Possibility dice:2'))).toMatchObject([{ total: 11, added: [] }]);
  });

  test('the clock moves once', () => {
    const game = begin();
    const { time } = mara(game);
    game.play(MISS, MISS);
    expect(nextRound(game).characters).toMatchObject({ Mara: { time: time + 10 }, Teo: { time: time + 10 } });
  });

  test.each([
    ['a power and an attack', ['@ana /activate power:Probe dice:19', MISS]],
    ['an attack and a power', [MISS, '@ana /activate power:Probe dice:19']],
    ['a power and a pass', ['@ana /activate power:Probe dice:19', '@ana /fight pass']],
    [
      'two powers',
      ['@ana /activate power:Bolt target:Guard 1 dice:11', '@ana /activate power:Bolt target:Guard 2 dice:11'],
    ],
  ])('%s make one strain check', (_, lines) => {
    const game = begin();
    const results = [...lines.map((line) => game.play(line)), game.play('/time')];
    expect(results.flatMap(strains)).toHaveLength(1);
  });

  test('a second power is warned of a knockout only if its strain brings one', () => {
    const { play, attempt } = begin();
    play('@ana /activate power:Bolt effect:5 target:Guard 1 dice:11');
    const second = attempt('@ana /activate power:Bolt effect:30 target:Guard 2 dice:11');
    const { characters } = second.ok ? second : play('@ana press Go ahead');
    expect(characters.Mara.unconscious).toBe(/would knock Mara out/.test(second.text));
  });

  test('bleeding costs 1 shock', () => {
    const game = begin();
    game.play('/character adjust character:Mara wounds:3', MISS, MISS);
    expect(nextRound(game).characters.Mara.shock).toBe(1);
  });

  test.each([
    ['a Pass', ['@ana /fight pass'], 1],
    ['two of them', ['@ana /fight pass', '@ana /fight pass'], 0],
    ['the GM’s Skip', ['/fight next'], 0],
    ['a knockdown', [KNOCKDOWN], 1],
    ['a knockout', ['/damage character:Mara amount:24'], 0],
    ['a second turn that is undone', [MISS, MISS, '/undo'], 1],
    ['a first turn that is corrected', [MISS, '/fix dn-modifier:1'], 1],
  ])('after %s, by %j, the turns left are %i', (_, lines, turns) => {
    const game = begin();
    game.play(...lines);
    expect(turnsLeft(game)).toBe(turns);
  });

  test('two knockdowns cost one turn', () => {
    const game = begin();
    game.play(KNOCKDOWN, KNOCKDOWN);
    expect(turnsLeft(game)).toBe(1);
  });

  test('a knockdown between the turns costs the second', () => {
    const game = begin();
    game.play(MISS, KNOCKDOWN);
    expect(turnsLeft(game)).toBe(0);
  });

  test('a knockdown between the turns costs nothing in the next round', () => {
    const game = begin();
    game.play(MISS, KNOCKDOWN);
    nextRound(game);
    expect(turnsLeft(game)).toBe(1);
  });

  test('an aim in the first turn serves the second', () => {
    expect(checks(begin().play('@ana /fight do what:aim', MISS))).toMatchObject([{ total: 5 }]);
  });

  test('a passed turn is kept for a Defend', () => {
    const { play } = begin();
    play(MISS, '@ana /fight pass', '/fight next', '/attack character:Guard 1 target:Mara dice:13');
    expect(play('@ana press Defend dice:19').text).toMatch(/^Miss/);
  });

  test('a standing order plays both turns after one wait', () => {
    const game = begin();
    game.play('/game settings skip:1h', 'wait 61m');
    expect(game.play('/status').fight).toMatchObject({ side: 'villains' });
  });

  test('the player’s own first turn does not ping them for the second', () => {
    const { pings, decisions } = begin().play(MISS);
    expect([pings, decisions]).toEqual([[], [{ kind: 'turn', character: 'Mara' }]]);
  });
});

describe('a Flurry', () => {
  const AMBUSH = { ...FLURRY, first: 'villains' };
  const pingsOf = (user, results) =>
    results.flatMap(({ reply }) => reply.messages.flatMap(({ pings = [] }) => pings)).filter((one) => one === user);

  test.each([
    ['in use', '', strains],
    ['held', 'hold:true', checks],
  ])('charges the upkeep of a power %s once', (_, hold, eventsOf) => {
    const game = fighting(
      FLURRY,
      `@ana /activate power:Probe ${hold} dice:19`,
      ...(hold ? ['/time for:6 rounds'] : []),
    );
    const results = ['@ana /attack target:Guard 1 dice:19', '@ana /attack target:Guard 2 dice:19', '/time'].map(
      (line) => game.play(line),
    );
    expect(results.flatMap(eventsOf).filter(({ kind }) => kind !== 'attack')).toHaveLength(1);
  });

  test('gives the villains two turns, and the heroes one', () => {
    const game = fighting({ 'villains-get': 'flurry' });
    expect(turnsLeft(game)).toBe(1);
    const volley = '/attack target:Mara dice:1';
    expect(game.play('@ben /fight pass', volley).fight.waiting).toEqual(['Guard 1', 'Guard 2']);
    expect(game.play(volley).fight.waiting).toEqual([]);
  });

  test('gives two turns to a hero who joins in that round', () => {
    const game = deckGame();
    game.play(`${start(FLURRY)} heroes:Teo`, '/fight add character:Mara');
    expect(turnsLeft(game)).toBe(2);
  });

  test('loses one turn to a Defend, and the other has a die of its own', () => {
    const game = fighting(AMBUSH);
    game.play('/attack character:Guard 1 target:Mara dice:13', '@ana press Defend dice:19', '/fight next');
    expect(checks(game.play(MISS))).toMatchObject([{ total: 2 }]);
    expect(turnsLeft(game)).toBe(0);
  });

  test('loses one turn to a knockdown from the round before', () => {
    const game = fighting({});
    game.play(MISS, KNOCKDOWN);
    nextRound(game, FLURRY);
    expect(turnsLeft(game)).toBe(1);
  });

  test('pings each player once', () => {
    const { play } = deckGame();
    const results = [start(FLURRY), '@ben /fight pass', MISS, '@ben /fight pass', MISS].map((line) => play(line));
    expect([pingsOf('ana', results), pingsOf('ben', results)]).toEqual([['ana'], ['ben']]);
  });

  test('plays a kept command once, and pings its player once for the other turn', () => {
    const game = fighting(AMBUSH);
    game.refuse(MISS);
    const result = game.play('@ana press On my turn', '/fight pass');
    expect(result.text.match(/Mara attacks/g)).toHaveLength(1);
    expect(pingsOf('ana', [result])).toEqual(['ana']);
    expect(turnsLeft(game)).toBe(1);
  });

  const repeated = () => {
    const game = fighting({}, '@ana /fight order do:repeat', '/game settings skip:1h');
    game.play('@ana /attack skill:taunt target:Guard 1 dice:3');
    nextRound(game, FLURRY);
    return game.play('wait 61m');
  };

  test('repeats a standing order twice, and pings once a player whose turns were passed', () => {
    const result = repeated();
    expect(result.text.match(/Mara uses taunt/g)).toHaveLength(2);
    expect(pingsOf('ben', [result])).toEqual(['ben']);
  });

  test('pings once a player whose standing order was repeated', () => {
    expect(pingsOf('ana', [repeated()])).toEqual(['ana']);
  });

  test('counts as one missed round, so two of them do not mark a hero away', () => {
    const game = fighting(FLURRY, '/game settings skip:1h');
    game.play('wait 61m');
    nextRound(game, FLURRY);
    game.play('wait 61m');
    expect(nextRound(game).fight.waiting).toEqual(['Mara', 'Teo']);
  });
});

describe('Haste', () => {
  test('before the heroes’ side gives a turn at once, and leaves the usual one', () => {
    const game = pooledGame(['Haste'], { first: 'villains' });
    expect(game.play(HASTE).characters.Mara.pool).toEqual([]);
    expect(turnsLeft(game)).toBe(1);
    expect(game.play('/fight pass').fight).toMatchObject({ side: 'heroes', waiting: ['Mara', 'Teo'] });
    expect(turnsLeft(game)).toBe(1);
  });

  test.each([
    ['after her own turn', [MISS], { side: 'heroes', waiting: ['Teo'] }],
    ['after a pass', ['@ana /fight pass'], { side: 'heroes', waiting: ['Teo'] }],
    ['after the heroes’ side', [MISS, '@ben /fight pass'], { side: 'villains', waiting: ['Guard 1', 'Guard 2'] }],
    ['after being skipped', ['/fight next'], { side: 'villains', waiting: ['Guard 1', 'Guard 2'] }],
    ['when only the round’s end is left', [MISS, '/fight next', '/fight next'], { round: 2, waiting: [] }],
  ])('%s gives one turn, and the fight goes on from where it was', (_, lines, fight) => {
    const game = pooledGame(['Haste']);
    expect(game.play(...lines, HASTE).pings).not.toContain('ana');
    expect(turnsLeft(game)).toBe(1);
    expect(game.play('/status').fight).toMatchObject(fight);
  });

  test.each([
    ['a Flurry', ['Haste'], FLURRY],
    ['another Haste', ['Haste', 'Haste'], {}],
  ])('adds to %s', (_, cards, overruled) => {
    const game = pooledGame(cards, overruled);
    game.play(...cards.map(() => HASTE));
    expect(turnsLeft(game)).toBe(3);
  });

  test('can be pooled and played in the round that earned the place', () => {
    const game = fighting({}, ...give('Mara', 'Haste'));
    game.play(MISS, '@ana /deck pool card:Haste', HASTE);
    expect(turnsLeft(game)).toBe(1);
  });

  test('is not carried into the next round', () => {
    const game = hasted();
    nextRound(game);
    expect(turnsLeft(game)).toBe(1);
  });

  test('is refused to the unconscious', () => {
    const { play, refuse } = pooledGame(['Haste']);
    play('/damage character:Mara amount:24');
    refuse(HASTE);
  });

  test('can be undone by the GM', () => {
    const game = hasted();
    expect(game.play('/undo').characters.Mara.pool).toEqual(['Haste']);
    expect(turnsLeft(game)).toBe(1);
  });

  test('that the villains overtake still leaves two turns in the round', () => {
    const game = pooledGame(['Haste'], { first: 'villains' });
    game.play(HASTE, '/attack character:Guard 1, Guard 2 target:Teo dice:1', MISS);
    expect(turnsLeft(game)).toBe(1);
  });

  test('with a kept command plays it once, and leaves one turn', () => {
    const game = pooledGame(['Haste'], { first: 'villains' });
    game.refuse(MISS);
    const results = ['@ana press On my turn', HASTE, '/fight pass character:Guard 1, Guard 2'].map((line) =>
      game.play(line),
    );
    expect(
      results
        .map(({ text }) => text)
        .join()
        .match(/Mara attacks/g),
    ).toHaveLength(1);
    expect(turnsLeft(game)).toBe(1);
  });
});

test('a power in the second turn costs only what it adds to the round’s strain check', () => {
  const { play } = gameAfter(start({ 'heroes-get': 'flurry' }));
  const bolt = (effect) => play(`@ana /activate power:Bolt effect:${effect} target:Guard 1 dice:11`);
  const pointsOf = ({ events }) => events.filter(({ type }) => type === 'strain').map(({ points }) => points);
  expect(pointsOf(bolt(13))).toEqual([1]);
  const second = bolt(15);
  expect([pointsOf(second), second.characters.Mara.penalty]).toEqual([[2], 0]);
});

describe('strain in the second turn', () => {
  const flurry = (...lines) => gameAfter(...lines, start({ 'heroes-get': 'flurry' }));
  const strainsOf = ({ events }) => events.filter(({ type }) => type === 'strain');
  const BOLT = '@ana /activate power:Bolt effect:15 target:Guard 1 dice:11';

  test('falls on a held power that is put to use', () => {
    const { play } = flurry();
    expect(strainsOf(play('@ana /activate power:Bolt hold:true dice:11', BOLT))).toMatchObject([{ points: 3 }]);
  });

  test('can be resisted', () => {
    const { play } = flurry();
    const result = play(MISS, '@ana /activate power:Bolt effect:15 resist:first dice:19');
    expect(strainsOf(result)).toMatchObject([{ resistance: 18 }]);
  });

  test('starts a power’s period, so the next round has no check', () => {
    const game = flurry('@ana /power torg name:Veil difficulty:5 strain:5 duration:9');
    expect(strainsOf(game.play(MISS, '@ana /activate power:Veil dice:11'))).toHaveLength(1);
    nextRound(game);
    expect(strainsOf(game.play(MISS))).toEqual([]);
  });
});
