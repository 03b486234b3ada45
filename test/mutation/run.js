// Measures whether the tests can fail: `npm run mutate -- SEED COUNT` tries a seeded sample of StrykerJS's mutants.
import { readdirSync, readFileSync } from 'node:fs';
import { join, relative } from 'node:path';
import { fileURLToPath } from 'node:url';
import { Stryker } from '@stryker-mutator/core';
import { Instrumenter } from '@stryker-mutator/instrumenter';
import seedrandom from 'seedrandom';

const [seed = '1', count = '300'] = process.argv.slice(2);
const FOLDERS = ['src/rules', 'src/table/view', 'src/table/journal', 'src/table/amend'];
const PERMISSIONS = [
  'action/characters',
  'game/roles',
  'game/channels',
  'reply/presses',
  'pipeline/dispatch',
  'play/undo',
];
/** A changed text is a rewording, which no test is meant to pin. */
const excludedMutations = ['StringLiteral'];

const files = [
  ...FOLDERS.flatMap((folder) => readdirSync(folder, { recursive: true }).map((name) => join(folder, name))),
  ...PERMISSIONS.map((name) => `src/table/${name}.ts`),
].filter((name) => name.endsWith('.ts'));

const silent = { info() {}, debug() {}, warn() {}, isDebugEnabled: () => false };
const { mutants } = await new Instrumenter(silent).instrument(
  files.sort().map((name) => ({ name, content: readFileSync(name, 'utf8'), mutate: true })),
  { plugins: null, excludedMutations, ignorers: [] },
);

// Stryker is given places, and tries every mutant inside one. So the sample is drawn from places of one line.
const random = seedrandom(seed);
const placeOf = ({ fileName, location: { start, end } }) =>
  `${fileName}:${start.line + 1}:${start.column}-${end.line + 1}:${end.column}`;
const isInside = (one, { fileName, location: { start, end } }) =>
  one.fileName === fileName &&
  one.location.start.line === start.line &&
  one.location.end.line === end.line &&
  one.location.start.column >= start.column &&
  one.location.end.column <= end.column;
const candidates = mutants.filter(
  ({ status, location }) => status !== 'Ignored' && location.start.line === location.end.line,
);
const [sample, places] = [new Set(), []];
while (sample.size < Number(count)) {
  const drawn = candidates[Math.floor(random() * candidates.length)];
  const inside = candidates.filter((one) => isInside(one, drawn));
  if (inside.length > 3) continue;
  places.push(placeOf(drawn));
  for (const one of inside) sample.add(one);
}

const results = await new Stryker({
  mutate: places,
  mutator: { excludedMutations },
  testRunner: 'vitest',
  plugins: [fileURLToPath(new URL('./node_modules/@stryker-mutator/vitest-runner/dist/src/index.js', import.meta.url))],
  vitest: { configFile: 'test/mutation/vitest.config.js', related: false },
  // Stryker would rewrite it with a TypeScript API that version 7 does not have.
  tsconfigFile: 'none',
  ignoreStatic: true,
  reporters: ['progress-append-only'],
  concurrency: Number(process.env.WORKERS ?? 2),
  dryRunTimeoutMinutes: 20,
  timeoutMS: 120_000,
}).runMutationTest();

const tried = results.filter(({ status }) => status !== 'Ignored');
// A slow machine can time a mutant out too. A true loop is one that passes Stryker's limit on how often a line may run.
const isKilled = ({ status, statusReason = '' }) =>
  status === 'Killed' || (status === 'Timeout' && statusReason.startsWith('Hit limit'));
const survivors = tried.filter((mutant) => !isKilled(mutant));
for (const { fileName, location, replacement, status } of survivors)
  console.log(
    `${relative('.', fileName)}:${location.start.line}:${location.start.column} → ${replacement} (${status})`,
  );
console.log(
  `${tried.length - survivors.length} of ${tried.length} mutants were killed. Judge which survivors change behaviour.`,
);
