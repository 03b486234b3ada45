import type { Registry } from '#table/command/registry';
import type { Origin } from '#table/protocol';
import type { Kept } from '#table/reply/scrollback';
import { quoted, Refusal, readPairs } from '#text';

const LINE_LIMIT = 4000;
const ADDRESS = /^\s*([#@])(\S+)/;

export type Said =
  { command: string; options: Record<string, string> } | { press: string; text: string } | { wait: string };

export function isBlank(line: string): boolean {
  return /^\s*(#(\s|$)|$)/.test(line);
}

export function readAddress(line: string): { origin: Origin; rest: string } {
  const origin: Origin = { serverId: 'terminal', channelId: 'table', userId: 'gm', scrollback: true };
  let rest = line;
  for (let match = rest.match(ADDRESS); match; match = rest.match(ADDRESS)) {
    origin[match[1] === '#' ? 'channelId' : 'userId'] = match[2] ?? '';
    rest = rest.slice(match[0].length);
  }
  return { origin, rest: rest.trimStart() };
}

/** Reads what follows a button's label. Inside a post or a sheet, only another of the form's `fields` starts a pair. */
export function readAnswers(registry: Registry, text: string, fields: Kept['fields'] = []): Record<string, string> {
  const own = fields.map(({ name, paragraph }) => ({ name, maxLength: paragraph, lines: paragraph !== undefined }));
  const prose = registry.namesOfRoles('words', 'note').map((name) => ({ name, maxLength: LINE_LIMIT }));
  return readPairs(text, [...own, ...prose]).pairs;
}

/** Parses a line such as `/attack target:Thug`, `press Defend` or `wait 25h`. */
export function readLine(registry: Registry, text: string): Said {
  if (text.length > LINE_LIMIT) throw new Refusal(`A line is ${LINE_LIMIT} characters at most. Shorten it.`);
  const beforeOptions = text.replace(/(?<=^|\s)[a-z][\w-]*:.*/is, '');
  const [first = '', ...words] = beforeOptions.trim().split(/\s+/);
  if (/^(press|pick)$/i.test(first) && words.length > 0) return { press: words.join(' '), text };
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
  return { command: name, options: readPairs(text, options).pairs };
}
