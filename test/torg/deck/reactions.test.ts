/** @module-tag slow */
import { describe, expect, test } from 'vitest';
import {
  deckGame,
  entryOf,
  gameAfter,
  give,
  MISS,
  nextRound,
  offered,
  pooledGame,
  publicOf,
  start,
} from '#test/support/deck.ts';
import { idOf, insist, playedOnce } from '#test/support/table.ts';
import { checks, strains } from '#test/support/torg-rules.ts';

const holding = (...cards) => gameAfter(...give('Mara', ...cards));
const everything = playedOnce(() =>
  holding(
    'Action',
    'Adrenalin',
    'Coup de Grace',
    'Hero',
    'Opponent Fails',
    'Presence',
    'Second Chance',
    'Supporter',
    'Willpower',
  ),
);
const maras = (result) =>
  offered(result)
    .map((label) => label.replace(' (Mara)', ''))
    .sort()
    .join(', ');
const hits = ({ events }) => events.filter(({ type }) => type === 'damage').map(({ hit }) => hit);
const UNHURT = { shock: 0, k: false, o: false, wounds: 0 };

/** Mara's 10 − 2 falls short of 11. */
const SNEAK = '@ana /check skill:stealth difficulty:11 dice:7';
/** The Boss's 12 + 0 beats a dodge of 10, and 14 damage is 4 points: 2 shock. */
const SHOT = '/attack character:Boss target:Mara dice:11';

describe('the cards that are offered', () => {
  test.each([
    ['a failed Dexterity skill', SNEAK, 'Action, Adrenalin, Hero, Second Chance'],
    ['a Strength skill', '@ana /check skill:lifting difficulty:5 dice:11', 'Action, Adrenalin, Hero'],
    ['Toughness', '@ana /check skill:Toughness difficulty:5 dice:11', 'Action, Adrenalin, Hero'],
    ['a Perception skill', '@ana /check skill:find difficulty:5 dice:11', 'Action, Hero, Willpower'],
    ['a Mind skill', '@ana /check skill:survival difficulty:5 dice:11', 'Action, Hero, Willpower'],
    ['a Charisma skill', '@ana /check skill:charm difficulty:5 dice:11', 'Action, Hero, Presence'],
    ['a Spirit skill', '@ana /check skill:intimidation difficulty:5 dice:11', 'Action, Hero, Presence'],
    ['a bare score', '@ana /check score:10 difficulty:5 dice:11', 'Action, Hero'],
    ['a plain /roll', '@ana /roll formula:d20', ''],
    ['a shot that hits', '@ana /attack target:Boss dice:11', 'Action, Adrenalin, Coup de Grace, Hero'],
    ['a shot that misses', '@ana /attack target:Boss dice:3', 'Action, Adrenalin, Hero, Second Chance'],
    ['a taunt', '@ana /attack skill:taunt target:Boss dice:11', 'Action, Hero, Presence'],
    ['a power with no harmful strain', '@ana /activate power:Probe dice:11', 'Action, Hero, Willpower'],
    [
      'a psionic attack that strains',
      '@ana /activate power:Bolt effect:15 target:Boss dice:11',
      'Action, Coup de Grace, Hero, Hero on the hit, Willpower, Willpower on the strain',
    ],
    ['a failed /resist', '@ana /resist against:16 dice:11', 'Action, Hero, Willpower'],
    ['an NPC’s hit', SHOT, 'Adrenalin, Adrenalin on the hit, Hero on the hit, Opponent Fails'],
    ['an NPC’s miss', '/attack character:Boss target:Mara dice:3', ''],
    ['an NPC’s hit on someone else', '/attack character:Boss target:Teo dice:11', ''],
    [
      'an NPC’s mental hit',
      '/activate character:Boss power:Bolt target:Mara dice:11',
      'Hero on the hit, Opponent Fails, Willpower, Willpower on the hit',
    ],
    ['an NPC’s taunt', '/attack character:Boss skill:taunt target:Mara dice:11', 'Opponent Fails, Presence'],
    ['an NPC’s opposed check', '/check character:Boss skill:charm target:Mara dice:11', 'Opponent Fails, Willpower'],
    ['physical /damage', '/damage character:Mara amount:15', 'Adrenalin on the hit, Hero on the hit'],
    ['mental /damage', '/damage character:Mara amount:15 kind:mental', 'Hero on the hit, Willpower on the hit'],
    ['/damage that does nothing', '/damage character:Mara amount:5', ''],
    ['another hero’s roll', '@ben /check skill:find difficulty:12 dice:11', 'Supporter'],
  ])('on %s', (_, line, cards) => expect(maras(everything().play(line))).toBe(cards));

  test('on another hero’s hit do not include Opponent Fails', () => {
    expect(maras(everything().play('@ben /attack target:Mara dice:11'))).not.toMatch(/Opponent Fails/);
  });

  test('take the place of the buttons for real cards, and leave Possibility', () => {
    const { buttons } = deckGame().play('/award character:Mara amount:1', SNEAK);
    expect(buttons).toContain('Possibility');
    expect(buttons.filter((label) => /Card or Up|\+3 card|Hero card/.test(label))).toEqual([]);
  });

  test('are five buttons at most on the public card, with the rest in its menu', () => {
    const { play, send } = everything();
    play(...give('Mara', 'Drama'), '/award character:Mara amount:1');
    const options = { power: 'Bolt', effect: 15, target: 'Boss', dice: '11' };
    const [{ buttons }] = publicOf(send('@ana', { command: 'activate', options }, { scrollback: false }));
    expect(buttons.filter(({ menu }) => !menu).length).toBeLessThanOrEqual(5);
    expect(new Set(buttons.flatMap(({ menu }) => menu ?? []))).toEqual(new Set(['Cards']));
    expect(maras({ buttons: buttons.map(({ label }) => label) })).toBe(
      'Action, Coup de Grace, Drama, Drama on the hit, Hero, Hero on the hit, Willpower, Willpower on the strain',
    );
  });
});

