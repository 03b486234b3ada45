// Once a die has been drawn, either the roll is spent and recorded, or the reply would have been the same for every face.

import fc from 'fast-check';
import { expect, test } from 'vitest';
import { armedGame } from '#test/support/table.ts';

const pick = (...values) => fc.constantFrom(...values);
const by = (...lines) => fc.tuple(pick('@ana', '@ben', '@gm'), pick(...lines)).map((words) => words.join(' '));

const COMMON = [
  by(
    ...['1d(1d20-7)/0', '1d(1d20-7)', 'd6/(d2-1)', '(d4*400)d6', 'd20 secret:true'].map(
      (formula) => `/roll formula:${formula}`,
    ),
    ...['/attack target:Guard 1', '/attack target:Guard', '/attack target:Guard 2 dice:15 99', '/check score:10'],
    ...['/recover for:3h', '/maintain for:10m', '/fight pass', 'press Again', 'press On my turn', 'press Go ahead'],
  ),
  pick(
    ...[
      '/game settings pace:gm',
      'press Approve',
      'press Go ahead',
      '/time for:2h powers:keep',
      '/fix note:again',
      '/undo',
    ],
    ...['/fight start with:Guard clocks:sync', '/fight next', '/fight end', '/game settings skip:1h', 'wait 2h'],
  ),
];

const MOVES = {
  torg: [
    by(
      '/activate power:Probe target:Guard 1',
      '/activate power:Probe concentrate:3 distraction:9',
      '/resist strain:20',
    ),
    by('press Possibility', 'press Card or Up', 'press Defend', 'press Buy off'),
    pick(
      '/attack character:Guard target:Mara, Teo',
      '/damage character:Mara amount:14',
      '/fix target:Teo',
      '/fix dn-modifier:-9',
    ),
  ],
  alternity: [
    by(
      '/activate power:Contact target:Guard 1',
      '/activate power:Heal',
      '/activate power:Jinx target:Guard 3',
      '/resist',
    ),
    by('/check skill:Surgery target:Ilse', '/check skill:Will use:stun', 'press Last Resort'),
    pick(
      '/attack character:Guard target:Ilse, Kell',
      '/damage character:Ilse amount:d6w',
      '/fix target:Kell',
      '/fix steps:-5',
    ),
  ],
};

/** A sheet that is full of effects refuses a power that lands on it, and not one that fails. */
const SETUP = {
  torg: [],
  alternity: [
    '@ana /power alternity name:Heal rank:3',
    '@ana /power alternity name:Jinx discipline:ESP rank:4 modifier:1',
    ...Array.from({ length: 50 }, (_, index) => `/condition character:Guard 3 name:Mark ${index}`),
  ],
};

test.each(['torg', 'alternity'])('in %s, no reply tells of a roll that is still to come', (system) => {
  const game = armedGame(system);
  game.play(...SETUP[system]);
  const { sql } = game.table.services;
  const rolls = () => sql.get('SELECT count(*) AS count FROM rolls').count;
  const aside = (work) => {
    sql.db.exec('SAVEPOINT aside');
    const result = work();
    sql.db.exec('ROLLBACK TO aside; RELEASE aside');
    return result;
  };
  /** Nothing, if a roll was spent. */
  const unspent = (line) => {
    const before = rolls();
    const { text } = game.attempt(line);
    return rolls() === before ? text : undefined;
  };
  let refusedAndSpent = 0;
  const script = fc.array(fc.oneof(...MOVES[system], ...COMMON), { minLength: 25, maxLength: 30 });
  const holds = (lines) =>
    aside(() => {
      for (const line of lines) {
        const onOtherDice = (secret) =>
          aside(() => {
            sql.run('UPDATE secrets SET secret = ?', secret);
            return unspent(line);
          });
        const replies = line.startsWith('wait') ? [] : ['01', '02'].map(onOtherDice);
        const real = unspent(line);
        for (const reply of replies) expect(reply, line).toBe(real);
      }
      refusedAndSpent += game.play('/log').text.includes('refused command');
    });
  // A small sample may hold no roll that is drawn and then refused.
  const examples = [[['@ana /roll formula:1d(1d20-7)/0', '@ben /roll formula:d6/(d2-1)']]];
  fc.assert(fc.property(script, holds), { seed: 17, numRuns: process.env.FUZZ ? 300 : 4, examples });
  expect(refusedAndSpent).toBeGreaterThan(0);
});
