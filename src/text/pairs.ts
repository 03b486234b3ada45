import { sameWord } from './names.ts';
import { Refusal } from './refusal.ts';

// Reads `name:value` pairs from a terminal line, or from the `set:` option of /fix.

/** An option with a larger `maxLength` holds prose. Inside prose, an unknown `word:` does not start a new pair. */
const PROSE_LENGTH = 100;
const QUOTED = /^\s*["“]([^"”]*)["”](?=\s|$)/;

interface Known {
  name: string;
  maxLength?: number;
  /** The option holds a pasted sheet, whose labels may look like options. */
  lines?: boolean;
  unlisted?: boolean;
}

type Pairs = { lead: string; pairs: Record<string, string> };

/** Whether an unknown `word:` is a misspelt option. `Agent X: Reborn` and `https://…` are only text. */
function isMisspeltOption(word: string, next: string, inside: Known): boolean {
  const isProse = (inside.maxLength ?? 0) > PROSE_LENGTH && inside.name !== 'dice';
  return !isProse && word === word.toLowerCase() && /[^\s/]/.test(next);
}

/** Returns the pairs, and any text before them as `lead`. If `loose` is set, `a = 1, b = 2` is also accepted. */
export function readPairs(text: string, known: readonly Known[], loose = false): Pairs {
  const spaced = known.map(({ name }) => `${name.replaceAll('-', '[-_ ]?')}|`).join('');
  const pattern = loose
    ? new RegExp(`(?:^|[\\s,;]+)(${spaced}[a-z][\\w-]*)\\s*[:=]`, 'gi')
    : /(?<=^|\s)([a-z][\w-]*):/gi;
  const starts: { option: Known; at: number; from: number }[] = [];
  let quotedUntil = 0;
  for (const { 0: whole, 1: word = '', index: at } of text.matchAll(pattern)) {
    const from = at + whole.length;
    const inside = starts.at(-1)?.option;
    const named = known.find(({ name }) => sameWord(name, word));
    const isSheetLabel = inside?.lines && (named?.unlisted || word !== word.toLowerCase());
    const option = isSheetLabel ? undefined : named;
    const isText = !option && inside && !isMisspeltOption(word, text.charAt(from), inside);
    if (at < quotedUntil || isText) continue;
    if (option && starts.some((start) => start.option === option))
      throw new Refusal(`${option.name}: is given twice. Keep one.`);
    starts.push({ option: option ?? { name: word.toLowerCase() }, at, from });
    quotedUntil = from + (QUOTED.exec(text.slice(from))?.[0].length ?? 0);
  }
  const pairs = starts.map(({ option, from }, index) => {
    const value = text.slice(from, starts[index + 1]?.at).trim();
    const [whole, unquoted] = QUOTED.exec(value) ?? [];
    return [option.name, whole === value ? unquoted : value];
  });
  return { lead: text.slice(0, starts[0]?.at), pairs: Object.fromEntries(pairs) };
}
