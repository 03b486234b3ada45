import {
  type APIActionRowComponent,
  type APIComponentInMessageActionRow,
  type APIEmbed,
  type APIModalInteractionResponseCallbackData,
  ButtonStyle,
  ComponentType,
  MessageFlags,
  type RESTPostAPIChannelMessageJSONBody as Payload,
  TextInputStyle,
} from 'discord.js';
import type { Form, Tone } from '#table/card/card';
import type { Choice } from '#table/command/options';
import type { Message, ShownButton } from '#table/protocol';
import { bold, clip } from '#text';
import { type CommandIds, markdown, titleText } from './markdown.ts';

/** Discord's size limits. They are enforced here, because discord.js does not check them. */
const LIMITS = {
  title: 256,
  description: 4096,
  footer: 1024,
  rows: 5,
  perRow: 5,
  label: 80,
  choice: 100,
  formText: 45,
  hint: 100,
  answer: 500,
  pings: 80,
};
const COLOURS: Record<Tone, number> = {
  success: 0x2e9e5b,
  failure: 0x8a8f98,
  harm: 0xd83c3e,
  warning: 0xe6a117,
  info: 0x5865f2,
};
const STYLES = { primary: ButtonStyle.Primary, danger: ButtonStyle.Danger, plain: ButtonStyle.Secondary } as const;

type Row = APIActionRowComponent<APIComponentInMessageActionRow>;

/** If the buttons need too many rows, they are laid out again with `newRow` ignored. */
function rowsOf(buttons: readonly ShownButton[], packed = false): Row[] {
  const headings = [...new Set(buttons.flatMap(({ menu }) => menu ?? []))];
  const menus = headings.map((heading, index): Row => {
    const options = buttons
      .filter(({ menu }) => menu === heading)
      .map(({ id, label }) => ({ label: clip(label, LIMITS.choice), value: id }));
    const placeholder = clip(heading, LIMITS.choice);
    const select = { type: ComponentType.StringSelect, custom_id: `menu ${index}`, placeholder, options } as const;
    return { type: ComponentType.ActionRow, components: [select] };
  });
  const rows: Row[] = [];
  for (const { id, label: whole, style = 'plain', newRow } of buttons.filter(({ menu }) => !menu)) {
    const label = clip(whole, LIMITS.label);
    const button = { type: ComponentType.Button, custom_id: id, label, style: STYLES[style] } as const;
    const last = rows.at(-1)?.components;
    if (last && (packed || !newRow) && last.length < LIMITS.perRow) last.push(button);
    else rows.push({ type: ComponentType.ActionRow, components: [button] });
  }
  if (!packed && menus.length + rows.length > LIMITS.rows) return rowsOf(buttons, true);
  return [...menus, ...rows].slice(0, LIMITS.rows);
}

export function payloadOf({ card, buttons, pings = [], quiet = [] }: Message, ids: CommandIds): Payload {
  const title = titleText(card.title);
  // A title that is too long for Discord becomes the first line of the text.
  const isTooLong = title.length > LIMITS.title;
  const lines = isTooLong ? [bold(card.title), ...card.lines] : card.lines;
  const embed: APIEmbed = {
    title: title && !isTooLong ? title : undefined,
    description: clip(markdown(lines.join('\n'), ids), LIMITS.description) || undefined,
    color: COLOURS[card.tone],
    footer: card.footer ? { text: clip(card.footer, LIMITS.footer) } : undefined,
  };
  const payload: Payload = {
    embeds: embed.title || embed.description ? [embed] : [],
    components: rowsOf(buttons),
    allowed_mentions: { parse: [] },
  };
  // A mention in an embed notifies nobody, so pings go in the message's content.
  const users = pings.filter((id) => /^\d{1,20}$/.test(id));
  if (users.length === 0) return payload;
  const flags = pings.every((id) => quiet.includes(id)) ? MessageFlags.SuppressNotifications : undefined;
  const content = users.map((id) => `<@${id}>`).join(' ');
  return { flags, content, ...payload, allowed_mentions: { parse: [], users } };
}

/** Splits a message by Discord's limit on pings. Silent pings go apart, as Discord silences only a whole message. */
export function splitByPings(message: Message): Message[] {
  const { pings = [], quiet = [] } = message;
  if (pings.length === 0) return [message];
  const batches = [pings.filter((id) => !quiet.includes(id)), quiet].flatMap((users) =>
    Array.from({ length: Math.ceil(users.length / LIMITS.pings) }, (_, index) =>
      users.slice(index * LIMITS.pings, (index + 1) * LIMITS.pings),
    ),
  );
  const bare: Message = { card: { title: '', tone: 'info', lines: [] }, buttons: [], events: [], private: false };
  return batches.map((users, index) => ({ ...(index === 0 ? message : bare), pings: users, quiet }));
}

export function modalOf({ id, title, fields }: Form & { id: string }): APIModalInteractionResponseCallbackData {
  return {
    custom_id: id,
    title: clip(title, LIMITS.formText),
    components: fields.map(({ name, label, hint, help, value, required = false, paragraph }) => ({
      type: ComponentType.Label,
      label: clip(label, LIMITS.formText),
      description: help && clip(help, LIMITS.hint),
      component: {
        type: ComponentType.TextInput,
        custom_id: name,
        style: paragraph ? TextInputStyle.Paragraph : TextInputStyle.Short,
        placeholder: hint && clip(hint, LIMITS.hint),
        value,
        max_length: paragraph ?? LIMITS.answer,
        required,
      },
    })),
  };
}

export function choicesOf(choices: readonly Choice[]): Choice[] {
  return choices
    .filter(({ value }) => String(value).length <= LIMITS.choice)
    .map(({ name, value }) => ({ name: clip(name, LIMITS.choice), value }));
}
