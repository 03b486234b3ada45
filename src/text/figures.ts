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
