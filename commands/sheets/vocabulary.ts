import { cleanText, fold, Refusal, withoutCommands } from '#text';
import type { Rule } from './pieces.ts';

// Makes a paste plain, and finds a game's names in it. A semicolon stands for a line break.

/** An entry stores a file's text up to this length. The limit keeps the entry small enough to export. */
export const LONGEST_SOURCE = 15_000;
const WORD = /[\s;,:('/.+-]{0,3}(\p{L}+|\d+)/uy;
const MOST_WORDS = 8;
export const QUOTED_LINE = /(?<=;)(“.{1,300}?”)(?=;\S|$)/;

export function requireShort(text: string): string {
  if (text.length <= LONGEST_SOURCE) return text;
  throw new Refusal(`That text has more than ${LONGEST_SOURCE} characters. Cut it down to numbers, skills and gear.`);
}

/** Drops markup and tick boxes (q, in a symbol font), turns `Rifle, laser` round, and rejoins lines that wrapped. */
function plain(text: string): string {
  return text
    .replace(/\[\/?(?:[biu]|size|color|code|quote)(?:=[^\]]{1,20})?\]|'{2,3}|(?<=^|;)\d{1,2}[.)] /g, '')
    .replace(/\.{3,}|\[\[|\]\]/g, ' ')
    .replace(/[∕‘’{}]/g, (mark) => "/''[]".charAt('∕‘’{}'.indexOf(mark)))
    .replace(/[‐‑–—−]/g, '-')
    .replace(/[*_`\\□☐☑☒○●▰▱]|(?<![\p{L}\d'])q+(?![\p{L}\d'])/gu, '')
    .replace(/\s+/g, ' ')
    .replace(/ ?;[ ;]*/g, ';')
    .replace(/\| ?(?=\|)/g, '| - ')
    .replace(/\b(Pistol|Rifle|SMG|Grenade), (\w[\w. -]{1,24}?)(?=[ ;][\d/ ;+-]{0,14}d\d)/g, '$2 $1')
    .replace(/;[|: =-]{3,200}(?=;)|(?<=\p{L})-;(?=\p{Ll})/gu, '')
    .replace(/;(?=\/)|(?<=\/);|(?<=(?:STR|TOU|d\d\d?) ?[+-]|\d-);(?=\d)/g, '');
}

/** A line in curly quotes stays as it is. Normalising can make a text 18 times as long, so the limit applies after. */
export function tidied(pasted: string): string {
  const parts = requireShort(pasted.normalize('NFKC')).split(QUOTED_LINE);
  return parts.map((part, index) => (index % 2 === 0 ? plain(part) : part)).join('');
}

/** A stretch of the text, as a preview or a name shows it. */
export function shown(text: string): string {
  return withoutCommands(cleanText(text.replace(/[;|]/g, ' ')).replace(/[\s,:#=-]{1,9}$|(?<=\p{L}{3})\.$/u, ''));
}

export function matchAt(expression: RegExp, text: string, at: number): string | undefined {
  expression.lastIndex = at;
  return expression.exec(text)?.[0];
}

function keyOf(spelling: string): string {
  const american = fold(spelling).replace('armour', 'armor').replace('defence', 'defense');
  return american.replace(/[^\p{L}\d]/gu, '');
}

export function spellingsOf({ names = [] }: Pick<Rule<unknown>, 'names'>): Exclude<typeof names, string> {
  if (typeof names !== 'string') return names;
  return names.split(/,\s+/).flatMap((entry) => entry.split('=').map((one, _, [name = one]) => [one, name] as const));
}

export type Naming<Sheet> = { rule: Rule<Sheet>; name: string; end: number };

export class Vocabulary<Sheet> {
  readonly #named = new Map<string, Omit<Naming<Sheet>, 'end'>[]>();

  constructor(readonly rules: readonly Rule<Sheet>[]) {
    for (const rule of rules)
      for (const [spelling, name] of spellingsOf(rule)) {
        const key = keyOf(spelling);
        this.#named.set(key, [...(this.#named.get(key) ?? []), { rule, name }]);
      }
  }

  /** The known names that start here, longest first, whatever their case, spacing and punctuation. */
  namesAt(text: string, at: number): Naming<Sheet>[] {
    const found: Naming<Sheet>[] = [];
    for (let count = 0, to = at, word = matchAt(WORD, text, at); word && count < MOST_WORDS; count++) {
      to += word.length;
      const words = text.slice(at, to);
      const end = text[to] === ')' && words.includes('(') ? to + 1 : to;
      found.unshift(...(this.#named.get(keyOf(words)) ?? []).map((naming) => ({ end, ...naming })));
      word = matchAt(WORD, text, to);
    }
    return found;
  }
}
