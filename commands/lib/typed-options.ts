import type { Options } from '#rules/state';
import type { OptionSpec } from '#table';
import { named, quoted, Refusal, readPairs } from '#text';

/**
 * Reads several options from one piece of text, such as `secret:true steps:2`. A bare `secret` at its start, or
 * after a comma, means `secret:true`. `where` names the text in a refusal.
 */
export function readOptions(typed: string, specs: readonly OptionSpec[], where: string): Options {
  const flags = specs.filter(({ type }) => type === 'boolean');
  const spelt = typed.replace(/(?<=[,;])\s*([\w-]+)\s*(?=$|[,;])/g, (item, word) =>
    named(flags, word) ? ` ${word}:true` : item,
  );
  const { lead, pairs } = readPairs(spelt.replace(/[\s,;]+$/, ''), specs, true);
  const words = lead.split(/[\s,;]+/).filter(Boolean);
  const stray = words.find((word) => !named(flags, word)) ?? Object.keys(pairs).find((name) => !named(specs, name));
  if (stray === undefined)
    return { ...Object.fromEntries(words.map((word) => [named(flags, word)?.name, true])), ...pairs };
  const names = specs.flatMap(({ name, unlisted }) => (unlisted ? [] : `${name}:`));
  throw new Refusal(
    `${where} cannot read ${quoted(stray)}. It takes these, each followed by its value: ${names.join(' ') || 'none'}`,
  );
}
