import { join } from 'node:path';
import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { systems } from '#bin/wiring';
import { seededDice } from '#table/dice/seeded';
import { folder } from '#test/support/server.ts';
import { alternityGame, dump, openGame, torgGame } from '#test/support/table.ts';

const pick = (...values) => fc.constantFrom(...values);
const line = (...parts) =>
  fc
    .tuple(...parts.map((part) => (typeof part === 'string' ? fc.constant(part) : part)))
    .map((words) => words.join(' '));
const player = pick('@ana', '@ben', '@ana', '@gm');
const span = pick('for:1', 'for:3', 'for:70s', 'for:5m', 'for:90m', 'for:9h', '');
const COMMON = [
  line(player, '/attack', pick('target:Guard', 'target:Teo', 'target:Kell')),
  line(player, '/condition name:Odd', span, pick('modifier:-3', 'modifier:4', 'remove:true')),
  line(player, pick('/maintain', '/maintain', '/recover'), span),
  line(player, pick('/drop', '/resist', '/undo', '/maintain for:next', '/character adjust away:true')),
  line('/time', span, pick('powers:keep', 'powers:end', 'rest:true', '')),
  pick('/time for:catch-up', '/time sync:true', '/undo', '/fix', 'press Go ahead', 'press Undo', 'press Redo'),
];

const GAMES = {
  torg: {
    open: torgGame,
    setup: ['@ana', '@ben'].flatMap((user) => [
      `${user} /power torg name:Slow difficulty:8 strain:12 duration:9`,
      `${user} /power torg name:Storm difficulty:6 strain:effect effect:9`,
    ]),
    moves: [
      line(
        player,
        '/activate',
        pick('power:Probe', 'power:Slow', 'power:Storm effect:22', 'power:Daze'),
        pick('', 'hold:true', 'target:Teo', 'target:Guard', 'resist:first', 'concentrate:2m distraction:9'),
      ),
      line(player, '/maintain', pick('action:use', 'action:hold', 'let-go:never', 'let-go:harm')),
      line(player, 'press', pick('Possibility', 'Card or Up', 'Buy off', 'Defend', 'Go ahead')),
    ],
    inRange: ({ penalty, shock, wounds, possibilities, unconscious, powers }) =>
      penalty >= 0 &&
      shock >= 0 &&
      wounds >= 0 &&
      wounds <= 4 &&
      possibilities >= 0 &&
      possibilities <= 3 &&
      !(unconscious && powers.length > 0),
  },
  alternity: {
    open: alternityGame,
    setup: ['@ana', '@ben'].flatMap((user) =>
      ['Tire', 'Mind Shield', 'Sensitivity', 'Heal'].map((name) => `${user} /power alternity name:${name} rank:3`),
    ),
    moves: [
      line(
        player,
        '/activate',
        pick('power:Contact', 'power:Tire', 'power:Mind Shield', 'power:Sensitivity', 'power:Heal', 'power:Illusion'),
        pick('', 'target:Kell', 'target:Guard', 'steps:-3'),
      ),
      line(
        player,
        pick('/maintain floor:3', '/recover auto:false', '/recover rest:false', '/character adjust pp:1 fatigue:4'),
      ),
      line(player, 'press', pick('Last Resort', 'Keep up', 'Again')),
      line(player, '/damage', pick('amount:d6s', 'amount:d6w', 'amount:1m')),
    ],
    inRange: ({ pp, maxPp, fatigue, lastResort, unconscious, powers, stun, wounds }) =>
      pp >= 0 &&
      pp <= maxPp &&
      fatigue >= 0 &&
      fatigue <= 5 &&
      lastResort >= 0 &&
      !(unconscious && (powers.length > 0 || fatigue + stun + wounds === 0)),
  },
};

describe.each(Object.entries(GAMES))('random games of %s', (id, { open, setup, moves, inRange }) => {
  const script = fc.array(fc.oneof(...moves, ...moves, ...COMMON), { minLength: 15, maxLength: 40 });
  const holds = (runs, check, extra = fc.constant(0)) =>
    fc.assert(fc.property(script, fc.nat(), extra, check), { seed: 7, numRuns: process.env.FUZZ ? runs * 50 : runs });
  const begin = (settings) => {
    const game = open(settings);
    game.play(...setup);
    return game;
  };
  const stateOf = ({ table }) =>
    dump(table)
      .slice(0, 3)
      .map((rows) => rows.map((row) => (row.data ? JSON.parse(row.data) : row)));

  test('numbers stay in range, and a refusal changes nothing', () => {
    holds(5, (lines, seed) => {
      const game = begin({ seed });
      for (const text of lines) {
        const before = dump(game.table);
        const { ok, characters, buttons } = game.attempt(text);
        // A request to amend keeps the dice that it drew.
        const kept = buttons.includes('Decline') ? 3 : undefined;
        if (!ok) expect(dump(game.table).slice(0, kept)).toEqual(before.slice(0, kept));
        expect(Object.values(characters).filter((character) => !inRange(character))).toEqual([]);
      }
    });
  });

  test('reloading from the database at every step changes nothing', () => {
    holds(1, (lines, seed) => {
      const path = join(folder(), 'twin.db');
      const steady = begin({ seed });
      begin({ seed, path }).close();
      for (const text of lines) {
        const reloaded = openGame({ seed, path });
        expect({ ...reloaded.attempt(text), reply: null }).toEqual({ ...steady.attempt(text), reply: null });
        reloaded.close();
      }
    });
  });

  test('undoing every entry in turn returns to the start', () => {
    holds(3, (lines, seed) => {
      const game = begin({ seed });
      const start = stateOf(game);
      const setupEntries = dump(game.table)[3].length;
      for (const text of lines.filter((one) => !/undo/i.test(one))) game.attempt(text);
      const standing = ({ number, undone_by: undoneBy, head }) =>
        number > setupEntries && !undoneBy && JSON.parse(head).kind === 'action';
      for (const _ of dump(game.table)[3].filter(standing)) game.play('/undo');
      expect(stateOf(game)).toEqual(start);
    });
  });

  test('a long span equals the same time in small steps, given the same faces', () => {
    const { mechanics, sheetSchema } = systems.find((system) => system.id === id);
    const steps = fc.array(pick(1, 1, 1, 2, 5, 7, 60, 301), { minLength: 2, maxLength: 7 });
    holds(
      5,
      (lines, seed, sizes) => {
        const game = begin({ seed });
        for (const text of lines) {
          game.attempt(text);
          const sheet = sheetSchema.parse(stateOf(game)[2][0].sheet);
          for (const pass of [mechanics.advance, mechanics.recover]) {
            const run = (spans) => {
              const dice = { roll: seededDice('00', seed) };
              const next = (now, rounds) => {
                const result = pass(now.sheet, rounds, { dice, settings: {} });
                return {
                  sheet: result.sheet,
                  events: [...now.events, ...result.events.filter(({ type }) => type === 'check' || type === 'strain')],
                };
              };
              return spans.reduce(next, { sheet, events: [] });
            };
            expect(run(sizes)).toEqual(run([sizes.reduce((a, b) => a + b)]));
          }
        }
      },
      steps,
    );
  });
});
