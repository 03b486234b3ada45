/** @module-tag slow */
// Holds the deck and the round's tables to the figures in the rules, which are copied here and not read from the source.
import { expect, onTestFinished, test, vi } from 'vitest';
import { CARDS } from '#rules/torg/cards';
import { COUNTS, each } from '#test/support/deck.ts';
import { player, resolve } from '#test/support/scene.ts';
import { openGame, playedOnce } from '#test/support/table.ts';

const SCENES = {
  standard: {
    first: { heroes: 104, villains: 52 },
    heroes: { flurry: 22, up: 13, inspiration: 2, fatigued: 18, setback: 2, none: 99 },
    villains: { flurry: 8, up: 2, fatigued: 27, stymied: 13, setback: 2, break: 10, none: 94 },
  },
  dramatic: {
    first: { heroes: 53, villains: 103 },
    heroes: { flurry: 16, up: 1, inspiration: 9, fatigued: 18, stymied: 7, setback: 7, confused: 8, none: 90 },
    villains: { flurry: 20, up: 24, inspiration: 18, setback: 2, interaction: 29, none: 63 },
  },
};

const APPROVED = {
  'intimidation, trick': 25,
  'maneuver, test of wills': 21,
  'defend, taunt': 16,
  'maneuver, trick': 11,
  ...each(8, 'intimidation, taunt', 'defend, trick', 'attack, taunt', 'intimidation, test of wills'),
  ...each(8, 'intimidation, maneuver', 'defend, test of wills', 'attack, defend', 'maneuver, taunt'),
  ...each(7, 'any', 'taunt, test of wills'),
  'test of wills, trick': 5,
};

const STEPS = {
  ab: 24,
  ...each(16, 'abc', 'abd', 'ac', 'bc'),
  ...each(15, 'abcd', 'ad', 'bd'),
  complication: 9,
  ...each(7, 'possible setback', 'critical problem'),
};

const facesOf = (sides) => Array.from({ length: sides }, (_, index) => index + 1);
const inOrder = (names) => names.toSorted().join(', ');

function tally(results) {
  const counts = {};
  for (const result of results) counts[result] = (counts[result] ?? 0) + 1;
  return counts;
}

const emptyHanded = playedOnce(() => {
  const game = openGame();
  game.play('/game start system:torg', '/game settings deck:true hand:0', '@ana /character torg name:Mara mind:10');
  game.play('/character torg name:Guard mind:9 npc:true');
  return game;
});

/**
 * A draw cannot be typed, so this loads the dice that a scene hands to its rules. The function that it returns plays a
 * line on which `faceOf(sides, index)` gives each die, and adds the dice's `sizes` to the result.
 */
function withLoadedDice(game) {
  let prototype: object | undefined;
  resolve({ characters: [player(1, 'Mara')] }, (scene) => {
    prototype = Object.getPrototypeOf(scene);
  });
  const dice = vi.spyOn(prototype, 'dice');
  onTestFinished(() => dice.mockRestore());
  return (line, faceOf) => {
    const sizes = [];
    dice.mockReturnValue({ roll: (sides) => faceOf(sides, sizes.push(sides) - 1) });
    return { ...game.play(line), sizes };
  };
}

/** Returns a function that turns the first card of a fight on loaded dice, and takes the fight back. */
function roundsIn(scene) {
  const game = emptyHanded();
  const play = withLoadedDice(game);
  return (faceOf) => {
    const { fight, sizes } = play(`/fight start with:Guard scene:${scene}`, faceOf);
    game.play('/undo');
    return { heroes: 'none', villains: 'none', ...fight.card, side: fight.side, sizes };
  };
}

test('the deck has the 156 cards, by name and count', () => {
  expect(Object.values(COUNTS).reduce((a, b) => a + b)).toBe(156);
  expect(CARDS.map(({ name, count }) => [name, count]).sort()).toEqual(Object.entries(COUNTS).sort());
});