describe('on a roll', () => {
  // The shot is 10 + 0 against a dodge of 10, and 14 damage against Toughness 10.
  test.each([
    [['Adrenalin'], 13, { shock: 2, wounds: 0, knockdown: false }],
    [['Action'], 13, { shock: 2, marks: 'K', knockdown: true }],
    [['Coup de Grace'], 10, { shock: 2, marks: 'K', knockdown: true }],
    [['Adrenalin', 'Adrenalin'], 16, { shock: 2, wounds: 0, knockdown: false }],
    [['Action', 'Action'], 16, { shock: 4, marks: 'K', wounds: 1 }],
    [['Coup de Grace', 'Coup de Grace'], 10, { shock: 4, marks: 'K', wounds: 1 }],
    [['Adrenalin', 'Coup de Grace', 'Action'], 16, { shock: 4, marks: 'K', wounds: 1 }],
  ])('%j make a shot’s total %i, and its hit %j', (cards, total, hit) => {
    const { play } = holding(...cards);
    const result = play('@ana /attack target:Teo dice:11', ...cards.map((card) => `@ana press ${card}`));
    expect(checks(result)).toMatchObject([{ total }]);
    expect(hits(result)).toMatchObject([hit]);
    expect(result.characters.Mara.hand).toEqual([]);
    expect(offered(result)).toEqual([]);
  });

  test('Coup de Grace adds nothing to a power’s strain, and Willpower nothing to its damage', () => {
    const { play } = holding('Coup de Grace', 'Willpower');
    play('@ana /activate power:Bolt effect:14 target:Teo dice:11');
    const result = play('@ana press Coup de Grace', '@ana press Willpower');
    expect(checks(result)).toMatchObject([{ total: 15 }, { total: 15 }]);
    expect(strains(result)).toMatchObject([{ rating: 14, resistance: 12 }]);
    expect(result.text).toMatch(/Mental damage 17/);
  });

  test('Hero and Drama each add a die of at least 10, beside a Possibility', () => {
    const { play } = holding('Hero', 'Drama');
    play('/award character:Mara amount:1', SNEAK);
    const totals = ['Hero dice:2', 'Possibility dice:11', 'Drama dice:3'].map(
      (label) => checks(play(`@ana press ${label}`))[0].total,
    );
    // The dice come to 17, 28 and 38.
    expect(totals).toEqual([14, 19, 21]);
  });

  test('Second Chance rolls afresh in the same turn, and what was spent stays spent', () => {
    const { play } = holding('Second Chance', 'Action', 'Hero');
    play('/award character:Mara amount:1', '@ana /check skill:stealth difficulty:30 turn:true dice:2');
    play('@ana press Action', '@ana press Hero dice:3', '@ana press Possibility dice:3');
    const result = play('@ana press Second Chance dice:15');
    expect(checks(result)).toMatchObject([{ total: 12 }]);
    expect(result.characters.Mara).toMatchObject({ hand: [], possibilities: 0, time: 10 });
  });

  test('the fresh roll takes cards of its own, and a second Second Chance', () => {
    const { play } = holding('Second Chance', 'Second Chance', 'Adrenalin');
    play(SNEAK, '@ana press Second Chance dice:3', '@ana press Second Chance dice:9');
    expect(checks(play('@ana press Adrenalin'))).toMatchObject([{ total: 12, success: true }]);
  });

  test('an Up adds its die to the fresh roll too', () => {
    const { play } = pooledGame(['Second Chance'], { 'heroes-get': 'up' });
    play('@ana /check skill:find difficulty:30 turn:true dice:1 1');
    expect(checks(play('@ana press Second Chance dice:5 2'))).toMatchObject([{ total: 12 }]);
  });

  test('a Supporter is seen in /act, and raises another hero’s bonus and damage', () => {
    const { play, refuse } = holding('Supporter');
    play('@ben /attack target:Boss dice:7');
    refuse('@ben press Supporter');
    expect(play('@ana /act').buttons).toContain('Supporter (Teo’s attack)');
    const result = play('@ana press Supporter (Teo’s attack)');
    expect(checks(result)).toMatchObject([{ total: 11, success: true }]);
    // 14 + 1 against 10 is 5 points.
    expect(play('/status').characters).toMatchObject({ Mara: { hand: [] }, Boss: { o: true, shock: 2 } });
  });

  test('with several targets, Action raises the total and the damage against each', () => {
    const { play } = holding('Action');
    const result = play('@ana /attack target:Teo, Boss dice:13', '@ana press Action');
    expect(checks(result)).toMatchObject([
      { total: 14, success: true },
      { total: 14, success: true },
    ]);
    // 14 + 4 against 10 + 2 is 6 points.
    expect(play('/status').characters).toMatchObject({ Teo: { o: true, shock: 2 }, Boss: { o: true, shock: 2 } });
  });

  test('Adrenalin on the first of two declared actions does not reach the second', () => {
    const { play } = pooledGame(['Adrenalin']);
    expect(checks(play('@ana /attack target:Guard 1 actions:1 dice:11', '@ana press Adrenalin'))).toMatchObject([
      { total: 13 },
    ]);
    expect(checks(play('@ana /attack target:Guard 2'))).toMatchObject([{ total: 10 }]);
  });

  test('Adrenalin fits the second of two declared actions, and Second Chance leaves no action over', () => {
    const { play } = pooledGame(['Adrenalin', 'Second Chance']);
    play(
      '@ana /check skill:find difficulty:30 turn:true actions:1 dice:11',
      '@ana press Second Chance dice:12',
      '@ana /attack target:Guard 2',
    );
    const result = play('@ana press Adrenalin');
    expect(checks(result)).toMatchObject([{ total: 13, success: true }]);
    expect(result.fight.waiting).toEqual(['Teo']);
  });

  test('a roll that the GM asked for takes a card', () => {
    const { play } = holding('Willpower');
    play('/check ask:Mara skill:find difficulty:12', '@ana press Roll dice:11');
    expect(checks(play('@ana press Willpower'))).toMatchObject([{ total: 13, success: true }]);
  });
});

