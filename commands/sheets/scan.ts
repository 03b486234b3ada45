import { cleanText } from '#text/markup';
import { fold, withoutCommands } from '#text/names';
import { FIGURES, type Figure, figuresIn, ROW_NUMBER } from './figures.ts';
import type { Piece, Reading, Source } from './pieces.ts';

// Cuts the text of a printed or handwritten sheet into pieces. Each game supplies its own words and layouts.

export interface Found {
  /** The game's name for the item. An unknown item keeps its written name. */
  name: string;
  written: string;
  /** The named groups of the rule's pattern. */
  parts: Record<string, string | undefined> & Partial<Record<'label' | 'figures', string>>;
  figures: Figure[];
  /** The names of the preceding pieces, nearest first. Only spaces, commas and dashes may separate these pieces. */
  after: string[];
  /** The piece follows a dash or an opening bracket. */
  dashed?: boolean;
}

export interface Rule<Sheet> {
  /** A match starts with one of these names. If the rule has no names, the match starts with `pattern`. */
  names?: Iterable<readonly [spelling: string, name: string]>;
  /** The regular expression for the text after the name. */
  pattern?: string;
  /** Set if free text comes after the pattern. The value says where that text ends. */
  prose?: 'line' | 'item';
  /**
   * - `attribute` can match in the middle of a line of prose, or as a table's column heading.
   * - `guess` is tried only if no other rule matches.
   * - `heading` matches a section's title, which is skipped.
   * - `name` matches the character's name.
   */
  kind?: 'attribute' | 'guess' | 'heading' | 'name';
  stage?: number;
  /** If a rule has no `read`, its matches are ignored. */
  read?(sheet: Sheet, found: Found): Reading<Sheet>;
}

export function spelt(...names: readonly string[]): [string, string][] {
  return names.map((name) => [name, name]);
}

/** Matches a short name of up to six words, such as that of a skill which the game does not list. */
export const LABEL = String.raw`(?<label>(?:\.\d{1,3}\s?|\d{1,3}(?:\.\d{1,2})?(?=\p{L}))?\p{L}[\p{L}\p{M}\d'.&/-]{0,30}(?: (?:\p{L}|\d{1,3}\p{L}|[&"])[\p{L}\p{M}\d'.&"/-]{0,30}){0,5}?)`;

