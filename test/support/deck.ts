import { registryOf } from '#bin/wiring';
import { CARDS } from '#rules/torg/cards';
import { openGame, playedOnce } from './table.ts';

/** A round's card with no line, whose approved action the tests do not stumble on. */
const PLAIN = { first: 'heroes', 'heroes-get': 'none', 'villains-get': 'none', approved: 'trick' };

const parts = (overruled) =>
  Object.entries({ ...PLAIN, ...overruled })
    .map(([name, value]) => `${name}:${value}`)
    .join(' ');

export const start = (overruled = {}, foes = '2 guards') => `/fight start with:${foes} ${parts(overruled)}`;
export const next = (overruled = {}) => `/fight next ${parts(overruled)}`;
export const give = (character, ...cards) => cards.map((card) => `/deck give character:${character} card:${card}`);

/**
 * The deck is on and the hands are empty. Ana's Mara and Ben's Teo have every attribute 10, fire combat 10, dodge 10,
 * manipulation 12, resistance 12, a pistol of 14 and no Possibilities. The GM's Boss is the same, with 12 in fire combat.
 */
export const deckGame = playedOnce((settings) => {
  const game = openGame(settings);
  const attributes = 'dexterity:10 strength:10 toughness:10 perception:10 mind:10 charisma:10 spirit:10';
  game.play('/game start system:torg', '/game settings deck:true hand:0 typed-dice:true');
  for (const [user, name, skill] of [
    ['@ana', 'Mara', 10],
    ['@ben', 'Teo', 10],
    ['@gm', 'Boss npc:true', 12],
  ])
    game.play(
      `${user} /character torg name:${name} ${attributes} manipulation:12 resistance:12 possibilities:0`,
      `${user} /skill name:fire combat value:${skill}`,
      `${user} /skill name:dodge value:10`,
      `${user} /weapon name:Pistol damage:14`,
      `${user} /power torg name:Probe difficulty:10 strain:5`,
      `${user} /power torg name:Bolt difficulty:5 strain:effect effect:12 damage:mental instant:true`,
    );
  return game;
});

/** The GM skips everyone who is still awaited, and begins the next round. */
export function nextRound({ play }, overruled = {}) {
  let { fight } = play('/status');
  while (fight.waiting.length > 0) ({ fight } = play('/fight next'));
  return play(next(overruled));
}

const setUps = new Map();

function copyOf(key, setUp) {
  if (!setUps.has(key)) setUps.set(key, playedOnce(setUp));
  return setUps.get(key)();
}

/** That game after these lines, which are played only for the first test that asks for them. */
export const gameAfter = (...lines) =>
  copyOf(lines.join('\n'), () => {
    const game = deckGame();
    game.play(...lines);
    return game;
  });

/** A fight with two guards, at the start of a round in which Mara has these cards in her pool and none in her hand. */
export const pooledGame = (cards, overruled = {}) =>
  copyOf(JSON.stringify([cards, overruled]), () => {
    const game = gameAfter(...give('Mara', ...cards), start());
    for (const [index, card] of cards.entries()) {
      game.play(MISS, `@ana /deck pool card:${card}`);
      nextRound(game, index === cards.length - 1 ? overruled : {});
    }
    return game;
  });

/** Mara's 10 − 8 misses a guard's dodge of 9, and her 10 + 0 hits it for 5 points. */
export const MISS = '@ana /attack target:Guard 1 dice:3';
export const HIT = '@ana /attack target:Guard 1 dice:11';

/** The labels of a result's buttons that play a card. */
export const offered = ({ buttons }) =>
  buttons.filter((label) => CARDS.some(({ name }) => label.startsWith(name))).sort();

export const entryOf = ({ text }) => Number(/entry (\d+)/.exec(text)?.[1]);
export const publicOf = ({ reply }) => reply.messages.filter((message) => !message.private);

/** What a bot serves when its host names only this game. */
export const serving = (system) => registryOf([system]);

export const each = (count, ...names) => Object.fromEntries(names.map((name) => [name, count]));

/** Copied from the rules, and not read from the source. */
export const COUNTS = {
  ...each(16, 'Adrenalin', 'Willpower', 'Presence'),
  ...{ Action: 8, Supporter: 10, 'Coup de Grace': 5, Hero: 10, Drama: 13, 'Second Chance': 5 },
  ...{ 'Opponent Fails': 4, Haste: 10, 'Master Plan': 6, Leadership: 5, Romance: 2 },
  ...each(4, 'Seize Initiative', 'Glory', 'Alertness', 'Connection', 'Idea'),
  ...each(1, 'Rally', 'Monologue', 'Escape', 'Campaign'),
  ...each(1, 'Nemesis', 'Personal Stake', 'Suspicion', 'Mistaken Identity', 'True Identity', 'Martyr'),
};
