// The numbers and brackets that follow a name on a sheet.

/** Matches the gap after a name or between words. A semicolon can stand for a line break. */
export const GAP = String.raw`[\s;]{0,4}`;
const NUMBER = String.raw`\d{1,6}\+?(?:\s?/\s?\d{1,6}){0,4}(?![\p{L}\d/]|[.,]\d|%)`;
const BRACKET = String.raw`[(\[][^()\[\]]{0,60}[)\]]`;
const WORDED = String.raw`(?:rank|score|value|adds?)\s?:?${GAP}`;
const FIGURE = `(?:${WORDED})?[+-]?${NUMBER}|${BRACKET}`;
/** Matches a line break between a name and its figures. A line such as “3 guards” is prose, and does not match. */
const WRAPPED = String.raw`;\s?(?=[(\[]|(?:${WORDED})?${NUMBER}(?!\s\p{Ll})|\+\d{1,2}(?:[,;.]|$))`;

/** Matches the one to four figures after a name. A dash with a space after it is not a minus sign. */
export const FIGURES = String.raw`(?:\s?[:=|]|\s?-(?=\s))?\s?(?:${WRAPPED})?(?<figures>(?:${FIGURE})(?:(?:\s?|;(?=[(\[]))(?:${FIGURE})){0,3})`;
export const ROW_NUMBER = new RegExp(String.raw`[\s;,|:-]*(${NUMBER}(?:\s?${BRACKET})?)`, 'uy');

export interface Figure {
  text: string;
  /** The figure's numbers, split at slashes. A bracket that holds only words has no numbers. */
  numbers: number[];
  bracketed: boolean;
  signed: boolean;
  /** The figure's words, in lower case. */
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
