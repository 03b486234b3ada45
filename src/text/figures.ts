const UNITS = 'one two three four five six seven eight nine ten eleven twelve'.split(' ');
const FIGURES = new Map<string, number>([
  ...UNITS.map((word, index): [string, number] => [word, index + 1]),
  ...Object.entries({ fifteen: 15, twenty: 20, thirty: 30, forty: 40, fifty: 50, ninety: 90 }),
]);

/** The text with the numbers that people spell out in figures. */
export function withFigures(text: string): string {
  return text
    .replace(/\p{L}+/gu, (word) => String(FIGURES.get(word.toLowerCase()) ?? word))
    .replace(/\b([2-9])0[ -]([1-9])\b(?=\D)/g, (both, tens, units) => (text.includes(both) ? both : tens + units));
}

/** A mark with three digits after it may part thousands, so `13.000` is left for its reader to judge. */
const SPREADSHEET_NUMBER = /^[+-]?\d+([.,](?!\d{3}$)\d*)?(e[+-]?\d+)?$/i;
/** A spreadsheet shows no more, though a formula's result may be stored as 12.999999999999998. */
const SIGNIFICANT_DIGITS = 15;

/** A whole number in plain figures, where a spreadsheet wrote it as `13.0`, `13,00` or `1.3E+01`. Other text is left as it is. */
export function withPlainWholeNumber(text: string): string {
  const written = text.replace(/^[−–]/, '-');
  if (!SPREADSHEET_NUMBER.test(written)) return text;
  const value = Number(Number(written.replace(',', '.')).toPrecision(SIGNIFICANT_DIGITS));
  return Number.isSafeInteger(value) ? String(value) : text;
}
