import {
  type Attachment,
  type AutocompleteInteraction,
  type ButtonInteraction,
  type ChatInputCommandInteraction,
  ComponentType,
  type Interaction,
  type ModalSubmitInteraction,
  PermissionFlagsBits,
} from 'discord.js';
import { Refusal } from '../rules/refusal.ts';
import type { Options } from '../table/input/call.ts';
import type { Origin, Request, Typed } from '../table/protocol.ts';

const DOWNLOAD_TIMEOUT_MS = 30_000;

export type Answerable = ChatInputCommandInteraction | ButtonInteraction | ModalSubmitInteraction;

export function originOf(interaction: Interaction): Origin {
  const { channel } = interaction;
  return {
    serverId: interaction.guildId ?? '',
    channelId: interaction.channelId ?? '',
    // The parent of any other channel is a category.
    parentId: (channel?.isThread() && channel.parentId) || undefined,
    userId: interaction.user.id,
    manager: interaction.memberPermissions?.has(PermissionFlagsBits.ManageGuild),
    uploadLimit: interaction.attachmentSizeLimit,
  };
}

type Slash = ChatInputCommandInteraction | AutocompleteInteraction;

function givenOptions({ options }: Slash): Slash['options']['data'] {
  return options.getSubcommand(false) ? (options.data[0]?.options ?? []) : options.data;
}

export function typedIn(interaction: Slash): Typed {
  const options: Options = {};
  for (const { name, value } of givenOptions(interaction)) if (value !== undefined) options[name] = value;
  return {
    command: [interaction.commandName, interaction.options.getSubcommand(false)].filter(Boolean).join(' '),
    options,
  };
}

export function uploadIn(interaction: Answerable): { name: string; attachment: Attachment } | undefined {
  const option = interaction.isChatInputCommand()
    ? givenOptions(interaction).find(({ attachment }) => attachment)
    : undefined;
  return option?.attachment && { name: option.name, attachment: option.attachment };
}

export async function download({ url }: Attachment): Promise<string> {
  try {
    const response = await fetch(url, { signal: AbortSignal.timeout(DOWNLOAD_TIMEOUT_MS) });
    if (response.ok) return Buffer.from(await response.arrayBuffer()).toString('base64');
  } catch {
    // Refused below, like any other answer that is not the file.
  }
  throw new Refusal('The file could not be fetched from Discord, so nothing was changed. Attach it again.');
}

function inputOf(interaction: Answerable, files: Options): Request['input'] {
  if (interaction.isButton()) return { button: interaction.customId };
  if (interaction.isModalSubmit()) {
    const answers = interaction.fields.fields.filter((field) => field.type === ComponentType.TextInput);
    return {
      button: interaction.customId,
      values: Object.fromEntries(answers.map(({ customId, value }) => [customId, value])),
    };
  }
  const { command, options } = typedIn(interaction);
  return { command, options: { ...options, ...files } };
}

export function requestOf(interaction: Answerable, files: Options = {}): Request {
  return { ...originOf(interaction), id: interaction.id, input: inputOf(interaction, files) };
}
