import { cleanText } from '#text/markup';
import { fold, withoutCommands } from '#text/names';
import { FIGURES, type Figure, figuresIn, ROW_NUMBER } from './figures.ts';
import type { Piece, Reading, Source } from './pieces.ts';

// Cuts a sheet, as books print one and people write one, into pieces. Each game supplies its words and layouts.

/** What a rule has matched. */
export interface Found {
  /** The name that the game knows it by, or else as it was written. */
  name: string;
  written: string;
  /** The named groups of the rule's pattern. */
  parts: Record<string, string | undefined> & Partial<Record<'label' | 'figures', string>>;
  figures: Figure[];
  /** The names of the pieces that lead up to it with only dashes and commas between them, nearest first. */
  after: string[];
  /** It follows a dash or an opening bracket. */
  dashed?: boolean;
}

export interface Rule<Sheet> {
  /** By spelling, the names that start it. Without them, the pattern starts it, and may have a `label`. */
  names?: Iterable<readonly [spelling: string, name: string]>;
  /** What follows the name, as the source of a pattern. */
  pattern?: string;
  /** Text follows, up to the end of the line or of the item. */
  prose?: 'line' | 'item';
  /**
   * An `attribute` is read even in the middle of other words, and from a row of names over a row of numbers. A `guess` is
   * tried only where nothing else fits. A `heading` is no piece, and a `name` is the character's.
   */
  kind?: 'attribute' | 'guess' | 'heading' | 'name';
  stage?: number;
  /** Without it, what the rule matches is passed over. */
  read?(sheet: Sheet, found: Found): Reading<Sheet>;
}

export function spelt(...names: readonly string[]): [string, string][] {
  return names.map((name) => [name, name]);
}

/** A name that the game does not know. It holds no number that stands alone, so it cannot swallow the item before it. */
export const LABEL = String.raw`(?<label>(?:\.\d{1,3}\s?|\d{1,3}(?:\.\d{1,2})?(?=\p{L}))?\p{L}[\p{L}\p{M}\d'.&/-]{0,30}(?: (?:\p{L}|\d{1,3}\p{L}|[&"])[\p{L}\p{M}\d'.&"/-]{0,30}){0,5}?)`;