const BETWEEN = /(?:[\s,;:|•·>=#)\]-]|\.(?!\d))*/uy;
const WORD = /[\s;,('/.-]{0,3}(\p{L}+|\d+)/uy;
const ENDS = /\s?(?:[,;:|•·.)]|- |$)/uy;
const PROSE = { line: /^[^;]*/, item: /^(?:\([^();]*\)|[^;,|•·])*/ };
const MOST_WORDS = 8;
/** Free text is searched only this far for the next item, so that scanning takes linear time. */
const LONGEST_PROSE = 600;

interface Compiled<Sheet> extends Rule<Sheet> {
  expression: RegExp;
}

interface NameMatch<Sheet> {
  rule: Compiled<Sheet>;
  name?: string;
  nameEnd: number;
}

type Match<Sheet> = NameMatch<Sheet> & { end: number; parts: Found['parts'] };
type Head<Sheet> = NameMatch<Sheet> & { written: string };

function keyOf(spelling: string): string {
  return fold(spelling)
    .replace(/[^\p{L}\d]/gu, '')
    .replace('armour', 'armor')
    .replace('defence', 'defense');
}

function matchAt(expression: RegExp, text: string, at: number): RegExpExecArray | null {
  expression.lastIndex = at;
  return expression.exec(text);
}

/** Turns the paste into one line of plain text, and rejoins lines that wrapped at a hyphen, a slash or a sign. */
function tidied(pasted: string): string {
  return pasted
    .normalize('NFKC')
    .replaceAll('∕', '/')
    .replace(/[‐‑–—−]/g, '-')
    .replace(/[‘’]/g, "'")
    .replace(/[*_`\\]/g, '')
    .replace(/\s+/g, ' ')
    .replace(/ ?; ?/g, ';')
    .replace(/(?<=\p{L})-;(?=\p{Ll})/gu, '')
    .replace(/;(?=\/)|(?<=\/);|(?<=(?:STR|TOU|d\d\d?) ?[+-]|\d-);(?=\d)/g, '');
}

export class Scanner<Sheet> {
  readonly #named = new Map<string, { rule: Compiled<Sheet>; name: string }[]>();
  readonly #free: Compiled<Sheet>[] = [];

  constructor(rules: readonly Rule<Sheet>[]) {
    for (const given of rules) {
      const rule = { ...given, expression: new RegExp(given.pattern ?? '', 'iuy') };
      if (!rule.names) this.#free.push(rule);
      for (const [spelling, name] of rule.names ?? [])
        this.#named.set(keyOf(spelling), [...(this.#named.get(keyOf(spelling)) ?? []), { rule, name }]);
    }
  }

  /** The known names that start here, longest first. Spaces and line breaks inside a name are ignored. */
  #namesAt(text: string, at: number): NameMatch<Sheet>[] {
    const found: NameMatch<Sheet>[] = [];
    let end = at;
    let words = '';
    for (let count = 0; count < MOST_WORDS; count++) {
      const word = matchAt(WORD, text, end);
      if (!word) break;
      end += word[0].length;
      words += word[1];
      const closesBracket = text[end] === ')' && text.slice(at, end).includes('(');
      const nameEnd = closesBracket ? end + 1 : end;
      found.unshift(...(this.#named.get(keyOf(words)) ?? []).map((entry) => ({ ...entry, nameEnd })));
    }
    return found;
  }

  /**
   * Finds the longest match at this position. A name must be followed by numbers, punctuation or another name.
   * Otherwise `Tire iron` would be read as the power Tire.
   */
  #matchAt(text: string, at: number, guessing = false): Match<Sheet> | undefined {
    const free = this.#free.map((rule) => ({ rule, name: undefined, nameEnd: at }));
    const matches = [...this.#namesAt(text, at), ...free].flatMap((start) => {
      const tail = (start.rule.kind === 'guess') === guessing && matchAt(start.rule.expression, text, start.nameEnd);
      if (!tail) return [];
      const end = start.nameEnd + tail[0].length;
      const isWhole = tail[0] !== '' || matchAt(ENDS, text, end) || this.#namesAt(text, end).length > 0;
      return isWhole ? { ...start, end, parts: tail.groups ?? {} } : [];
    });
    return matches.filter(({ end }) => end > at).sort((a, b) => b.end - a.end)[0];
  }

  /** Free text stops early if a new item starts, as at `DEX 9` or `Skills:`. */
  #endOfProse(text: string, from: number, extent: 'line' | 'item'): number {
    const [run = ''] = PROSE[extent].exec(text.slice(from, from + LONGEST_PROSE)) ?? [];
    const startsItem = (at: number): boolean =>
      this.#namesAt(text, at).some(({ rule, nameEnd }) => {
        const isSetOff = /^\p{Lu}{3}/u.test(text.slice(at, nameEnd)) || text.startsWith('. ', at - 2);
        return (
          text[nameEnd] === ':' || (rule.kind === 'attribute' && isSetOff && matchAt(rule.expression, text, nameEnd))
        );
      });
    const next = [...run.matchAll(/(?<=[\s,.#])\p{L}/gu)].find(({ index }) => startsItem(from + index));
    return from + (next?.index ?? run.length);
  }

  /**
   * Reads a table's column headings. They are separated by spaces or bars, or also by commas if they are attributes.
   */
  #headsAt(text: string, at: number): Head<Sheet>[] {
    const heads: Head<Sheet>[] = [];
    let start = at;
    let isOnNewLine = false;
    while (heads.length <= 2 * MOST_WORDS && /\p{L}/u.test(text.charAt(start))) {
      const head = this.#namesAt(text, start).find(({ rule }) => rule.read && rule.pattern?.endsWith(FIGURES));
      if (!head || (isOnNewLine && head.rule.kind !== 'attribute')) break;
      heads.push({ ...head, written: text.slice(start, head.nameEnd) });
      const separator = heads[0]?.rule.kind === 'attribute' ? /[\s,;|]*/y : /[\s|]*/y;
      const [gap = ''] = matchAt(separator, text, head.nameEnd) ?? [];
      start = head.nameEnd + gap.length;
      isOnNewLine = gap.includes(';');
    }
    return heads;
  }

  /** Reads a row of names over a row of numbers. If the rows differ in length, both are left as not understood. */
  #rowAt(text: string, at: number): { row: Piece<Sheet>[]; end: number } | undefined {
    const heads = this.#headsAt(text, at);
    let end = heads.at(-1)?.nameEnd ?? at;
    if (heads.length < 2 || !(heads[0]?.rule.kind === 'attribute' || matchAt(/[\s|]*;/y, text, end))) return undefined;
    const numbers: string[] = [];
    for (let cell = matchAt(ROW_NUMBER, text, end); cell; cell = matchAt(ROW_NUMBER, text, end)) {
      if (numbers.length === heads.length && cell[0].includes(';')) break;
      numbers.push(cell[1] ?? '');
      end += cell[0].length;
    }
    if (numbers.length === 0) return undefined;
    if (numbers.length !== heads.length) return { row: [{ text: text.slice(at, end) }], end };
    const row = heads.map(({ rule, name = '', written }, index) => {
      const found = { name, written, after: [], parts: {}, figures: figuresIn(numbers[index]) };
      return pieceOf(`${written} ${numbers[index]}`, rule, found);
    });
    return { row, end };
  }

  #stretchAt(text: string, at: number): { row?: Piece<Sheet>[]; match?: Match<Sheet>; end: number } {
    const table = this.#rowAt(text, at);
    if (table) return table;
    const known = this.#matchAt(text, at);
    const unknownEnd = known ? at : Math.max(at + 1, this.#endOfProse(text, at, 'item'));
    const match = known ?? this.#matchAt(text.slice(0, unknownEnd + 1), at, true);
    if (!match) return { end: unknownEnd };
    return { match, end: match.rule.prose ? this.#endOfProse(text, match.end, match.rule.prose) : match.end };
  }

  scan(pasted: string): Source<Sheet> {
    const text = tidied(pasted);
    const source: Source<Sheet> = { pieces: [] };
    let at = 0;
    let isFirst = true;
    let earlierNames: string[] = [];
    let opening: Piece<Sheet> | undefined;
    for (;;) {
      const [between = ''] = matchAt(BETWEEN, text, at) ?? [];
      at += between.length;
      if (at >= text.length) break;
      const { row, match, end } = this.#stretchAt(text, at);
      const whole = shown(text.slice(at, end));
      const found: Found | undefined = match && foundBy(match, text, at, between, earlierNames);
      const piece = match && found ? pieceOf(whole, match.rule, found) : { text: whole };
      const hasContent = match?.rule.kind !== 'heading' && /[\p{L}\d]/u.test(whole);
      const isUnknown = !row && (!match || match.rule.kind === 'guess');

      if (row) source.pieces.push(...row);
      else if (match?.rule.kind === 'name') source.name ??= shown(text.slice(match.end, end));
      else if (hasContent) source.pieces.push(piece);
      if (isFirst && isUnknown && /\p{L}/u.test(whole)) opening = piece;
      if (hasContent) isFirst = false;
      earlierNames = found ? [found.name, ...found.after].slice(0, MOST_WORDS) : [];
      at = end;
    }
    // If no name was labelled, unknown words at the start of the sheet are taken as the character's name.
    if (source.name || !opening) return source;
    return { name: opening.text, pieces: source.pieces.filter((piece) => piece !== opening) };
  }
}

function shown(text: string): string {
  return withoutCommands(cleanText(text.replaceAll(';', ' ')).replace(/[\s,#]+$|(?<=\p{L}{3})\.$/u, ''));
}

function foundBy<Sheet>(match: Match<Sheet>, text: string, at: number, between: string, earlierNames: string[]): Found {
  const written = shown(match.parts.label ?? text.slice(at, match.nameEnd));
  return {
    name: match.name ?? written,
    written,
    parts: match.parts,
    figures: figuresIn(match.parts.figures),
    after: /^[\s,-]*$/.test(between) ? earlierNames : [],
    dashed: between.includes('-') || text[at - 1] === '(',
  };
}

function pieceOf<Sheet>(text: string, { read, stage }: Rule<Sheet>, found: Found): Piece<Sheet> {
  return read ? { text, stage, read: (sheet) => read(sheet, found) } : { text, passed: true };
}
