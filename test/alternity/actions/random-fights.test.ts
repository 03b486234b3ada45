import fc from 'fast-check';
import { expect, test } from 'vitest';
import { insist } from '#test/support/table.ts';
import { fight, squad, stateOf } from './squad.ts';

const HEROES = { '@ana': 'Rex', '@ben': 'Kell' };
const ACTIONS = [
  '/attack target:Thug 1',
  '/attack target:Thug 2 use:burst',
  '/attack target:Thugs use:autofire',
  '/check skill:taunt target:Thug 3 turn:true',
  '/check skill:repair target:Vess use:help',
  '/check skill:first aid target:Vess',
  '/fight do what:aim',
  '/fight do what:dodge',
];
const pick = fc.constantFrom;
const byHero = (...lines) => fc.tuple(pick(...Object.keys(HEROES)), pick(...lines)).map((words) => words.join(' '));
const step = fc.oneof(
  { weight: 3, arbitrary: byHero(...ACTIONS) },
  { weight: 2, arbitrary: byHero(...ACTIONS.map((line) => `${line} actions:1`)) },
  byHero('/fight pass', '/fight pass round:true', 'press Last Resort'),
  { weight: 2, arbitrary: pick('/fight next') },
  pick('/damage character:Vess amount:10s', '/fight remove character:Rex', '/fight add character:Rex', '/time'),
  pick('/undo', '/fix set:actions:1', '/fix without:actions', '/attack character:Thug 1 target:Rex, Kell use:autofire'),
);

test('in random fights, only someone awaited has a second action, it ends their turn, and no fight sticks', () => {
  let seconds = 0;
  const hasSecond = ({ characters }, name) => characters[name].effects.some((one) => one.name === 'Second action');
  const holds = (script, edition) => {
    const game = squad(edition, fight({ Rex: 'amazing', Kell: 'amazing' }));
    for (const line of script) {
      const before = stateOf(game);
      const { ok, buttons } = game.attempt(line);
      if (!ok && !line.startsWith('@') && buttons.includes('Go ahead')) game.attempt('press Go ahead');
      const after = stateOf(game);
      if (!after.fight) break;
      for (const name of Object.values(HEROES))
        if (hasSecond(after, name)) expect(after.fight.waiting, line).toContain(name);
      const who = HEROES[line.split(' ')[0]];
      if (ok && /attack|check/.test(line) && who && hasSecond(before, who)) {
        seconds++;
        const isSameTurn = after.fight.phase === before.fight.phase && after.fight.waiting.includes(who);
        expect([hasSecond(after, who), isSameTurn], line).toEqual([false, false]);
      }
    }
    if (stateOf(game).fight) insist(game, '/fight end');
    expect(Object.values(stateOf(game).characters).flatMap(({ effects }) => effects)).toEqual([]);
    game.close();
  };
  const script = fc.array(step, { minLength: 25, maxLength: 35 });
  fc.assert(fc.property(script, pick('aaa', '1998'), holds), { seed: 30, numRuns: process.env.FUZZ ? 400 : 8 });
  expect(seconds).toBeGreaterThan(2);
});