describe('on a defence', () => {
  test.each([
    ['Adrenalin', SHOT],
    ['Willpower', '/activate character:Boss power:Bolt target:Mara dice:15'],
    ['Presence', '/attack character:Boss skill:taunt target:Mara dice:15'],
    ['Opponent Fails', '/attack character:Boss target:Mara dice:19'],
    ['Opponent Fails', '/activate character:Boss power:Bolt target:Mara dice:19'],
    ['Opponent Fails', '/attack character:Boss skill:taunt target:Mara dice:19'],
  ])('%s turns %s', (card, line) => {
    const { play } = holding(card);
    expect(play(line, `@ana press ${card}`).characters.Mara).toMatchObject({ ...UNHURT, effects: [], hand: [] });
  });

  test('a total that ties the raised defence still hits, and a second Adrenalin turns it', () => {
    const { play } = holding('Adrenalin', 'Adrenalin');
    expect(play('/attack character:Boss target:Mara dice:13', '@ana press Adrenalin').characters.Mara.shock).toBe(2);
    expect(play('@ana press Adrenalin').characters.Mara).toMatchObject({ ...UNHURT, hand: [] });
  });

  test.each([
    ['Adrenalin', 'Defend dice:3'],
    ['Defend dice:3', 'Adrenalin'],
    ['Defend dice:3', 'Action'],
  ])('%s and %s come to +4, since a card follows the least bonus of +1', (...labels) => {
    const shotOn = (die) => {
      const { play } = holding('Adrenalin', 'Action');
      return play(`@ben /attack target:Mara dice:${die}`, ...labels.map((label) => `@ana press ${label}`)).text;
    };
    expect(shotOn(16)).toMatch(/^Miss/);
    expect(shotOn(17)).toMatch(/^Hit/);
  });

  test('Adrenalin lasts for one defence, and not for the round', () => {
    const { play } = pooledGame(['Adrenalin'], { first: 'villains' });
    expect(play('/attack character:Guard 1 target:Mara dice:13', '@ana press Adrenalin').text).toMatch(/^Miss/);
    expect(play('/attack character:Guard 2 target:Mara dice:13').text).toMatch(/^Hit/);
  });

  test('Adrenalin on an active defence does not last for the round either', () => {
    const { play } = pooledGame(['Adrenalin'], { first: 'villains' });
    play('/attack character:Guard 1 target:Mara dice:16', '@ana press Defend dice:3', '@ana press Adrenalin');
    expect(checks(play('/attack character:Guard 2 target:Mara dice:3'))).toMatchObject([{ difficulty: 11 }]);
  });

  test.each([
    ['Willpower', '@ben /check skill:stealth target:Mara dice:13', '@ana'],
    // Only the GM sees an NPC's check, and so presses for the player.
    ['Opponent Fails', '/check character:Boss skill:stealth target:Mara dice:19', '@gm'],
  ])('%s makes an opposed check fail', (card, line, user) => {
    expect(holding(card).play(line, `${user} press ${card}`).text).toMatch(/fail/i);
  });

  test.each(['Opponent Fails', 'Adrenalin'])('%s spares no other target', (card) => {
    const { characters } = holding(card).play('/attack character:Boss target:Teo, Mara dice:15', `@ana press ${card}`);
    expect(characters).toMatchObject({ Mara: UNHURT, Teo: { shock: 2 } });
  });

  test('Opponent Fails turns a whole group’s attack', () => {
    const { play } = pooledGame(['Opponent Fails'], { first: 'villains' });
    expect(play('/attack target:Mara dice:19', '@ana press Opponent Fails').characters.Mara).toMatchObject({
      ...UNHURT,
      pool: [],
    });
  });
});

