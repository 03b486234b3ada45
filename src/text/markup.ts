/**
 * Replies are plain text in which control characters mark bold text, mentions and the like. Control characters are
 * stripped from all input, so a user's text can never be taken for formatting.
 * Each front end escapes the text once, in `render`.
 */
const OPEN = '\u0002';
const CLOSE = '\u0003';
const KINDS = { bold: 'b', speech: 'i', code: 'c', user: 'u', channel: 'h', link: 'l', url: 'w' } as const;
const SPAN = new RegExp(`${OPEN}([a-z])([^${OPEN}${CLOSE}]*)${CLOSE}|[^${OPEN}${CLOSE}]+|[${OPEN}${CLOSE}]`, 'g');

type Kind = keyof typeof KINDS;
export type Style = Record<Kind | 'text', (text: string) => string>;

const KIND_BY_LETTER = new Map<string, Kind>([
  [KINDS.bold, 'bold'],
  [KINDS.speech, 'speech'],
  [KINDS.code, 'code'],
  [KINDS.user, 'user'],
  [KINDS.channel, 'channel'],
  [KINDS.link, 'link'],
  [KINDS.url, 'url'],
]);

function marker(kind: Kind): (text: string | number) => string {
  return (text) => `${OPEN}${KINDS[kind]}${text}${CLOSE}`;
}

export const bold = marker('bold');
/** Marks words that a user wrote for others to read: a note, a reason or a whisper. */
export const speech = marker('speech');
export const code = marker('code');
export const mention = marker('user');
export const channelMention = marker('channel');
/** The argument has the form `server/channel/message`. */
export const messageLink = marker('link');
/** Marks a web address, which is shown unescaped. Never use it for an address that a user gave. */
export const url = marker('url');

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

/**
 * Builds a pattern that finds these names as whole words, even next to formatting codes. Longer names are tried first.
 */
export function wholeNames(names: readonly string[]): RegExp {
  const escaped = names
    .toSorted((a, b) => b.length - a.length)
    .map((name) => name.replace(/[\\^$.*+?()[\]{}|/]/g, '\\$&'));
  return new RegExp(`(?<=^|[^\\p{L}\\p{N}${OPEN}]|${OPEN}[a-z])(?:${escaped.join('|')})(?![\\p{L}\\p{N}])`, 'gu');
}

/** Whether the whole line is a user's own words. */
export function isSpeech(line: string): boolean {
  return line.startsWith(OPEN + KINDS.speech) && line.indexOf(CLOSE) === line.length - 1;
}

export function speechIn(marked: string): string | undefined {
  return [...marked.matchAll(SPAN)].find(([, letter]) => letter === KINDS.speech)?.[0];
}

/** Cuts a line in two near its middle, at a space if possible. A span that is cut is closed and reopened. */
export function halves(marked: string): [string, string] {
  const middle = Math.ceil(marked.length / 2);
  const space = marked.lastIndexOf(' ', middle);
  let at = space > middle / 2 ? space : middle;
  if (marked[at - 1] === OPEN || /\p{Cs}$/u.test(marked.slice(0, at))) at--;
  const [first, second] = [marked.slice(0, at), marked.slice(at)];
  const opened = first.lastIndexOf(OPEN);
  return opened > first.lastIndexOf(CLOSE)
    ? [first + CLOSE, marked.slice(opened, opened + 2) + second]
    : [first, second];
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
