import {
  type APIActionRowComponent,
  type APIButtonComponentWithCustomId,
  type APIEmbed,
  type APIModalInteractionResponseCallbackData,
  type APIStringSelectComponent,
  type ApplicationCommandOptionChoiceData,
  ButtonStyle,
  ComponentType,
  MessageFlags,
  TextInputStyle,
} from 'discord.js';
import type { Choice, Message, ShownButton } from '../table/protocol.ts';
import type { Form } from '../table/reply/button.ts';
import type { Card, Tone } from '../table/reply/card.ts';
import { clip } from '../table/reply/markup.ts';
import { type CommandIds, markdown, titleText } from './markdown.ts';

/** discord.js sends an oversize object unchecked, so every limit is held here. The table pages first; this only guards. */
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
const STYLES = { primary: ButtonStyle.Primary, danger: ButtonStyle.Danger } as const;

type Row = APIActionRowComponent<APIButtonComponentWithCustomId | APIStringSelectComponent>;

export interface Payload {
  content?: string;
  flags?: MessageFlags;
  embeds: APIEmbed[];
  components: Row[];
  allowed_mentions: { parse: []; users?: string[] };
}

/** Where the rows that were asked for are too many, the buttons are `packed` instead. */
function rowsOf(buttons: readonly ShownButton[], packed = false): Row[] {
  const headings = [...new Set(buttons.flatMap(({ menu }) => menu ?? []))];
  // A choice's value is the id of the button that it stands for.
  const menus = headings.map((heading, index): Row => {
    const options = buttons
      .filter(({ menu }) => menu === heading)
      .map(({ id, label }) => ({ label: clip(label, LIMITS.choice), value: id }));
    const select = {
      type: ComponentType.StringSelect,
      custom_id: `menu ${index}`,
      placeholder: clip(heading, LIMITS.choice),
      options,
    } as const;
    return { type: ComponentType.ActionRow, components: [select] };
  });
  const rows: Row[] = [];
  for (const { id, label, style, newRow } of buttons.filter(({ menu }) => !menu)) {
    const button = {
      type: ComponentType.Button,
      custom_id: id,
      label: clip(label, LIMITS.label),
      style: style ? STYLES[style] : ButtonStyle.Secondary,
    } as const;
    const last = rows.at(-1)?.components;
    if (last && (packed || !newRow) && last.length < LIMITS.perRow) last.push(button);
    else rows.push({ type: ComponentType.ActionRow, components: [button] });
  }
  if (!packed && menus.length + rows.length > LIMITS.rows) return rowsOf(buttons, true);
  return [...menus, ...rows].slice(0, LIMITS.rows);
}

export function payloadOf({ card, buttons, pings = [], quiet = [] }: Message, ids: CommandIds): Payload {
  const embed: APIEmbed = {
    title: clip(titleText(card.title), LIMITS.title) || undefined,
    description: clip(markdown(card.lines.join('\n'), ids), LIMITS.description) || undefined,
    color: COLOURS[card.tone],
    footer: card.footer ? { text: clip(card.footer, LIMITS.footer) } : undefined,
  };
  const payload: Payload = {
    embeds: embed.title || embed.description ? [embed] : [],
    components: rowsOf(buttons),
    allowed_mentions: { parse: [] },
  };
  // A mention in an embed notifies nobody.
  const users = pings.filter((id) => /^\d{1,20}$/.test(id)).slice(0, LIMITS.pings);
  if (users.length === 0) return payload;
  const flags = pings.every((id) => quiet.includes(id)) ? MessageFlags.SuppressNotifications : undefined;
  return {
    flags,
    content: users.map((id) => `<@${id}>`).join(' '),
    ...payload,
    allowed_mentions: { parse: [], users },
  };
}

/** Discord quietens a whole message or none of it, so where wishes differ the quiet mentions follow on their own. */
export function byLoudness(message: Message): Message[] {
  const { pings = [], quiet = [] } = message;
  if (quiet.length === 0 || quiet.length === pings.length) return [message];
  const card: Card = { title: '', tone: 'info', lines: [] };
  return [
    { ...message, pings: pings.filter((id) => !quiet.includes(id)), quiet: [] },
    { card, buttons: [], events: [], private: false, pings: quiet, quiet },
  ];
}

export function modalOf({ id, title, fields }: Form & { id: string }): APIModalInteractionResponseCallbackData {
  return {
    custom_id: id,
    title: clip(title, LIMITS.formText),
    components: fields.map(({ name, label, hint, required = false, paragraph }) => ({
      type: ComponentType.Label,
      label: clip(label, LIMITS.formText),
      component: {
        type: ComponentType.TextInput,
        custom_id: name,
        style: paragraph ? TextInputStyle.Paragraph : TextInputStyle.Short,
        placeholder: hint && clip(hint, LIMITS.hint),
        max_length: paragraph ?? LIMITS.answer,
        required,
      },
    })),
  };
}

export function choicesOf(choices: readonly Choice[]): ApplicationCommandOptionChoiceData[] {
  return choices
    .filter(({ value }) => String(value).length <= LIMITS.choice)
    .map(({ name, value }) => ({ name: clip(name, LIMITS.choice), value }));
}
