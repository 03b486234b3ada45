import { readdirSync, readFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { expect, test } from 'vitest';

/** The two files or folders, side by side in one folder, between which an import runs. */
function neighbours(from, to) {
  const [a, b] = [from.split('/'), to.split('/')];
  const depth = a.findIndex((part, index) => part !== b[index]) + 1;
  return [a, b].map((parts) => parts.slice(0, Math.max(depth, parts[0] === 'src' ? 2 : 1)).join('/'));
}

test('imports run one way between folders, at every depth', () => {
  const imports = new Map();
  for (const root of ['src', 'commands'])
    for (const name of readdirSync(root, { recursive: true }).filter((one) => one.endsWith('.ts'))) {
      const file = join(root, name);
      for (const [, path] of readFileSync(file, 'utf8').matchAll(/from '(\.[^']+)'/g)) {
        const [from, to] = neighbours(file, join(dirname(file), path));
        imports.set(from, new Set(imports.get(from)).add(to));
      }
    }
  const isInCircle = (start) => {
    const reached = new Set(imports.get(start));
    for (const one of reached) for (const next of imports.get(one) ?? []) reached.add(next);
    return reached.has(start);
  };
  expect(imports.get('src/table/pipeline')).toContain('src/table/command');
  expect([...imports.keys()].filter(isInCircle)).toEqual([]);
});
