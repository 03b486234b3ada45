import { render, type Style } from '#text/markup';

/** Every symbol that could open formatting, a mention, a link or a list. discord.js's own escape leaves mentions and links alone. */
function escapeText(text: string): string {
  return text.replace(/[\\*_~`|<>@#[\]]|:(?=\/\/)/g, '\\$&').replace(/^(\s*\d*)([-+.])(?=\s)/gm, '$1\\$2');
}

/** By a command's name as typed, the id under which Discord has it. */
export type CommandIds = ReadonlyMap<string, string>;

/** A mention of a user, a role or a channel, a custom emoji, or a timestamp. None notifies from an embed. */
const CHAT_TOKEN = /(<(?:(?:@[!&]?|#|a?:\w{2,32}:)\d{1,20}|t:\d{1,13}(?::[a-zA-Z])?)>)/;

/** What a user wrote to be read, as it would show in chat. */
function speech(text: string): string {
  const parts = text.split(CHAT_TOKEN).map((part, index) => (index % 2 ? part : escapeText(part)));
  return `*“${parts.join('')}”*`;
}

/** A command with no id, or a group without its subcommand, cannot be tapped. What a refusal quotes is the user's. */
function withCommandMentions(text: string, ids: CommandIds): string {
  return text.replace(/“[^”]*”|(?<![^\s(])\/([a-z-]+)( [a-z]+)?(?![\w/-])/g, (whole, top = '', next = '') => {
    const name = [top + next, top].find((one) => ids.has(one));
    return name ? `</${name}:${ids.get(name)}>${whole.slice(name.length + 1)}` : whole;
  });
}

const STYLE: Omit<Style, 'text'> = {
  bold: (text) => `**${escapeText(text)}**`,
  speech,
  code: (text) => `\`${text.replaceAll('`', 'ʼ')}\``,
  user: (id) => (/^\d+$/.test(id) ? `<@${id}>` : escapeText(`@${id}`)),
  channel: (id) => (/^\d+$/.test(id) ? `<#${id}>` : escapeText(`#${id}`)),
  url: (address) => `<${address}>`,
  link: (path) => (/^[\d/]+$/.test(path) ? `[message](https://discord.com/channels/${path})` : ''),
};

/** The spaces where a phone must not wrap: between a number and its sign or label, and before a verdict or a separator. */
const KEPT_TOGETHER = /(?<=\b(?:vs|vs DN|of|die|d\d+|after|in)|[+−=→]) (?=[*−]*\d)|(?<=\bvs) | (?=[·✓✗→])/g;

export function markdown(marked: string, ids: CommandIds): string {
  const text = (plain: string): string => withCommandMentions(escapeText(plain), ids);
  return render(marked, { text, ...STYLE }).replace(KEPT_TOGETHER, '\u00a0');
}

/** Clients differ on Markdown in a title, where a needless backslash may show. So only marks that could pair up are escaped. */
export function titleText(title: string): string {
  const pairs = (mark: string): boolean => title.indexOf(mark) !== title.lastIndexOf(mark);
  const bracketed = /\[.*\]\(|<\S+>/.test(title);
  return title.replace(/[*_~`|[<]|\\(?=[^\w\s]|_)/g, (mark) =>
    mark === '\\' || ('[<'.includes(mark) ? bracketed : pairs(mark)) ? `\\${mark}` : mark,
  );
}