const BETWEEN = /(?:[\s,;:|•·>=#)\]-]|\.(?!\d))*/uy;
const WORD = /[\s;,('/.-]{0,3}(\p{L}+|\d+)/uy;
const ENDS = /\s?(?:[,;:|•·.)]|- |$)/uy;
const MOST_WORDS = 8;
/** Prose is searched this far for the next item. It keeps the time in step with the text. */
const LONGEST_PROSE = 600;

interface Compiled<Sheet> extends Rule<Sheet> {
  expression: RegExp;
}

interface Match<Sheet> {
  rule: Compiled<Sheet>;
  name?: string;
  /** Where the name ends, and where the whole does. */
  nameEnd: number;
  end: number;
  parts: Found['parts'];
}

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

/** One line of plain text. A line that was wrapped at a hyphen, a slash or a sign is joined again. */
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

  /** The known names that start here, longest first. Spaces and line breaks inside a name count for nothing. */
  #namesAt(text: string, at: number): Pick<Match<Sheet>, 'rule' | 'name' | 'nameEnd'>[] {
    const found: Pick<Match<Sheet>, 'rule' | 'name' | 'nameEnd'>[] = [];
    let [end, words] = [at, ''];
    for (
      let count = 0, word = matchAt(WORD, text, at);
      word && count < MOST_WORDS;
      count++, word = matchAt(WORD, text, end)
    ) {
      [end, words] = [end + word[0].length, words + word[1]];
      const nameEnd = end + Number(text[end] === ')' && text.slice(at, end).includes('('));
      found.unshift(...(this.#named.get(keyOf(words)) ?? []).map((entry) => ({ ...entry, nameEnd })));
    }
    return found;
  }

  /** The longest. A name with nothing after it must end its item, or `Tire iron` would be the power Tire. */
  #matchAt(text: string, at: number, guessing = false): Match<Sheet> | undefined {
    const free = this.#free.map((rule) => ({ rule, name: undefined, nameEnd: at }));
    const matches = [...this.#namesAt(text, at), ...free].flatMap((start) => {
      const tail = (start.rule.kind === 'guess') === guessing && matchAt(start.rule.expression, text, start.nameEnd);
      if (!tail) return [];
      const end = start.nameEnd + tail[0].length;
      const isWhole = tail[0] !== '' || matchAt(ENDS, text, end) || this.#namesAt(text, end).length > 0;
      return isWhole ? { ...start, end, parts: tail.groups ?? {} } : [];
    });
    return matches.reduce<Match<Sheet> | undefined>(
      (best, match) => (match.end > (best?.end ?? at) ? match : best),
      undefined,
    );
  }

  /** Where free text ends: with its line or item, at an attribute and its number, or at a known label and its colon. */
  #endOfProse(text: string, from: number, extent: 'line' | 'item'): number {
    const run =
      (extent === 'line' ? /^[^;]*/ : /^(?:\([^();]*\)|[^;,|•·])*/).exec(text.slice(from, from + LONGEST_PROSE))?.[0] ??
      '';
    const next = [...run.matchAll(/(?<=[\s,.#])\p{L}/gu)].find(({ index }) =>
      this.#namesAt(text, from + index).some(
        ({ rule, nameEnd }) =>
          text[nameEnd] === ':' ||
          (rule.kind === 'attribute' &&
            /^\p{Lu}{3}/u.test(text.slice(from + index, nameEnd)) &&
            matchAt(rule.expression, text, nameEnd)),
      ),
    );
    return from + (next?.index ?? run.length);
  }

  /** A row of names over a row of numbers. If the two differ in length, no number can be trusted. */
  #rowAt(text: string, at: number): { pieces: Piece<Sheet>[]; end: number } | undefined {
    const heads: { rule: Compiled<Sheet>; name?: string; written: string }[] = [];
    let end = at;
    for (;;) {
      const start =
        end +
        (heads.length > 0
          ? (matchAt(heads[0]?.rule.kind === 'attribute' ? /[\s,;|]*/y : /[\s|]*/y, text, end)?.[0].length ?? 0)
          : 0);
      const head =
        /\p{L}/u.test(text.charAt(start)) &&
        this.#namesAt(text, start).find(({ rule }) => rule.read && rule.pattern?.endsWith(FIGURES));
      if (
        !head ||
        heads.length > 2 * MOST_WORDS ||
        (heads.length > 0 && text.slice(end, start).includes(';') && head.rule.kind !== 'attribute')
      )
        break;
      heads.push({ ...head, written: text.slice(start, head.nameEnd) });
      end = head.nameEnd;
    }
    if (heads.length < 2 || !(heads[0]?.rule.kind === 'attribute' || matchAt(/[\s|]*;/y, text, end))) return undefined;
    const numbers: string[] = [];
    for (let cell = matchAt(ROW_NUMBER, text, end); cell; cell = matchAt(ROW_NUMBER, text, end)) {
      if (numbers.length === heads.length && cell[0].includes(';')) break;
      numbers.push(cell[1] ?? '');
      end += cell[0].length;
    }
    if (numbers.length === 0) return undefined;
    if (numbers.length !== heads.length) return { pieces: [{ text: text.slice(at, end) }], end };
    const pieces = heads.map(({ rule, name = '', written }, index) =>
      pieceOf(`${written} ${numbers[index]}`, rule, {
        name,
        written,
        after: [],
        parts: {},
        figures: figuresIn(numbers[index]),
      }),
    );
    return { pieces, end };
  }

  scan(pasted: string): Source<Sheet> {
    const text = tidied(pasted);
    const source: Source<Sheet> = { pieces: [] };
    let [at, isFirst, last]: [number, boolean, string[]] = [0, true, []];
    let opening: Piece<Sheet> | undefined;
    for (;;) {
      const between = matchAt(BETWEEN, text, at)?.[0] ?? '';
      at += between.length;
      if (at >= text.length) break;
      const row = this.#rowAt(text, at);
      const known = row ? undefined : this.#matchAt(text, at);
      const unknownEnd = row || known ? at : Math.max(at + 1, this.#endOfProse(text, at, 'item'));
      const match = known ?? (row ? undefined : this.#matchAt(text.slice(0, unknownEnd + 1), at, true));
      const end =
        row?.end ??
        (match?.rule.prose ? this.#endOfProse(text, match.end, match.rule.prose) : (match?.end ?? unknownEnd));
      const whole = shown(text.slice(at, end));
      const written = shown(match?.parts.label ?? text.slice(at, match?.nameEnd));
      const found: Found | undefined = match && {
        name: match.name ?? written,
        written,
        parts: match.parts,
        figures: figuresIn(match.parts.figures),
        after: /^[\s,-]*$/.test(between) ? last : [],
        dashed: between.includes('-') || text[at - 1] === '(',
      };
      const piece = match && found ? pieceOf(whole, match.rule, found) : { text: whole };

      if (row) source.pieces.push(...row.pieces);
      else if (match?.rule.kind === 'name') source.name ??= shown(text.slice(match.end, end));
      else if (match?.rule.kind !== 'heading' && /[\p{L}\d]/u.test(whole)) source.pieces.push(piece);
      if (isFirst && !row && !known && /\p{L}/u.test(whole)) opening = piece;
      isFirst &&= match?.rule.kind === 'heading' || !/[\p{L}\d]/u.test(whole);
      [at, last] = [end, found ? [found.name, ...found.after].slice(0, MOST_WORDS) : []];
    }
    // A sheet that opens with words of no other meaning opens with its name.
    if (source.name || !opening) return source;
    return { name: opening.text, pieces: source.pieces.filter((piece) => piece !== opening) };
  }
}

function shown(text: string): string {
  return withoutCommands(cleanText(text.replaceAll(';', ' ')).replace(/[\s,#]+$|(?<=\p{L}{3})\.$/u, ''));
}

function pieceOf<Sheet>(text: string, { read, stage }: Rule<Sheet>, found: Found): Piece<Sheet> {
  return read ? { text, stage, read: (sheet) => read(sheet, found) } : { text, passed: true };
}
