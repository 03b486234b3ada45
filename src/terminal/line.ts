import type { OptionSpec } from '../table/command/options.ts';
import type { Registry } from '../table/command/registry.ts';
import type { Origin } from '../table/protocol.ts';
import { quoted } from '../text/markup.ts';
import { Refusal } from '../text/refusal.ts';

const LINE_LIMIT = 4000;
/** An option that takes more than this is prose, where a colon may mean anything. */
const PROSE_LENGTH = 100;
const ADDRESS = /^\s*([#@])(\S+)/;
const OPTION = /(?<=^|\s)([a-z][\w-]*):/gi;
const QUOTED = /^\s*["“]([^"”]*)["”](?=\s|$)/;

/** A button's own fields are unknown here, but these two are always prose. */
const ANSWERS: OptionSpec[] = ['text', 'note'].map((name) => ({
  name,
  type: 'string',
  description: '',
  required: false,
  maxLength: LINE_LIMIT,
}));

export type Said =
  | { command: string; options: Record<string, string> }
  | { press: string; options: Record<string, string> }
  | { wait: string };

export function isBlank(line: string): boolean {
  return /^\s*(#(\s|$)|$)/.test(line);
}

/** Takes `#channel` and `@user` off the front of a line. */
export function readAddress(line: string): { origin: Origin; rest: string } {
  const origin: Origin = { serverId: 'terminal', channelId: 'table', userId: 'gm', scrollback: true };
  let rest = line;
  for (let match = rest.match(ADDRESS); match; match = rest.match(ADDRESS)) {
    origin[match[1] === '#' ? 'channelId' : 'userId'] = match[2] ?? '';
    rest = rest.slice(match[0].length);
  }
  return { origin, rest: rest.trimStart() };
}

/** A misspelt option must be refused by name, yet `Agent X: Reborn` and `https://…` are only text. */
function startsOption(
  text: string,
  match: RegExpExecArray,
  specs: readonly OptionSpec[],
  inside: string | undefined,
): boolean {
  const [whole, name = ''] = match;
  if (inside === undefined || specs.some((spec) => spec.name === name.toLowerCase())) return true;
  const prose = (specs.find((spec) => spec.name === inside)?.maxLength ?? 0) > PROSE_LENGTH && inside !== 'dice';
  return !prose && name === name.toLowerCase() && /[^\s/]/.test(text.charAt(match.index + whole.length));
}

function readOptions(text: string, specs: readonly OptionSpec[]): Record<string, string> {
  const starts: { name: string; at: number; from: number }[] = [];
  let quotedUntil = 0;
  for (const match of text.matchAll(OPTION)) {
    if (match.index < quotedUntil || !startsOption(text, match, specs, starts.at(-1)?.name)) continue;
    const from = match.index + match[0].length;
    const name = (match[1] ?? '').toLowerCase();
    if (starts.some((start) => start.name === name)) throw new Refusal(`${name}: is given twice. Keep one.`);
    starts.push({ name, at: match.index, from });
    quotedUntil = from + (QUOTED.exec(text.slice(from))?.[0].length ?? 0);
  }
  return Object.fromEntries(
    starts.map(({ name, from }, index) => {
      const value = text.slice(from, starts[index + 1]?.at).trim();
      const quote = QUOTED.exec(value);
      return [name, quote?.[0] === value ? (quote[1] ?? '') : value];
    }),
  );
}

/** Reads a command as Discord shows it, or `press` and a button's label. */
export function readLine(registry: Registry, text: string): Said {
  if (text.length > LINE_LIMIT) throw new Refusal(`A line is ${LINE_LIMIT} characters at most. Shorten it.`);
  const at = text.search(OPTION);
  const [head, tail] = at < 0 ? [text, ''] : [text.slice(0, at), text.slice(at)];
  const [first = '', ...words] = head.trim().split(/\s+/);
  if (/^(press|pick)$/i.test(first) && words.length > 0)
    return { press: words.join(' '), options: readOptions(tail, ANSWERS) };
  if (/^wait$/i.test(first)) return { wait: words.join(' ') };
  if (!first.startsWith('/'))
    throw new Refusal(
      `${quoted(text)} is not a command. Start with a slash, as in /help, or with press and a button’s label.`,
    );

  const verb = first.slice(1).toLowerCase();
  const subcommand = Object.hasOwn(registry.contents.groups, verb) ? words.shift() : undefined;
  const { name, options } = registry.listing(subcommand ? `${verb} ${subcommand.toLowerCase()}` : verb);
  if (words.length > 0) {
    const advice = options[0] ? `Write it as /${name} ${options[0].name}:…` : `/${name} takes no options.`;
    throw new Refusal(`${quoted(words.join(' '))} has no option name. ${advice}`);
  }
  return { command: name, options: readOptions(tail, options) };
}
