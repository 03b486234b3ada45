import { spawnSync } from 'node:child_process';
import { cpSync, symlinkSync, writeFileSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { expect, test } from 'vitest';
import { folder } from '#test/support/server.ts';

/** Runs a tool on a copy of the project that has these further commands. */
function check(tool, args, commands) {
  const home = folder();
  for (const path of ['biome.json', 'tsconfig.json', 'package.json', '.gitignore', 'src', 'commands'])
    cpSync(path, join(home, path), { recursive: true });
  symlinkSync(resolve('node_modules'), join(home, 'node_modules'));
  for (const [path, text] of Object.entries(commands)) writeFileSync(join(home, path), text);
  const { stdout, stderr } = spawnSync(resolve('node_modules/.bin', tool), args, { cwd: home, encoding: 'utf8' });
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

test('the compiler lets a command reach neither the connection nor the dice secrets, and no game have another’s commands', () => {
  const peek = `import type { GameContext } from '#table';
export const sql = (context: GameContext): unknown => context.request.sql;
export const secret = (context: GameContext): unknown => context.ledger.reveal('hidden');`;
  const swap = `import { type Contents, defineGame, type System } from '#table';
import { activateCommand } from './alternity/psionics/activate.ts';
import { torg } from './torg/index.ts';
import type { Torg } from '#rules/torg/scene';
export const typed = (system: System<Torg>): unknown => defineGame(system, [activateCommand]);
export const byHand: Contents['games'] = [{ system: torg.system, commands: [] }];`;
  const output = check('tsc', ['--noEmit', '--pretty', 'false'], {
    'commands/peek.ts': peek,
    'commands/swap.ts': swap,
  });
  expect(output.match(/(?<=^commands\/peek.ts.*Property ')\w+(?=' does not exist)/gm)).toEqual(['request', 'ledger']);
  expect(output.match(/(?<=^commands\/swap.ts\()\d+/gm)).toEqual(['5', '6']);
});
