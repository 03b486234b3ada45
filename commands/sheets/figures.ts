// The numbers and brackets that follow a name on a sheet.

/** Matches the gap after a name or between words. A semicolon can stand for a line break. */
export const GAP = String.raw`[\s;]{0,4}`;
const NUMBER = String.raw`\d{1,6}\+?(?:\s?/\s?\d{1,6}){0,4}(?![\p{L}\d/]|[.,]\d|%)`;
const BRACKET = String.raw`[(\[][^()\[\]]{0,60}[)\]]`;
const WORDED = String.raw`(?:rank|score|value|adds?)\s?:?${GAP}`;
const FIGURE = `(?:${WORDED})?[+-]?${NUMBER}|${BRACKET}`;
/**
 * Matches a line break between a name and its numbers, but not one before prose such as “3 guards”. By this point, each
 * line break has been turned into a semicolon.
 */
const WRAPPED = String.raw`;\s?(?=[(\[]|(?:${WORDED})?${NUMBER}(?!\s\p{Ll})|\+\d{1,2}(?:[,;.]|$))`;

/**
 * Matches what follows a name: one to four values such as `12`, `+3` or `(rank 2)`. A dash before a space is no minus.
 */
export const FIGURES = String.raw`(?:\s?[:=|]|\s?-(?=\s))?\s?(?:${WRAPPED})?(?<figures>(?:${FIGURE})(?:(?:\s?|;(?=[(\[]))(?:${FIGURE})){0,3})`;
export const ROW_NUMBER = new RegExp(String.raw`[\s;,|:-]*(${NUMBER}(?:\s?${BRACKET})?)`, 'uy');

export interface Figure {
  text: string;
  /** The numbers in the text. For example, `12/6/3` gives three, and `(untrained)` gives none. */
  numbers: number[];
  bracketed: boolean;
  signed: boolean;
  /** Any words in the text, in lower case. For example, `(Rank 2)` gives `rank`. */
  words: string;
}

export function figuresIn(tail = ''): Figure[] {
  return [...tail.matchAll(new RegExp(FIGURE, 'giu'))].map(([text]) => {
    const inner = text.replace(/^[([]\s*|\s*[)\]]$/g, '').replaceAll(';', ' ');
    const [, words = inner, sign, digits] =
      /^([\p{L}\s,]*?)[\s:]*([+-])?(\d+\+?(?:\s?\/\s?\d+\+?)*)\s?$/u.exec(inner) ?? [];
    const magnitudes = digits?.split('/').map((part) => Number.parseInt(part, 10)) ?? [];
    const numbers = magnitudes.map((number, index) => (sign === '-' && index === 0 ? -number : number));
    return {
      text,
      numbers,
      bracketed: inner !== text && /^[([]/.test(text),
      signed: sign !== undefined,
      words: words.trim().toLowerCase(),
    };
  });
}

/** If a note contains this phrase, the preview knows that some pasted text was ignored. */
export const NOT_KEPT = 'is not kept';

export function leftOut(all: readonly Figure[], ...used: (Figure | undefined)[]): string | undefined {
  const rest = all.filter((figure) => !used.includes(figure));
  return rest.length > 0 ? `${rest.map(({ text }) => text).join(' ')} ${NOT_KEPT}` : undefined;
}
