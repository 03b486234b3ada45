import { keptTogether, render, type Style } from '#text';

/** Escapes anything that could start formatting, a mention, a link or a list. discord.js's own escape misses some. */
function escapeText(text: string): string {
  return text.replace(/[\\*_~`|<>@#[\]]|:(?=\/\/)/g, '\\$&').replace(/^(\s*\d*)([-+.])(?=\s)/gm, '$1\\$2');
}

/** Discord's id for each command, by the command's full name. */
export type CommandIds = ReadonlyMap<string, string>;

/** A mention of a user, a role or a channel, a custom emoji, or a timestamp. Inside an embed, none notifies anyone. */
const CHAT_TOKEN = /(<(?:(?:@[!&]?|#|a?:\w{2,32}:)\d{1,20}|t:\d{1,13}(?::[a-zA-Z])?)>)/;

/** Shows a user's note in italics, keeping its mentions and custom emoji as they would appear in chat. */
function speech(text: string): string {
  const parts = text.split(CHAT_TOKEN).map((part, index) => (index % 2 ? part : escapeText(part)));
  return `*“${parts.join('')}”*`;
}

/** Turns each registered command's name into a link. Quoted text came from a user, and is left alone. */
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

export function markdown(marked: string, ids: CommandIds): string {
  const text = (plain: string): string => withCommandMentions(escapeText(plain), ids);
  return keptTogether(render(marked, { text, ...STYLE }));
}

/** Some Discord clients show backslashes in a title, so a symbol is escaped only if it could form Markdown. */
export function titleText(title: string): string {
  const hasLinkOrMention = /\[.*\]\(|<\S+>/.test(title);
  const needsEscape = (mark: string): boolean => {
    if (mark === '[' || mark === '<') return hasLinkOrMention;
    return mark === '\\' || title.indexOf(mark) !== title.lastIndexOf(mark);
  };
  return title.replace(/[*_~`|[<]|\\(?=[^\w\s]|_)/g, (mark) => (needsEscape(mark) ? `\\${mark}` : mark));
}