describe('on a hit or a strain', () => {
  test.each([
    ['physical', ['Adrenalin'], { wounds: 1, o: true, k: false, shock: 4 }],
    ['physical', ['Adrenalin', 'Adrenalin'], { wounds: 0, o: false, k: true, shock: 2 }],
    ['mental', ['Willpower'], { wounds: 1, o: true, k: false, shock: 4 }],
    ['physical', ['Hero'], { ...UNHURT, shock: 5 }],
    ['mental', ['Drama', 'Hero'], UNHURT],
    ['physical', ['Hero', 'Adrenalin'], { wounds: 0, unconscious: false }],
  ])('14 %s points, after %j, leave %j', (kind, cards, left) => {
    const { play } = holding(...cards);
    const result = play(
      `/damage character:Mara amount:24 kind:${kind}`,
      ...cards.map((card) => `@ana press ${card} on the hit`),
    );
    expect(result.characters.Mara).toMatchObject({ ...left, hand: [] });
  });

  test('Willpower on the strain adds 3 to resistance in that check only', () => {
    const { play } = holding('Willpower');
    const result = play(
      '@ana /power torg name:Veil difficulty:5 strain:16',
      '@ana /activate power:Veil dice:11',
      '@ana press Willpower on the strain',
    );
    expect(checks(result)).toMatchObject([{ total: 12 }]);
    expect(strains(result)).toMatchObject([{ resistance: 15, points: 1 }]);
    expect(strains(play('@ana /maintain'))).toMatchObject([{ resistance: 11 }]);
  });

  test.each([
    ['Hero', true],
    ['Adrenalin', true],
    ['Willpower', false],
    ['Action', false],
  ])('whether %s opens a save for a knockout by a blow is %s', (card, isOpen) => {
    const { play } = holding(card);
    const { decisions } = play('/damage character:Mara amount:24', '@ana /status');
    expect(decisions).toEqual(isOpen ? [{ kind: 'save', character: 'Mara' }] : []);
  });

  test.each(['@ana press Hero on the hit', '@ana /deck discard card:Hero'])('%s closes the save', (line) => {
    expect(holding('Hero').play('/damage character:Mara amount:24', line).decisions).toEqual([]);
  });

  test('in a fight, a card in the pool opens a save and a card in the hand does not', () => {
    const saves = ({ play }) => play('/damage character:Mara amount:24', '@ana /status').decisions;
    expect(saves(pooledGame(['Hero']))).toEqual([{ kind: 'save', character: 'Mara' }]);
    const game = holding('Hero');
    game.play(start());
    expect(saves(game)).toEqual([]);
  });

  test('a check that does no harm offers no save to a target who was already down', () => {
    const { play } = holding('Willpower');
    play('/damage character:Mara amount:24');
    expect(play('@ben /check skill:stealth target:Mara dice:13').text).not.toMatch(/can still use/);
  });
});

