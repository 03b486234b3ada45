import { suggest } from '#table/pipeline/queries';
import type { Table } from '#table/pipeline/table';
import type { Origin } from '#table/protocol';
import { fold, unlessRefused } from '#text';
import { readAddress, readLine } from './line.ts';

/** The result that readline expects: the candidates, and the end of the line that they would replace. */
type Completion = [candidates: string[], typed: string];

function starting(candidates: readonly string[], typed: string): Completion {
  return [candidates.filter((candidate) => fold(candidate).startsWith(fold(typed))), typed];
}

function completeOptions(table: Table, origin: Origin, text: string): Completion {
  const word = /\S*$/.exec(text)?.[0] ?? '';
  const said = readLine(table.registry, text.includes(':') ? text : text.slice(0, text.length - word.length));
  if (!('command' in said)) return [[], word];
  const { options } = table.registry.listing(said.command);
  const [name, value = ''] = Object.entries(said.options).at(-1) ?? [];
  const current = options.find((option) => option.name === name);
  if (current && text.endsWith(value)) {
    const fixed = current.type === 'boolean' ? ['true', 'false'] : current.enum;
    const offered = fixed ?? suggest(table, origin, said, current.name).map((choice) => String(choice.value));
    const [candidates] = starting(offered, value);
    if (candidates.length > 0) return [candidates, value];
  }
  const unused = options.filter(({ name }) => !(name in said.options)).map(({ name }) => `${name}:`);
  return starting(unused, word);
}

/** Completes commands, options, values and the labels of the latest buttons. */
export function complete(table: Table, line: string, labels: readonly string[]): Completion {
  const { origin, rest } = readAddress(line);
  const heads = [...table.registry.listings.map(({ name }) => `/${name} `), ...labels.map((label) => `press ${label}`)];
  const typed = rest.toLowerCase();
  const unfinished = heads.filter((head) => head.toLowerCase().startsWith(typed) && head.length > rest.length);
  if (unfinished.length > 0) return [unfinished, rest];
  return unlessRefused(() => completeOptions(table, origin, rest)) ?? [[], rest];
}
