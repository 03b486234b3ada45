import { join } from 'node:path';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { folder } from '#test/support/server.ts';
import { armedGame, dump, openGame, upload } from '#test/support/table.ts';

const pick = (...values) => fc.constantFrom(...values);

// Quin keeps one power going throughout and is never a target, so his sheet counts the rounds that were charged.
const GAMES = {
  torg: {
    names: ['Mara', 'Teo'],
    seconds: 10,
    setup: [
      '/character torg name:Quin manipulation:40 resistance:100',
      '/power torg name:Hum difficulty:1 strain:0',
      '/activate power:Hum dice:11',
    ],
    charged: ({ penalty }) => penalty + 1,
    moves: [
      '/activate power:Probe',
      '/activate power:Probe concentrate:2',
      '/activate power:Probe actions:1',
      '/attack target:Guard 2 actions:1',
      '/attack skill:maneuver target:Guard 2',
      '/maintain',
    ],
    presses: ['Defend', 'Buy off', 'Possibility', 'Concentrate'],
    damage: ['12', '22', '40'],
    most: (line) => (line.includes('actions:1') ? 2 : 1),
  },
  alternity: {
    names: ['Ilse', 'Kell'],
    seconds: 12,
    setup: [
      '/character alternity name:Quin max-pp:200',
      '/power alternity name:Contact rank:2',
      '/activate power:Contact dice:9',
      '/maintain',
    ],
    charged: ({ pp }) => 200 - pp,
    moves: ['/activate power:Contact target:Guard 1', '/resist', '/maintain'],
    presses: ['Last Resort', 'Last Resort (Kell)'],
    damage: ['4w', '10s', '9m'],
    most: () => 2,
  },
};

test.each(Object.keys(GAMES))(
  'random fights in %s never stick, allow no extra action, and charge each round once',
  (system) => {
    const { names, seconds, setup, charged, moves, presses, damage, most } = GAMES[system];
    const anyone = pick(...names, 'Guard 1', 'Guard 2');
    const users = { '@ana': names[0], '@ben': names[1], '@cy': 'Quin' };
    const step = fc.oneof(
      {
        weight: 5,
        arbitrary: fc
          .tuple(
            pick('@ana', '@ben'),
            pick(
              ...moves,
              '/fight do what:aim',
              '/fight do what:dodge',
              '/check score:9 turn:true',
              `/check skill:first aid target:${names[0]}`,
              '/attack target:Guard 1',
              '/fight pass',
              '/recover',
            ),
          )
          .map((words) => words.join(' ')),
      },
      {
        weight: 2,
        arbitrary: pick(
          '@cy /attack target:Guard 3',
          '@cy /fight pass',
          '/fight pass',
          ...names.map((name) => `/attack character:Guard target:${name}`),
        ),
      },
      { weight: 4, arbitrary: pick('/fight next', '/fight next', '/time') },
      {
        weight: 2,
        arbitrary: fc.tuple(pick('@ana', '@ben'), pick(...presses)).map(([user, label]) => `${user} press ${label}`),
      },
      fc.tuple(anyone, pick(...damage)).map(([who, amount]) => `/damage character:${who} amount:${amount}`),
      fc
        .tuple(pick('/fight add', '/fight remove', '/character adjust away:true', '/character delete'), anyone)
        .map(([command, who]) => `${command} character:${who}`),
      pick(
        '/fight position character:Guard cover:heavy',
        '/fight add character:1 guard',
        '/fight end',
        '/fight start with:2 guards',
        'import',
        'restart',
      ),
      { weight: 2, arbitrary: pick('/undo', '/undo', 'press Redo', '/fix note:again', `/fix target:${names[1]}`) },
    );
    let rounds = 0;

    const holds = (script, seed) => {
      const path = script.includes('restart') ? join(folder(), 'fight.db') : undefined;
      let game = armedGame(system, { seed, path });
      if (system === 'alternity') game.play('/game settings edition:1998');
      const { reply } = game.play(...setup.map((line) => `@cy ${line}`), '/time', '/fight start with:Guard');
      /** For each character and round, the actions that they may still take. An amendment or an undo can give one back. */
      const left = new Map();
      for (const line of script) {
        const before = game.play('/status');
        // Outside a fight Quin would run ahead, and the next one would set his clock back.
        if (!before.fight && line.startsWith('@cy')) continue;
        if (line === 'restart') {
          game.close();
          game = openGame({ seed, path });
        }
        if (line === 'import') game.send('', upload('game import', game.play('/game export').reply.file.bytes));
        const standing = dump(game.table)[3].findLast(
          ({ undone_by, head }) => !undone_by && JSON.parse(head).kind === 'action',
        );
        if (line === '/undo' && standing.number <= reply.entry) continue;
        let result = game.attempt({ restart: '/status', import: 'press Replace' }[line] ?? line);
        const answer = result.buttons.find(
          (label) => label === 'Delete' || (label === 'Go ahead' && result.buttons.includes('Decline')),
        );
        if (!result.ok && answer) result = game.attempt(`press ${answer}`);

        const { fight, characters, buttons } = game.play('/status');
        if (['restart', 'import'].includes(line))
          expect([fight, characters]).toEqual([before.fight, before.characters]);
        if (/undo|Redo|fix|press|start/.test(line)) left.clear();
        const who = users[line.split(' ')[0]];
        if (who && before.fight && result.ok && /activate|attack|resist|recover|check|fight do/.test(line)) {
          expect(before.fight.waiting, line).toContain(who);
          const key = `${who} ${before.fight.round}`;
          left.set(key, (left.get(key) ?? most(line)) - 1);
          expect(left.get(key), line).toBeGreaterThanOrEqual(0);
        }
        if (fight) expect(fight.waiting.length > 0 || buttons.includes('Next round'), line).toBe(true);
        if (fight?.round > before.fight?.round) rounds++;
        const [{ clock }] = dump(game.table)[0];
        const { Quin } = characters;
        if (!fight) continue;
        expect(Quin.time - clock, line).toBeOneOf(system === 'torg' ? [0, seconds] : [0]);
        expect(charged(Quin), line).toBe(Quin.time / seconds);
      }
      game.close();
    };
    const numRuns = process.env.FUZZ ? 600 : 4;
    fc.assert(fc.property(fc.array(step, { minLength: 35, maxLength: 50 }), fc.nat(), holds), { seed: 13, numRuns });
    expect(rounds).toBeGreaterThan(numRuns * 2);
  },
);