describe('a card comes back', () => {
  test.each([
    ['Adrenalin on the hit', '@ana press Defend dice:19'],
    ['Hero on the hit', '@ana press Defend dice:19'],
    ['Hero on the hit', '/fix set:dn-modifier=10'],
    ['Opponent Fails', '/fix set:dn-modifier=10'],
    ['Adrenalin', '/fix target:Teo'],
    ['Opponent Fails', '/fix target:Teo'],
  ])('when %s is followed by %s', (label, line) => {
    const card = label.replace(' on the hit', '');
    const game = holding(card);
    game.play(SHOT, `@ana press ${label}`);
    expect(game.play(line).characters.Mara).toMatchObject({ ...UNHURT, hand: [card] });
  });

  test.each([
    ['Adrenalin', SNEAK, '', '/fix set:skill=find'],
    ['Willpower', '@ana /activate power:Bolt effect:15 target:Teo dice:11', 'on the strain', '/fix dn-modifier:20'],
    ['Action', SNEAK, '', '/fix character:Teo'],
  ])('when %s on %s %s is followed by %s', (card, roll, rest, line) => {
    const { play } = holding(card);
    play(roll, `@ana press ${card} ${rest}`);
    expect(play(line).characters.Mara.hand).toEqual([card]);
  });

  test('when a Defend turns the hit that had a Coup de Grace', () => {
    const { play } = holding('Coup de Grace');
    play('@ana /attack target:Teo dice:11', '@ana press Coup de Grace');
    expect(play('@ben press Defend dice:19').characters.Mara.hand).toEqual(['Coup de Grace']);
  });

  test('when a correction makes the roll before a Second Chance succeed', () => {
    const result = holding('Second Chance').play(SNEAK, '@ana press Second Chance dice:3', '/fix difficulty:5');
    expect(checks(result)).toMatchObject([{ total: 8, success: true }]);
    expect(result.characters.Mara.hand).toEqual(['Second Chance']);
  });

  test('when the GM corrects the gift that it came from, and the roll loses it', () => {
    const game = deckGame();
    const gift = entryOf(game.play(...give('Mara', 'Action')));
    game.play(SNEAK, '@ana press Action');
    expect(insist(game, `/fix entry:${gift} character:Teo`).characters).toMatchObject({
      Mara: { hand: [] },
      Teo: { hand: ['Action'] },
    });
  });

  test('to the pool in a fight', () => {
    const { play } = pooledGame(['Hero'], { first: 'villains' });
    play('/attack character:Guard 1 target:Mara dice:13', '@ana press Hero on the hit');
    expect(play('@ana press Defend dice:19').characters.Mara).toMatchObject({ hand: [], pool: ['Hero'] });
  });

  test('but not when a correction leaves it something to change', () => {
    const result = holding('Action').play(SNEAK, '@ana press Action', '/fix difficulty:12');
    expect(checks(result)).toMatchObject([{ total: 11, success: false }]);
    expect(result.characters.Mara.hand).toEqual([]);
  });
});

