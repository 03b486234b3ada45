import { readdirSync, readFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { expect, test } from 'vitest';

/** The two files or folders, side by side in one folder, between which an import runs. */
function neighbours(from, to) {
  const [a, b] = [from.split('/'), to.split('/')];
  const depth = a.findIndex((part, index) => part !== b[index]) + 1;
  return [a, b].map((parts) => parts.slice(0, Math.max(depth, parts[0] === 'src' ? 2 : 1)).join('/'));
}

const filesIn = (...roots) =>
  roots.flatMap((root) =>
    readdirSync(root, { recursive: true })
      .filter((name) => /\.[jt]s$/.test(name) && !name.includes('node_modules'))
      .map((name) => join(root, name)),
  );

/** The modules that a file imports at its top, in order. */
function importsOf(file) {
  const code = readFileSync(file, 'utf8').replace(/`[^`]*`/g, '');
  return [...code.matchAll(/^(?:(?:import|export)\b[^;'=(]*\bfrom|import) '([^']+)';$/gm)].map(([, path]) => path);
}

function sourceOf(path, importer) {
  if (path.startsWith('.')) return join(dirname(importer), path);
  const module = path.slice(1).replace(/^(commands|table|text)$/, '$1/index');
  return `${module.startsWith('commands/') ? '' : 'src/'}${module}.ts`;
}

test('a file imports each module once, and by a subpath unless it is in the file’s own folder', () => {
  const isWrong = (path, index, all) => path.startsWith('../') || all.indexOf(path) < index;
  const faults = filesIn('src', 'commands', 'test').flatMap((file) =>
    importsOf(file)
      .filter(isWrong)
      .map((path) => `${file}: ${path}`),
  );
  expect(faults).toEqual([]);
});

test('imports run one way between folders, at every depth', () => {
  const imports = new Map();
  for (const file of filesIn('src', 'commands'))
    for (const path of importsOf(file).filter((one) => /^[.#]/.test(one))) {
      const [from, to] = neighbours(file, sourceOf(path, file));
      imports.set(from, new Set(imports.get(from)).add(to));
    }
  const isInCircle = (start) => {
    const reached = new Set(imports.get(start));
    for (const one of reached) for (const next of imports.get(one) ?? []) reached.add(next);
    return reached.has(start);
  };
  expect(imports.get('src/table/pipeline')).toContain('src/table/command');
  expect([...imports.keys()].filter(isInCircle)).toEqual([]);
});
