import { render, type Style } from '../table/reply/markup.ts';

/** Every symbol that could open formatting, a mention, a link or a list. discord.js's own escape leaves mentions and links alone. */
function escapeText(text: string): string {
  return text.replace(/[\\*_~`|<>@#[\]]|:(?=\/\/)/g, '\\$&').replace(/^(\s*\d*)([-+.])(?=\s)/gm, '$1\\$2');
}

const STYLE: Style = {
  text: escapeText,
  bold: (text) => `**${escapeText(text)}**`,
  italic: (text) => `*“${escapeText(text)}”*`,
  code: (text) => `\`${text.replaceAll('`', 'ʼ')}\``,
  user: (id) => (/^\d+$/.test(id) ? `<@${id}>` : escapeText(`@${id}`)),
  channel: (id) => (/^\d+$/.test(id) ? `<#${id}>` : escapeText(`#${id}`)),
  url: (address) => `<${address}>`,
  link: (path) => (/^[\d/]+$/.test(path) ? `[message](https://discord.com/channels/${path})` : ''),
};

/** The spaces where a phone must not wrap: between a number and its sign or label, and before a verdict or a separator. */
const KEPT_TOGETHER = /(?<=\b(?:vs|vs DN|of|die|d\d+|after|in)|[+−=→]) (?=[*−]*\d)|(?<=\bvs) | (?=[·✓✗→])/g;

export function markdown(marked: string): string {
  return render(marked, STYLE).replace(KEPT_TOGETHER, '\u00a0');
}

/** Clients differ on Markdown in a title, where a needless backslash may show. So only marks that could pair up are escaped. */
export function titleText(title: string): string {
  const pairs = (mark: string): boolean => title.indexOf(mark) !== title.lastIndexOf(mark);
  const bracketed = /\[.*\]\(|<\S+>/.test(title);
  return title.replace(/[*_~`|[<]|\\(?=[^\w\s]|_)/g, (mark) =>
    mark === '\\' || ('[<'.includes(mark) ? bracketed : pairs(mark)) ? `\\${mark}` : mark,
  );
}
