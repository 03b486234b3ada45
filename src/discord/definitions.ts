import {
  type APIApplicationCommandBasicOption,
  type APIApplicationCommandSubcommandOption,
  ApplicationIntegrationType,
  ChannelType,
  InteractionContextType,
  type RESTPostAPIChatInputApplicationCommandsJSONBody,
  ApplicationCommandOptionType as Type,
} from 'discord.js';
import { type ListedOption, type Listing, labelled } from '#table/command/listing';
import type { Registry } from '#table/command/registry';

export type Definition = RESTPostAPIChatInputApplicationCommandsJSONBody;

const { GuildText, GuildAnnouncement, GuildVoice, GuildForum, PublicThread, PrivateThread, AnnouncementThread } =
  ChannelType;
const PLAYABLE_CHANNELS = [
  GuildText,
  GuildAnnouncement,
  GuildVoice,
  GuildForum,
  PublicThread,
  PrivateThread,
  AnnouncementThread,
] as const;

function optionOf(spec: ListedOption): APIApplicationCommandBasicOption {
  const base = { name: spec.name, description: labelled(spec), required: spec.required };
  if (spec.kind === 'user') return { ...base, type: Type.User };
  if (spec.kind === 'channel') return { ...base, type: Type.Channel, channel_types: [...PLAYABLE_CHANNELS] };
  if (spec.kind === 'file') return { ...base, type: Type.Attachment };
  if (spec.type === 'boolean') return { ...base, type: Type.Boolean };
  if (spec.enum) return { ...base, type: Type.String, choices: spec.enum.map((value) => ({ name: value, value })) };
  const suggested = spec.autocomplete ? { autocomplete: true as const } : {};
  if (spec.type === 'integer')
    return { ...base, type: Type.Integer, min_value: spec.minimum, max_value: spec.maximum, ...suggested };
  return { ...base, type: Type.String, max_length: spec.maxLength, ...suggested };
}

function describe({ description, gmOnly }: Listing): string {
  return gmOnly ? `GM: ${description}` : description;
}

/** The commands as Discord registers them. They carry no permissions, since being a GM is not a Discord role. */
export function definitionsOf({ listings, contents }: Registry): Definition[] {
  const single = listings
    .filter(({ name }) => !name.includes(' '))
    .map((listing) => ({ name: listing.name, description: describe(listing), options: listing.options.map(optionOf) }));
  const grouped = Object.entries(contents.groups).map(([name, description]) => {
    const options = listings
      .filter((listing) => listing.name.startsWith(`${name} `))
      .map(
        (listing): APIApplicationCommandSubcommandOption => ({
          type: Type.Subcommand,
          name: listing.name.slice(name.length + 1),
          description: describe(listing),
          options: listing.options.map(optionOf),
        }),
      );
    return { name, description, options };
  });
  const inServers = {
    contexts: [InteractionContextType.Guild],
    integration_types: [ApplicationIntegrationType.GuildInstall],
  };
  return [...single, ...grouped].map((definition) => ({ ...definition, ...inServers }));
}
