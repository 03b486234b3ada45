import { render, type Style } from '../table/markup.ts';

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
  link: (path) => (/^[\d/]+$/.test(path) ? `[message](https://discord.com/channels/${path})` : ''),
};

export function markdown(marked: string): string {
  return render(marked, STYLE);
}
