import { spawnSync } from 'node:child_process';
import { cpSync, rmSync, symlinkSync, writeFileSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { expect, onTestFinished, test } from 'vitest';
import { alternity } from '#commands/alternity/index';
import { torg } from '#commands/torg/index';
import { viewOf, viewOfAction } from '#table/view/view';
import { scratch } from '#test/support/process.js';

const WORDS = ['xyzzy', 'zork', 'plugh', 'frotz', 'woke'];

test.each([torg.system, alternity.system])(
  'in $id, a new field of the state, of a character or of an event, and a new kind of event, are the GM’s',
  (system) => {
    const actor = {
      id: 101,
      name: 'Mara',
      owner: 'ana',
      away: false,
      curse: 'zork',
      sheet: system.mechanics.sample(0),
    };
    const state = {
      clock: 0,
      gms: ['gm'],
      settings: {},
      catalogue: [],
      fight: null,
      characters: [actor],
      plot: 'xyzzy',
    };
    const events = new Map([
      [
        actor.id,
        [
          { type: 'omen', text: 'plugh' },
          { type: 'woke', by: 'frotz' },
        ],
      ],
    ]);
    const intent = { userId: 'ana', actorId: actor.id, targetIds: [], secret: false, choices: {} };
    const report = {
      before: state,
      state,
      intent,
      actor,
      actors: [actor],
      targets: [],
      events,
      reactions: [],
      reads: [],
    };
    const seenBy = (reader) => {
      const text = JSON.stringify(viewOfAction(system, report, reader), (key, value) =>
        key === 'system' ? undefined : value,
      );
      return WORDS.filter((word) => text.includes(word));
    };
    expect([seenBy('gm'), seenBy('players')]).toEqual([WORDS, ['woke']]);
  },
);

/** Runs a tool on a copy of the project that has these further commands. */
function check(tool, args, commands) {
  const folder = scratch();
  onTestFinished(() => rmSync(folder, { recursive: true }));
  for (const path of ['biome.json', 'tsconfig.json', 'package.json', '.gitignore', 'src', 'commands'])
    cpSync(path, join(folder, path), { recursive: true });
  symlinkSync(resolve('node_modules'), join(folder, 'node_modules'));
  for (const [path, text] of Object.entries(commands)) writeFileSync(join(folder, path), text);
  const { stdout, stderr } = spawnSync(resolve('node_modules/.bin', tool), args, { cwd: folder, encoding: 'utf8' });
  return stdout + stderr;
}

test('the linter lets a command import only the table’s index, and a privileged one the second module too', () => {
  const importing = (name, from) => `import { ${name} } from '#${from}';\n\nexport const used = ${name};\n`;
  const commands = {
    'commands/torg/ledger.ts': importing('Ledger', 'table/dice/ledger'),
    'commands/fight/privileged.ts': importing('GameContext', 'table/privileged'),
    'commands/game/state.ts': importing('loadState', 'table/game/games'),
    'commands/game/allowed.ts': importing('GameContext', 'table/privileged'),
  };
  const paths = Object.keys(commands);
  const output = check('biome', ['lint', '--vcs-enabled=false', ...paths], commands);
  expect(paths.filter((path) => output.includes(`${path}:1:`))).toEqual(paths.slice(0, 3));
});

test('the compiler lets a command reach neither the connection nor the dice secrets through its context', () => {
  const peek = `import type { GameContext } from '#table';
export const sql = (context: GameContext): unknown => context.request.sql;
export const secret = (context: GameContext): unknown => context.ledger.reveal('hidden');`;
  const output = check('tsc', ['--noEmit'], { 'commands/peek.ts': peek });
  expect(output.match(/(?<=Property ')\w+(?=' does not exist)/g)).toEqual(['request', 'ledger']);
});

test('the compiler lets no game have another’s commands', () => {
  const swap = `import { type Contents, defineGame, type System } from '#table';
import { activateCommand } from './alternity/psionics/activate.ts';
import { torg } from './torg/index.ts';
import type { Torg } from './torg/types.ts';
export const typed = (system: System<Torg>): unknown => defineGame(system, [activateCommand]);
export const byHand: Contents['games'] = [{ system: torg.system, commands: [] }];`;
  const output = check('tsc', ['--noEmit', '--pretty', 'false'], { 'commands/swap.ts': swap });
  expect(output.match(/(?<=^commands\/swap.ts\()\d+/gm)).toEqual(['5', '6']);
});

test('the players’ view of a secret power or effect holds nothing that goes by its degree', () => {
  const { system } = alternity;
  const [ordinary, amazing] = [
    ['ordinary', 1],
    ['amazing', 3],
  ].map(([degree, strength]) => {
    const given = { covert: true, dueIn: strength, gives: { modifiers: [{ on: 'Stamina', value: -strength }] } };
    const [active, effects] = [[{ name: 'Clamber', degree, ...given }], [{ name: 'Empathy', ...given }]];
    const sheet = { ...system.mechanics.sample(0), active, effects };
    const characters = [{ id: 101, name: 'Ilse', owner: 'ana', away: false, sheet }];
    return viewOf(system, { clock: 0, gms: ['gm'], settings: {}, catalogue: [], characters }, 'players').characters;
  });
  expect(ordinary).toEqual(amazing);
});
