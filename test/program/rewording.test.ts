import { cpSync, readdirSync, readFileSync, symlinkSync, writeFileSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { expect, test } from 'vitest';
import { launch, PROGRAM } from '#test/support/process.js';
import { folder } from '#test/support/server.ts';

/** A copy of the built program in which every label and every card's title reads otherwise. */
function reworded() {
  const home = folder();
  for (const path of ['dist', 'migrations', 'package.json']) cpSync(path, join(home, path), { recursive: true });
  symlinkSync(resolve('node_modules'), join(home, 'node_modules'));
  for (const name of readdirSync('dist', { recursive: true }).filter((one) => one.endsWith('.js'))) {
    const source = readFileSync(join('dist', name), 'utf8')
      .replace(/(?<=label: ')[^']+/g, (label) => label.toUpperCase())
      .replace(/(?<=title: [`'])(?!none')/g, 'Lo! ')
      .replace('terms.push({ label,', "terms.push({ label: 'x' + label,");
    writeFileSync(join(home, 'dist', name), source);
  }
  return join(home, 'dist/src/bin/psibot.js');
}

const SCRIPTS = {
  torg: [
    '@ana /activate power:Cloud Mind target:Guard 1',
    '@ana press Possibility',
    '/attack character:Guard target:Mara dice:19',
    '@ana press Defend',
    '@ana press Buy off',
  ],
  alternity: [
    '@ana /check score:12 steps:1',
    '/character adjust character:Mara fatigue:4',
    '@ana press Last Resort',
    '/activate character:Mara power:Mind Blast target:Guard 1',
    'press Go ahead',
    '/damage character:Mara amount:4f',
  ],
};

/** Each game is played in a channel of its own. */
const linesOf = (system) =>
  [
    ...[`/game start system:${system}`, '@ana /character sample', '/fight start with:2 guards', ...SCRIPTS[system]],
    ...['/fix note:again', '/fight next', '/time', '/undo', '/fight end', '/time for:2h rest:true', 'press Go ahead'],
  ].map((line) => `#${system} ${line}`);

test('other words change no result, replay, ping or audience', async () => {
  const input = Object.keys(SCRIPTS).flatMap(linesOf).join('\n');
  const [plain, other] = await Promise.all(
    [PROGRAM, reworded()].map(async (program) => {
      const { stdout } = await launch([program, 'play', '--json', '--seed', 'words'], { input }).ended;
      return stdout
        .trim()
        .split('\n')
        .map((line) => JSON.parse(line));
    }),
  );
  const results = (replies) =>
    replies.map(({ text, buttons, shown, events, ...rest }) => ({
      ...rest,
      shown: shown.length,
      buttons: buttons.length,
      events: events.map(({ type, total, degree, success }) => [type, total, degree, success]),
    }));
  const byGame = (replies) => [replies.slice(0, linesOf('torg').length), replies.slice(linesOf('torg').length)];
  for (const replies of byGame(other)) expect(replies.map(({ text }) => text).join()).toMatch(/Lo! .* x[a-z]/is);
  for (const replies of byGame(plain)) expect(replies.filter(({ ok }) => ok).length).toBeGreaterThan(10);
  expect(results(other)).toEqual(results(plain));
});
