const UNITS = 'one two three four five six seven eight nine ten eleven twelve'.split(' ');
const FIGURES = new Map<string, number>([
  ...UNITS.map((word, index): [string, number] => [word, index + 1]),
  ...Object.entries({ fifteen: 15, twenty: 20, thirty: 30, forty: 40, fifty: 50, ninety: 90 }),
]);

/** Replaces spelt-out numbers with figures, so that `twenty-one guards` becomes `21 guards`. */
export function withFigures(text: string): string {
  return text
    .replace(/\p{L}+/gu, (word) => String(FIGURES.get(word.toLowerCase()) ?? word))
    .replace(/\b([2-9])0[ -]([1-9])\b(?=\D)/g, (both, tens, units) => (text.includes(both) ? both : tens + units));
}

/** Does not match `13.000` or `13,000`, because either may mean thirteen thousand. */
const SPREADSHEET_NUMBER = /^[+-]?\d+([.,](?!\d{3}$)\d*)?(e[+-]?\d+)?$/i;
/** A spreadsheet shows only this many digits, although it may store a formula's result as 12.999999999999998. */
const SIGNIFICANT_DIGITS = 15;

/** Turns a spreadsheet's `13.0`, `13,00` or `1.3E+01` into `13`. Any other text is returned unchanged. */
export function withPlainWholeNumber(text: string): string {
  const written = text.replace(/^[−–]/, '-');
  if (!SPREADSHEET_NUMBER.test(written)) return text;
  const value = Number(Number(written.replace(',', '.')).toPrecision(SIGNIFICANT_DIGITS));
  return Number.isSafeInteger(value) ? String(value) : text;
}
