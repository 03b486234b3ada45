/**
 * Replies are plain text in which control characters mark bold text, mentions and the like. Control characters are
 * stripped from all input, so a user's text can never be taken for formatting.
 * Each front end escapes the text once, in `render`.
 */
const OPEN = '\u0002';
const CLOSE = '\u0003';
const SPAN = new RegExp(`${OPEN}([a-z])([^${OPEN}${CLOSE}]*)${CLOSE}|[^${OPEN}${CLOSE}]+|[${OPEN}${CLOSE}]`, 'g');
const SPEECH = 'i';

type Kind = 'bold' | 'speech' | 'code' | 'user' | 'channel' | 'link' | 'url';
export type Style = Record<Kind | 'text', (text: string) => string>;

const KIND_BY_LETTER = new Map<string, Kind>();

/** Defines a kind of span, and returns the function that marks one. The letter is stored with the text. */
function marker(kind: Kind, letter: string): (text: string | number) => string {
  KIND_BY_LETTER.set(letter, kind);
  return (text) => `${OPEN}${letter}${text}${CLOSE}`;
}

export const bold = marker('bold', 'b');
/** Marks words that a user wrote for others to read: a note, a reason or a whisper. */
export const speech = marker('speech', SPEECH);
export const code = marker('code', 'c');
export const mention = marker('user', 'u');
export const channelMention = marker('channel', 'h');
/** The argument has the form `server/channel/message`. */
export const messageLink = marker('link', 'l');
/** Marks a web address, which is shown unescaped. Never use it for an address that a user gave. */
export const url = marker('url', 'w');

export function render(marked: string, style: Style): string {
  return marked.replace(SPAN, (whole: string, letter?: string, inner = ''): string => {
    if (letter) return style[KIND_BY_LETTER.get(letter) ?? 'text'](inner);
    return whole === OPEN || whole === CLOSE ? '' : style.text(whole);
  });
}

export function unmarked(marked: string): string {
  return marked.replace(SPAN, (whole: string, letter?: string, inner = ''): string => (letter ? inner : whole));
}

/** Spaces where a line must not wrap: between a number and its sign or label, and before a verdict or a separator. */
const KEPT_TOGETHER = /(?<=\b(?:vs|vs DN|of|die|d\d+|after|in)|[+−=→]) (?=[*−]*\d)|(?<=\bvs) | (?=[·✓✗→])/g;

export function keptTogether(text: string): string {
  return text.replace(KEPT_TOGETHER, '\u00a0');
}

/** A pattern that finds these names as whole words, even next to formatting codes. Longer names are tried first. */
export function wholeNames(names: readonly string[]): RegExp {
  const longestFirst = names.toSorted((a, b) => b.length - a.length);
  const escaped = longestFirst.map((name) => name.replace(/[\\^$.*+?()[\]{}|/]/g, '\\$&'));
  return new RegExp(`(?<=^|[^\\p{L}\\p{N}${OPEN}]|${OPEN}[a-z])(?:${escaped.join('|')})(?![\\p{L}\\p{N}])`, 'gu');
}

/** Whether the whole line is a user's own words. */
export function isSpeech(line: string): boolean {
  return line.startsWith(OPEN + SPEECH) && line.indexOf(CLOSE) === line.length - 1;
}

export function speechIn(marked: string): string | undefined {
  return [...marked.matchAll(SPAN)].find(([, letter]) => letter === SPEECH)?.[0];
}

/** Cuts a line in two near its middle, at a space if possible. A span that is cut is closed and reopened. */
export function halves(marked: string): [string, string] {
  const middle = Math.ceil(marked.length / 2);
  const space = marked.lastIndexOf(' ', middle);
  let at = space > middle / 2 ? space : middle;
  if (marked[at - 1] === OPEN || /\p{Cs}$/u.test(marked.slice(0, at))) at--;
  const [first, second] = [marked.slice(0, at), marked.slice(at)];
  const opened = first.lastIndexOf(OPEN);
  if (opened <= first.lastIndexOf(CLOSE)) return [first, second];
  return [first + CLOSE, marked.slice(opened, opened + 2) + second];
}

/** Removes control characters and the invisible characters that reorder or hide text. Whitespace becomes one space. */
export function cleanText(text: string): string {
  return text
    .replace(/[\p{Cs}\p{Bidi_Control}\u00ad\u200b\u2060\ufeff]/gu, '')
    .replace(/[\p{Cc}\s]+/gu, ' ')
    .trim();
}

export function clip(text: string, most: number): string {
  return text.length > most ? `${text.slice(0, most - 1).replace(/\p{Cs}$/u, '')}…` : text;
}

export function quoted(text: string): string {
  return `“${clip(cleanText(text).replaceAll('”', '"'), 60)}”`;
}
