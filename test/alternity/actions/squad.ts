import { expect } from 'vitest';
import { gameJson } from '#table/pipeline/queries';
import { readAddress } from '#terminal/line';
import { checks } from '#test/support/alternity-rules.ts';
import { openGame, playedOnce } from '#test/support/table.ts';

export const EDITIONS = ['aaa', '1998'];

function newSquad(edition) {
  const game = openGame();
  game.play('/game start system:alternity', `/game settings typed-dice:true edition:${edition}`);
  for (const [user, name] of [
    ['@ana', 'Rex last-resort:2'],
    ['@ben', 'Kell last-resort:2'],
    ['@cy', 'Vess last-resort:2'],
    ['@gm', 'Thug npc:true'],
  ])
    game.play(
      `${user} /character alternity profession:none personality:11 name:${name}`,
      ...['rifle rank:2', 'repair rank:2', 'taunt rank:1'].map((skill) => `${user} /skill name:${skill}`),
      `${user} /weapon name:Assault rifle`,
    );
  game.play('/character group count:3');
  return game;
}

const games = new Map();

/**
 * Ana's Rex, Ben's Kell, Cy's Vess and three thugs. Nobody has armour or any resistance, and all score 12 in rifle,
 * repair and taunt. Their Assault rifles are at −1 step for short range, and an Ordinary hit does d4+2 wounds.
 * The `lines` are played once, and later tests open a copy.
 */
export function squad(edition = 'aaa', ...lines) {
  const key = [edition, ...lines].join('\n');
  const setUp = () => {
    if (lines.length === 0) return newSquad(edition);
    const game = squad(edition);
    game.play(...lines);
    return game;
  };
  if (!games.has(key)) games.set(key, playedOnce(setUp));
  return games.get(key)();
}

/** The characters and the fight, as the GM sees them. */
export const stateOf = ({ table }) => gameJson(table, readAddress('').origin);

const FACES = { amazing: 1, good: 4, ordinary: 8, marginal: 19 };

/** Starts a fight. Anyone who is not given a first phase acts in the Marginal one. */
export const fight = (first = { Rex: 'amazing' }) =>
  `/fight start with:Thugs dice:${['Rex', 'Kell', 'Vess', 'Thug 1', 'Thug 2', 'Thug 3'].map((name) => FACES[first[name] ?? 'marginal']).join(' ')}`;

export const stepsOf = (result) => checks(result).map(({ step }) => step);
export const degreesOf = (result) => checks(result).map(({ degree }) => degree);
export const woundsOf = (game, names) => {
  const { characters } = stateOf(game);
  return names.map((name) => characters[name].wounds);
};

/** Plays a script of lines and of the expectations below. */
export function run(game, script) {
  for (const item of script) typeof item === 'string' ? game.play(item) : item(game);
}

/** Runs a script in a new game. Its first lines, as far as the start of a fight, are played only once. */
export function runIn(edition, script) {
  const start = script.findIndex((item) => typeof item !== 'string' || item.startsWith('/fight start'));
  const count = typeof script[start] === 'string' ? start + 1 : 0;
  run(squad(edition, ...script.slice(0, count)), script.slice(count));
}

/** The line rolls at these steps, on dice that fail. */
export const at =
  (steps, line) =>
  ({ play }) => {
    const situation = [steps].flat().flatMap((step) => Array(step === 0 ? 0 : Math.max(1, step - 4)).fill(1));
    expect(stepsOf(play(`${line} dice:${[19, ...situation].join(' ')}`)), line).toEqual([steps].flat());
  };

export const refused = (line, reason) => (game) => expect(game.refuse(line)).toMatch(reason);

export const awaits =
  (phase, ...waiting) =>
  (game) =>
    expect(stateOf(game).fight).toMatchObject({ phase, waiting });

export const bears =
  (name, ...effects) =>
  (game) =>
    expect(stateOf(game).characters[name].effects.map((effect) => effect.name)).toEqual(effects);

export const SHOT = '/attack character:Rex target:Thug 1';
export const REPAIR = '/check character:Kell skill:repair';
export const help = (name = 'Rex', target = 'Kell') =>
  `/check character:${name} skill:repair target:${target} use:help`;
export const taunt = (name = 'Rex', target = 'Kell') => `/check character:${name} skill:taunt target:${target}`;

/** Skips what is left of the round. In the next, everyone may act from the Amazing phase. */
export function nextRound(game) {
  while (stateOf(game).fight.waiting.length > 0) game.play('/fight next');
  game.play('/fight next dice:1 1 1 1 1 1');
}
