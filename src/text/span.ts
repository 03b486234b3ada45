import { withFigures } from './figures.ts';
import { quoted } from './markup.ts';
import { Refusal } from './refusal.ts';

const DAY = 86_400;
export const LONGEST_SPAN = 366 * DAY;

const UNITS: [pattern: RegExp, seconds: number][] = [
  [/^s(ec(ond)?s?)?$/, 1],
  [/^m(in(ute)?s?)?$/, 60],
  [/^h((ou)?rs?)?$/, 3600],
  [/^d(ays?)?$/, DAY],
  [/^w((ee)?ks?)?$/, 7 * DAY],
  [/^y((ea)?rs?)?$/, 365 * DAY],
];
const ROUNDS = /^(r(n?ds?|ounds?)?|turns?)$/;
/** A comma can be a decimal mark, as in `1,5`. At most two digits may follow it, so that `1,000` is not read as 1. */
const PART = /(\d+(?:[.,]\d{1,2})?|\.\d{1,2})\s*([a-z]+)\.?[\s,]*(?:and\s+)?/gy;

/** Turns `half an hour` into `0.5 hour`, for example. */
function inFigures(typed: string): string {
  const plain = typed.replace(/(?<=\d)½/, ' ½').normalize('NFKC');
  return withFigures(plain.trim().toLowerCase())
    .replace(/^(\+|for |about )\s*/, '')
    .replace(/^(a )?half (an? )?/, '0.5 ')
    .replace(/^(a )?couple (of )?/, '2 ')
    .replace(/^an? /, '1 ')
    .replace(/^(\d+) ?([a-z]+) and a half$/, '$1.5 $2')
    .replace(/^(\d+) (and a half|1[/⁄]2)/, '$1.5')
    .replace(/^1[/⁄]2/, '0.5')
    .replace(/(?<=\d ?h(?:ou)?r?s? ?)([0-5]\d)$/, '$1m');
}

/** Returns `NaN` if the text is not a span. */
export function secondsIn(typed: string, roundSeconds: number): number {
  const text = inFigures(typed);
  if (/^\d+$/.test(text)) return Number(text) * roundSeconds;
  let seconds = 0;
  let read = 0;
  for (const [part, amount = '', unit = ''] of text.matchAll(PART)) {
    const size = ROUNDS.test(unit) ? roundSeconds : UNITS.find(([pattern]) => pattern.test(unit))?.[1];
    // Multiplying in hundredths avoids rounding errors: 1.1 * 3600 is not a whole number in floating point.
    seconds += (Math.round(Number(amount.replace(',', '.')) * 100) * (size ?? Number.NaN)) / 100;
    read += part.length;
  }
  return read === text.length ? seconds : Number.NaN;
}

/** Converts a span such as `1h 30m` to whole rounds, rounding up. */
export function parseSpan(text: string, roundSeconds: number): number {
  const seconds = secondsIn(text, roundSeconds);
  if (!(seconds > 0)) throw new Refusal(`${quoted(text)} is not a span of time. Write it as 3 rounds, 4m or 1h 30m.`);
  if (seconds > LONGEST_SPAN) throw new Refusal('A span is 366 days at most. Take it in shorter steps.');
  return Math.ceil(seconds / roundSeconds);
}

export function formatSpan(seconds: number): string {
  const parts: [number, string][] = [
    [Math.floor(seconds / DAY), 'd'],
    [Math.floor((seconds % DAY) / 3600), 'h'],
    [Math.floor((seconds % 3600) / 60), 'm'],
    [seconds % 60, 's'],
  ];
  const shown = parts.filter(([amount]) => amount > 0).map(([amount, unit]) => `${amount}${unit}`);
  return shown.join(' ') || '0s';
}

export function roundsIn(span: string | undefined, roundSeconds: number): number | undefined {
  return span === undefined ? undefined : parseSpan(span, roundSeconds);
}

/** Rounds a span to its two largest units, such as `6d 16h`. */
export function roughSpan(seconds: number): string {
  if (seconds < 3600) return formatSpan(Math.round(seconds));
  const unit = seconds >= DAY ? 3600 : 60;
  return formatSpan(Math.round(seconds / unit) * unit);
}
