import { resolve } from 'node:path';
import { expect, test } from 'vitest';
import { registryOf } from '#bin/wiring';
import { expectation, labelled } from '#table/command/options';

const registry = registryOf();

function row(option) {
  const takes = option.kind ? `a ${option.kind}` : expectation(option);
  return `| \`${option.name}\`${option.required ? ' (required)' : ''} | ${labelled(option)} | ${takes} |`;
}

function section({ name, description, gmOnly, options, examples }) {
  const table = options.length > 0 ? ['| Option | Meaning | Takes |', '|---|---|---|', ...options.map(row), ''] : [];
  const lines = [...new Set(examples.map(({ line }) => line))];
  return [
    `## /${name}`,
    '',
    `${description}.${gmOnly ? ' For the GM.' : ''}`,
    '',
    ...table,
    '```text',
    ...lines,
    '```',
    '',
  ];
}

test('the command reference is what the definitions give; `npm run reference` renews it', async () => {
  const listings = registry.listings.toSorted((a, b) => (a.name < b.name ? -1 : 1));
  const contents = listings.map(({ name }) => `[/${name}](#${name.replace(' ', '-')})`).join(' ·\n');
  const page = [
    '# Commands',
    '',
    'Generated from the command definitions by `npm run reference`.',
    '',
    contents,
    '',
    ...listings.flatMap(section),
  ];
  await expect(page.join('\n')).toMatchFileSnapshot(resolve('docs/commands.md'));
});
