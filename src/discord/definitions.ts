import {
  type APIApplicationCommandBasicOption,
  ApplicationIntegrationType,
  ChannelType,
  InteractionContextType,
  type RESTPostAPIChatInputApplicationCommandsJSONBody,
  ApplicationCommandOptionType as Type,
} from 'discord.js';
import { type ListedOption, type Listing, labelled } from '#table/command/options';
import type { Registry } from '#table/command/registry';

export type Definition = RESTPostAPIChatInputApplicationCommandsJSONBody;
type Command = { name: string; description: string; options: APIApplicationCommandBasicOption[] };

export const THREADS = [ChannelType.PublicThread, ChannelType.PrivateThread, ChannelType.AnnouncementThread] as const;
const { GuildText, GuildAnnouncement, GuildVoice, GuildForum } = ChannelType;
const PLAYABLE_CHANNELS = [GuildText, GuildAnnouncement, GuildVoice, GuildForum, ...THREADS] as const;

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

/** A subcommand is named without its group. */
function commandOf({ name, description, gmOnly, options }: Listing): Command {
  return {
    name: name.slice(name.indexOf(' ') + 1),
    description: gmOnly ? `GM: ${description}` : description,
    options: options.map(optionOf),
  };
}

/** The commands as Discord registers them. They carry no permissions, since being a GM is not a Discord role. */
export function definitionsOf({ listings, contents }: Registry): Definition[] {
  const single = listings.filter(({ name }) => !name.includes(' ')).map(commandOf);
  const grouped = Object.entries(contents.groups).map(([name, description]) => {
    const members = listings.filter((listing) => listing.name.startsWith(`${name} `));
    const options: Definition['options'] = members.map((one) => ({ type: Type.Subcommand, ...commandOf(one) }));
    return { name, description, options };
  });
  const contexts = [InteractionContextType.Guild];
  const installs = [ApplicationIntegrationType.GuildInstall];
  return [...single, ...grouped].map((definition) => ({ ...definition, contexts, integration_types: installs }));
}