describe('an old button', () => {
  test.each([
    ['played on a later roll', ['@ana /check skill:find difficulty:11 dice:7', '@ana press Action']],
    ['discarded', ['@ana /deck discard card:Action']],
    ['passed on', ['@ana /deck pass card:Action to:Teo']],
  ])('is refused once its card has been %s', (_, lines) => {
    const { play, send } = holding('Action');
    const button = idOf(play(SNEAK), 'Action');
    const { characters } = play(...lines);
    const result = send('@ana', { button });
    expect(result).toMatchObject({ ok: false, private: true });
    expect(result.characters).toEqual(characters);
    expect(result.buttons).not.toContain('Go ahead');
  });

  test('plays one card however often it is pressed', () => {
    const { play, send } = holding('Action', 'Action');
    const button = idOf(play(SNEAK), 'Action');
    expect([send('@ana', { button }).ok, send('@ana', { button }).ok]).toEqual([true, false]);
    expect(play('/status').characters.Mara.hand).toEqual(['Action']);
  });

  test('is refused to another player, even one who holds the same card', () => {
    const { play, send } = holding('Action');
    const button = idOf(play(...give('Teo', 'Action'), SNEAK), 'Action');
    expect(send('@ben', { button })).toMatchObject({
      ok: false,
      characters: { Mara: { cards: 1 }, Teo: { cards: 1 } },
    });
  });

  test('works until the next round ends, and no longer', () => {
    const poolAfter = (rounds) => {
      const game = pooledGame(['Action']);
      const button = idOf(game.play(MISS), 'Action');
      for (let round = 0; round < rounds; round++) nextRound(game);
      return game.send('@ana', { button }).characters.Mara.pool;
    };
    expect([poolAfter(1), poolAfter(2)]).toEqual([[], ['Action']]);
  });

  test('is refused after the deck is turned off', () => {
    const { play, send, refuse } = holding('Action');
    const button = idOf(play(SNEAK), 'Action');
    refuse('/game settings deck:false');
    play('press Gather the cards');
    expect(send('@ana', { button }).ok).toBe(false);
  });
});

test('a card that arrives after the roll cannot be played on it', () => {
  const { play, refuse } = deckGame();
  play(SNEAK, ...give('Mara', 'Action'));
  expect(offered(play('@ana /act'))).toEqual([]);
  refuse('@ana press Action');
});