test('each face of a draw gives one of the cards that are left, and none is left out', () => {
  const game = emptyHanded();
  const held = ['Escape', 'Romance', 'Haste', 'Haste'];
  game.play('@ben /character torg name:Teo mind:10', ...held.map((card) => `/deck give character:Teo card:${card}`));
  game.play('@ben /deck discard card:Haste');
  const play = withLoadedDice(game);
  const drawn = facesOf(152).flatMap((face) => {
    const { characters, sizes } = play('/deck give character:Mara', () => face);
    expect(sizes).toEqual([152]);
    game.play('/undo');
    return characters.Mara.hand;
  });
  expect(tally([...drawn, ...held])).toEqual(COUNTS);
});

test.each(Object.keys(SCENES))('the 156 faces of a %s round give each table’s figures', (scene) => {
  const turn = roundsIn(scene);
  const cards = facesOf(156).map((face) => turn((sides) => (sides === 156 ? face : 1)));
  for (const [part, figures] of Object.entries(SCENES[scene]))
    expect(tally(cards.map((card) => card[part])), part).toEqual(figures);
  expect(tally(cards.map(({ approved }) => inOrder(approved)))).toEqual(APPROVED);
  expect(tally(cards.map(({ steps }) => steps))).toEqual(STEPS);
  expect(cards.filter(({ first, side }) => first !== side)).toEqual([]);
  if (scene !== 'standard') return;
  const lines = cards.map(({ heroes, villains }) => [heroes, villains].filter((line) => line !== 'none').length);
  expect(tally(lines)).toEqual({ 0: 37, 1: 119 });
});

test.each([
  ['standard', ['approved', 'first', 'heroes, villains', 'steps']],
  ['dramatic', ['approved', 'first', 'heroes', 'steps', 'villains']],
])('each table of a %s round has a die of its own', (scene, tables) => {
  const turn = roundsIn(scene);
  const usual = turn(() => 1);
  expect(usual.sizes).toEqual(tables.map(() => 156));
  const movedBy = (die) => {
    const cards = [60, 156].map((face) => turn((_, index) => (index === die ? face : 1)));
    const parts = ['first', 'heroes', 'villains', 'approved', 'steps'];
    return inOrder(parts.filter((part) => cards.some((card) => `${card[part]}` !== `${usual[part]}`)));
  };
  expect(tables.map((_, die) => movedBy(die)).sort()).toEqual(tables);
});

test('an Interaction names each pair of the four skills equally often', () => {
  const turn = roundsIn('dramatic');
  const showing = (face, pair) => turn((sides) => (sides === 156 ? face : pair));
  // The line has 29 faces together, so a stride of 29 cannot miss it.
  const face = [1, 30, 59, 88, 117, 146].find((one) => showing(one, 1).villains === 'interaction');
  const cards = facesOf(6).map((pair) => showing(face, pair));
  expect(cards[0].sizes.filter((sides) => sides !== 156)).toEqual([6]);
  expect(cards.map(({ interactions }) => inOrder(interactions)).sort()).toEqual([
    'intimidation, taunt',
    'intimidation, test of wills',
    'intimidation, trick',
    'taunt, test of wills',
    'taunt, trick',
    'test of wills, trick',
  ]);
});

test('hands that are dealt on the game’s own dice hold each card as often as its count says', () => {
  const { play, attempt } = emptyHanded();
  play(...['Teo', 'Quin', 'Ilse'].map((name) => `@${name} /character torg name:${name} mind:10`));
  attempt('/game settings deck:false');
  play('press Gather the cards', '/game settings hand:6');
  const deals = process.env.FUZZ ? 2000 : 40;
  const dealt = facesOf(deals).flatMap(() => {
    const { characters } = play('/game settings deck:true');
    play('/undo');
    return Object.values(characters).flatMap(({ hand = [] }) => hand);
  });
  expect(dealt).toHaveLength(deals * 24);
  const seen = tally(dealt);
  expect(Object.keys(seen).sort()).toEqual(Object.keys(COUNTS).sort());
  const misfits = Object.entries(COUNTS).map(([name, count]) => {
    const expected = (dealt.length * count) / 156;
    return (seen[name] - expected) ** 2 / expected;
  });
  // A deal draws without replacement, which narrows the spread by this factor.
  const chiSquared = misfits.reduce((a, b) => a + b) / ((156 - 24) / 155);
  // With 28 degrees of freedom, a fair deck passes each bound 999 times in 1,000.
  expect(chiSquared).toBeGreaterThan(10.39);
  expect(chiSquared).toBeLessThan(56.89);
});
