import type { Card, Tone } from '#table/card/card';
import type { Message, Reply, ShownButton } from '#table/protocol';
import { render, type Style } from '#text';

export type Paint = (attribute: number, text: string) => string;
export const NO_COLOUR: Paint = (_attribute, text) => text;
export const COLOUR: Paint = (attribute, text) => `\u001b[${attribute}m${text}\u001b[0m`;

const [BOLD, DIM, ITALIC, CYAN] = [1, 2, 3, 36];
const TONES: Record<Tone, number> = { success: 32, failure: 35, harm: 31, warning: 33, info: 34 };

function styleOf(paint: Paint): Style {
  return {
    text: (text) => text,
    bold: (text) => paint(BOLD, text),
    speech: (text) => paint(ITALIC, `“${text}”`),
    code: (text) => paint(CYAN, text),
    user: (id) => `@${id}`,
    channel: (id) => `#${id}`,
    url: (address) => address,
    link: (path) => `https://discord.com/channels/${path}`,
  };
}

function linesOf({ title, tone, lines, footer }: Card, paint: Paint): string[] {
  const body = render(lines.join('\n'), styleOf(paint)).split('\n');
  const heading = title ? [paint(BOLD, paint(TONES[tone], title))] : [];
  const foot = footer ? footer.split('\n').map((line) => paint(DIM, line)) : [];
  return [...heading, ...body, ...foot];
}

function describeButton({ label, form, menu }: ShownButton): string {
  if (menu) return `‹${label}›`;
  const fields = form?.fields.filter(({ name }) => name !== 'dice').map(({ name }) => ` ${name}:`);
  return `[${label}${fields?.join('') ?? ''}]`;
}

export function messageText({ card, buttons, private: isPrivate, pings = [] }: Message, paint: Paint): string {
  const row = buttons.length > 0 ? [paint(CYAN, buttons.map(describeButton).join(' '))] : [];
  const mentions = pings.length > 0 ? [pings.map((id) => `@${id}`).join(' ')] : [];
  const note = isPrivate ? [paint(DIM, '(only you see this)')] : [];
  const lines = [...mentions, ...linesOf(card, paint), ...row, ...note];
  return lines.map((line) => `${paint(TONES[card.tone], '│')} ${line}`.trimEnd()).join('\n');
}

/** Builds the `--json` output for a reply. It prefers the events of the GM's private card, which have more fields. */
export function replyJson({ ok, messages }: Reply): object {
  const withEvents = messages.filter(({ events }) => events.length > 0);
  const fullest = withEvents.find((message) => message.private) ?? withEvents[0];
  return {
    ok,
    private: messages.every((message) => message.private),
    text: messages.map(({ card }) => linesOf(card, NO_COLOUR).join('\n')).join('\n\n'),
    buttons: [...new Set(messages.flatMap(({ buttons }) => buttons.map(({ label }) => label)))],
    shown: messages.find((message) => !message.private)?.shown ?? [],
    events: fullest?.events ?? [],
    pings: [...new Set(messages.flatMap(({ pings = [] }) => pings))].sort(),
  };
}