test('correcting an earlier roll returns its card, and leaves a later roll’s card spent', () => {
  const game = holding('Action', 'Adrenalin');
  game.play(SNEAK);
  const first = entryOf(game.play('@ana press Adrenalin'));
  game.play('@ana /check skill:find difficulty:11 dice:7', '@ana press Action');
  expect(insist(game, `/fix entry:${first} set:skill=charm`).characters.Mara.hand).toEqual(['Adrenalin']);
});

describe('/odds', () => {
  const rows = ({ text }) =>
    Object.fromEntries(
      [
        ...text
          .split('With one of your cards')[1]
          .matchAll(/([\d.]+)% (Adrenalin|Willpower|Presence|Action|Supporter|Hero|Second Chance)/g),
      ].map(([, chance, card]) => [card, Number(chance)]),
    );

  test('gives the chance with each card that fits', () => {
    // A dodge of 10 needs a die of 16: five faces, or a 10 and then 6 or more, which is 28.75%.
    // With +3 it needs 11: ten faces, or any 10. A second try makes it 1 − 0.7125².
    // A Hero fails only on a die of 1 to 5, and then succeeds 34, 39.25, 44.5, 49.75 and 55 times in 100.
    expect(rows(everything().play('@ana /odds skill:dodge difficulty:13'))).toEqual({
      Adrenalin: 55,
      Action: 55,
      Hero: 86.1,
      'Second Chance': 49.2,
    });
  });

  test('for a power counts a tie as a failure', () => {
    // 12 must exceed 10, which needs a die of 9, or of 7 with +3: a die of 5 gives only a tie.
    expect(rows(everything().play('@ana /odds power:Probe'))).toEqual({
      Willpower: 70,
      Action: 70,
      Hero: 100,
      'Second Chance': 84,
    });
  });

  test('in a fight counts the pool and not the hand, and nothing for the Confused', () => {
    const game = pooledGame(['Action']);
    // 10 against 10 needs a die of 7 with +3.
    expect(rows(game.play(...give('Mara', 'Adrenalin'), '@ana /odds target:Teo'))).toEqual({ Action: 70 });
    nextRound(game, { 'heroes-get': 'confused' });
    expect(game.play('@ana /odds target:Teo').text).not.toMatch(/Action/);
  });
});

describe('a card and a replay', () => {
  test('a player cannot undo a reaction that made a later refill draw', () => {
    const game = gameAfter(...give('Mara', 'Hero'), '/game settings hand:1', '/damage character:Mara amount:14');
    game.play('/deck refill', '@ana press Hero on the hit');
    expect(game.refuse('@ana /undo')).toContain('drew cards');
  });

  test('Second Chance comes back when a correction turns the first roll into an approved hit', () => {
    const { play } = pooledGame(['Second Chance'], { approved: 'attack' });
    play('@ana /attack target:Guard 1 dice:7', '@ana press Second Chance dice:3');
    expect(play('/fix dn-modifier:-3').characters.Mara).toMatchObject({ pool: ['Second Chance'], cards: 1 });
  });

  test('a card that has come back is not charged again by a later card', () => {
    const { play } = gameAfter(...give('Mara', 'Coup de Grace', 'Second Chance'), '@ana /attack target:Teo dice:11');
    play('@ana press Coup de Grace', '@ben press Defend dice:19');
    expect(play('@ana press Second Chance dice:3').characters.Mara.hand).toEqual(['Coup de Grace']);
  });

  test('a card in the hand does not stand in for its twin that has left the pool', () => {
    const game = pooledGame(['Hero']);
    const roll = game.play(...give('Mara', 'Hero'), '@ana /attack target:Guard 1 dice:3');
    game.play('@ben /fight pass', '/attack character:Guard 1 target:Mara dice:13', '@ana press Hero on the hit');
    expect(game.send('@ana', { button: idOf(roll, 'Hero'), values: {} }).text).toContain('no longer holds');
  });
});
