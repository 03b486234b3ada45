// Reads Discord's raw payloads, since discord.js builds no channel object in a server that the bot has not joined.

import {
  type APIApplicationCommandAutocompleteInteraction,
  type APIApplicationCommandInteractionDataOption,
  type APIAttachment,
  type APIChatInputApplicationCommandInteraction,
  type APIInteraction,
  type APIMessageComponentInteraction,
  type APIModalSubmitInteraction,
  ApplicationCommandOptionType,
  ApplicationCommandType,
  ChannelType,
  ComponentType,
  InteractionType,
  PermissionFlagsBits,
  Routes,
} from 'discord.js';
import type { Logger } from 'pino';
import type { Options } from '#rules/state';
import { LIMITS, MIB } from '#table/archive/archive';
import type { Choice } from '#table/command/options';
import { suggest } from '#table/pipeline/queries';
import type { Table } from '#table/pipeline/table';
import type { Origin, Request, Typed } from '#table/protocol';
import { BOARD_PERMISSIONS } from './application.ts';
import { THREADS } from './definitions.ts';
import { describeError } from './log.ts';
import type { Servers } from './servers.ts';

const NO_BOT = 'This server has psibot’s commands but not the bot. Have a server manager invite it.';
const UNREADABLE = 'Discord sent that in a form that the bot cannot read, so nothing was changed. Tell the host.';

type Slash = APIChatInputApplicationCommandInteraction | APIApplicationCommandAutocompleteInteraction;
export type Answerable =
  APIChatInputApplicationCommandInteraction | APIMessageComponentInteraction | APIModalSubmitInteraction;

export function isAnswerable(interaction: APIInteraction): interaction is Answerable {
  if (interaction.type === InteractionType.ApplicationCommand)
    return (interaction.data?.type ?? ApplicationCommandType.ChatInput) === ApplicationCommandType.ChatInput;
  return interaction.type === InteractionType.MessageComponent || interaction.type === InteractionType.ModalSubmit;
}

function isThread({ channel }: APIInteraction): boolean {
  return THREADS.some((type) => type === channel?.type);
}

/** Discord may leave out either field, or both. */
export function channelIdOf({ channel, channel_id }: APIInteraction): string {
  return channel?.id || channel_id || '';
}

function userIdOf({ member, user }: APIInteraction): string {
  return member?.user?.id || user?.id || '';
}

function originOf(interaction: APIInteraction): Origin {
  const { channel, member } = interaction;
  return {
    serverId: interaction.guild_id ?? '',
    channelId: channelIdOf(interaction),
    // Only a thread's parent matters here. The parent of any other channel is a category.
    parentId: (isThread(interaction) && channel && 'parent_id' in channel && channel.parent_id) || undefined,
    privateThread: channel?.type === ChannelType.PrivateThread,
    userId: userIdOf(interaction),
    manager: hasPermission(member?.permissions, PermissionFlagsBits.ManageGuild),
    uploadLimit: interaction.attachment_size_limit,
  };
}

function hasPermission(granted: string | undefined, permission: bigint): boolean {
  return (BigInt(granted ?? 0) & (permission | PermissionFlagsBits.Administrator)) !== 0n;
}

function commandIn({ data }: Slash): { command: string; given: APIApplicationCommandInteractionDataOption[] } {
  const [first] = data.options ?? [];
  if (first?.type !== ApplicationCommandOptionType.Subcommand) return { command: data.name, given: data.options ?? [] };
  return { command: `${data.name} ${first.name}`, given: first.options ?? [] };
}

function typedIn(interaction: Slash): Typed {
  const { command, given } = commandIn(interaction);
  const options: Options = {};
  for (const option of given) if ('value' in option) options[option.name] = option.value;
  return { command, options };
}

function uploadIn({ type, data }: Answerable): APIAttachment | undefined {
  return type === InteractionType.ApplicationCommand ? Object.values(data.resolved?.attachments ?? {})[0] : undefined;
}

function inputOf(interaction: Answerable): Request['input'] {
  if (interaction.type === InteractionType.ApplicationCommand) return typedIn(interaction);
  if (interaction.type === InteractionType.MessageComponent) {
    const { data } = interaction;
    return { button: 'values' in data ? (data.values[0] ?? '') : data.custom_id };
  }
  const fields = interaction.data.components.flatMap((row) => {
    if ('component' in row) return [row.component];
    return 'components' in row ? row.components : [];
  });
  const answers = fields.flatMap((one) => (one.type === ComponentType.TextInput ? [[one.custom_id, one.value]] : []));
  return { button: interaction.data.custom_id, values: Object.fromEntries(answers) };
}

export function missingPermissions(interaction: APIInteraction): string[] {
  const needless = isThread(interaction) ? 'Send Messages' : 'Send Messages in Threads';
  const needed = Object.entries(BOARD_PERMISSIONS).filter(([name]) => name !== needless);
  return needed.filter(([, bit]) => !hasPermission(interaction.app_permissions, bit)).map(([name]) => name);
}

function obstacleToPosting(interaction: APIInteraction, servers: Servers): string | undefined {
  if (servers.hasBot(interaction.guild_id ?? '') === false) return NO_BOT;
  const missing = missingPermissions(interaction);
  return missing.length > 0 ? `It needs ${missing.join(', ')} where the game is played. Grant that.` : undefined;
}

/** Games are found by channel id and roles by user id, so an interaction that lacks either id must be refused. */
function faultInOrigin(interaction: APIInteraction): string | undefined {
  if (!interaction.guild_id) return 'Games are played in a server’s channels. Use the command there.';
  if (!channelIdOf(interaction)) return 'Discord did not say which channel this is, so nothing was changed. Try again.';
  if (!userIdOf(interaction)) return 'Discord did not say who you are, so nothing was changed. Try again.';
  return undefined;
}

function obstacleTo(interaction: Answerable): string | undefined {
  const { channel } = interaction;
  if (channel && 'thread_metadata' in channel && channel.thread_metadata?.locked === true)
    return 'This thread is locked, so the bot could not answer in it, and nothing was changed. Unlock it, or play in another channel: /game move brings a game there.';
  if ((uploadIn(interaction)?.size ?? 0) > LIMITS.packedBytes)
    return `That file is over the limit of ${LIMITS.packedBytes / MIB} MiB. Use a smaller one. For a game that large, ask the host to use psibot import.`;
  return undefined;
}

type Incoming = { request: Request; url?: string };

/** Returns the request and the URL of its attachment, or the text of a refusal. */
export function readRequest(interaction: Answerable, servers: Servers, log: Logger): Incoming | string {
  try {
    const refusal = faultInOrigin(interaction) ?? obstacleTo(interaction);
    if (refusal) return refusal;
    const upload = uploadIn(interaction);
    const request: Request = {
      id: interaction.id,
      input: inputOf(interaction),
      fileBytes: upload?.size,
      receipt: Routes.webhookMessage(interaction.application_id, interaction.token),
      obstacle: obstacleToPosting(interaction, servers),
      ...originOf(interaction),
    };
    return { request, url: upload?.url };
  } catch (error) {
    log.warn({ error: describeError(error) }, 'reading an interaction failed');
    return UNREADABLE;
  }
}

export function suggestionsFor(table: Table, interaction: Slash): Choice[] {
  if (faultInOrigin(interaction)) return [];
  const focused = commandIn(interaction).given.find((option) => 'focused' in option && option.focused);
  return suggest(table, originOf(interaction), typedIn(interaction), focused?.name ?? '');
}
