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
  ChannelType,
  ComponentType,
  InteractionType,
  PermissionFlagsBits,
  Routes,
} from 'discord.js';
import type { Options } from '#rules/state';
import type { Origin, Request, Typed } from '#table/protocol';
import { BOARD_PERMISSIONS } from './application.ts';

const THREADS: unknown[] = [ChannelType.AnnouncementThread, ChannelType.PublicThread, ChannelType.PrivateThread];

type Slash = APIChatInputApplicationCommandInteraction | APIApplicationCommandAutocompleteInteraction;
export type Answerable =
  APIChatInputApplicationCommandInteraction | APIMessageComponentInteraction | APIModalSubmitInteraction;

function isThread({ channel }: APIInteraction): boolean {
  return THREADS.includes(channel?.type);
}

export function isLocked({ channel }: APIInteraction): boolean {
  return !!channel && 'thread_metadata' in channel && channel.thread_metadata?.locked === true;
}

/** Discord may leave out either field, or both. */
export function channelIdOf({ channel, channel_id }: APIInteraction): string {
  return channel?.id || channel_id || '';
}

export function userIdOf({ member, user }: APIInteraction): string {
  return member?.user?.id || user?.id || '';
}

export function originOf(interaction: APIInteraction): Origin {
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
  return first?.type === ApplicationCommandOptionType.Subcommand
    ? { command: `${data.name} ${first.name}`, given: first.options ?? [] }
    : { command: data.name, given: data.options ?? [] };
}

export function typedIn(interaction: Slash): Typed {
  const { command, given } = commandIn(interaction);
  const options: Options = {};
  for (const option of given) if ('value' in option) options[option.name] = option.value;
  return { command, options };
}

export function focusedIn(interaction: Slash): string {
  return commandIn(interaction).given.find((option) => 'focused' in option && option.focused)?.name ?? '';
}

export function uploadIn({ type, data }: Answerable): APIAttachment | undefined {
  return type === InteractionType.ApplicationCommand ? Object.values(data.resolved?.attachments ?? {})[0] : undefined;
}

function inputOf(interaction: Answerable): Request['input'] {
  if (interaction.type === InteractionType.ApplicationCommand) return typedIn(interaction);
  if (interaction.type === InteractionType.MessageComponent) {
    const { data } = interaction;
    return { button: 'values' in data ? (data.values[0] ?? '') : data.custom_id };
  }
  const answers = interaction.data.components
    .flatMap((row) => {
      if ('component' in row) return [row.component];
      return 'components' in row ? row.components : [];
    })
    .flatMap((field) => (field.type === ComponentType.TextInput ? [[field.custom_id, field.value]] : []));
  return { button: interaction.data.custom_id, values: Object.fromEntries(answers) };
}

export function requestOf(interaction: Answerable, obstacle?: string): Request {
  return {
    id: interaction.id,
    input: inputOf(interaction),
    fileBytes: uploadIn(interaction)?.size,
    receipt: Routes.webhookMessage(interaction.application_id, interaction.token),
    obstacle,
    ...originOf(interaction),
  };
}

export function missingPermissions(interaction: APIInteraction): string[] {
  const needless = isThread(interaction) ? 'Send Messages' : 'Send Messages in Threads';
  return Object.entries(BOARD_PERMISSIONS).flatMap(([name, bit]) =>
    name === needless || hasPermission(interaction.app_permissions, bit) ? [] : [name],
  );
}
