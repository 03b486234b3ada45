import type { REST } from '@discordjs/rest';
import { ApplicationCommandType, PermissionFlagsBits, PermissionsBitField, Routes } from 'discord.js';
import { z } from 'zod';
import type { Registry } from '#table/command/registry';
import type { Definition } from './definitions.ts';
import { type Credentials, createRest } from './rest.ts';

/** The bot needs these permissions to edit the board and to post unprompted. Replies need none. */
export const BOARD_PERMISSIONS = {
  'View Channel': PermissionFlagsBits.ViewChannel,
  'Send Messages': PermissionFlagsBits.SendMessages,
  'Send Messages in Threads': PermissionFlagsBits.SendMessagesInThreads,
  'Embed Links': PermissionFlagsBits.EmbedLinks,
};

export function inviteLink(applicationId: string): string {
  const permissions = new PermissionsBitField(Object.values(BOARD_PERMISSIONS)).bitfield;
  return `https://discord.com/oauth2/authorize?client_id=${applicationId}&scope=bot+applications.commands&permissions=${permissions}`;
}

const commandsSchema = z.array(z.looseObject({ id: z.string(), name: z.string(), type: z.number().optional() }));
export type Registered = z.infer<typeof commandsSchema>;

export async function fetchCommands(rest: REST, applicationId: string): Promise<Registered> {
  return commandsSchema.parse(await rest.get(Routes.applicationCommands(applicationId)));
}

/** If an app has Activities, Discord adds an entry point command. Every later command list must include it. */
function isEntryPoint({ type }: Registered[number]): boolean {
  return type === ApplicationCommandType.PrimaryEntryPoint;
}

export async function register(
  rest: REST,
  applicationId: string,
  ours: readonly Definition[],
  theirs: Registered,
): Promise<Registered> {
  const body = [...ours, ...theirs.filter(isEntryPoint)];
  return commandsSchema.parse(await rest.put(Routes.applicationCommands(applicationId), { body }));
}

const installSchema = z.object({ scopes: z.array(z.string()) }).nullish();
const applicationSchema = z.object({
  id: z.string(),
  name: z.string(),
  interactions_endpoint_url: z.string().nullish(),
  bot_require_code_grant: z.boolean().optional(),
  install_params: installSchema,
  integration_types_config: z.object({ 0: z.object({ oauth2_install_params: installSchema }).optional() }).nullish(),
});

/** `faults` lists wrong settings in the Developer Portal. The bot can start despite them. */
export async function fetchApplication(
  credentials: Credentials,
): Promise<{ id: string; name: string; faults: string[] }> {
  const found = applicationSchema.parse(await createRest(credentials).get(Routes.currentApplication()));
  const install = found.integration_types_config?.[0]?.oauth2_install_params ?? found.install_params;
  const faults = [
    found.interactions_endpoint_url &&
      'The application has an Interactions Endpoint URL, so no command reaches this bot. Clear it on the General Information page.',
    found.bot_require_code_grant &&
      'The application requires an OAuth2 code grant, so the invite link adds no bot. Turn that off on the Bot page.',
    install &&
      !install.scopes.includes('bot') &&
      'The application’s Add App button lacks the bot scope, so servers that use it get no board. Add it under Guild Install on the Installation page.',
  ];
  return { id: found.id, name: found.name, faults: faults.flatMap((fault) => fault || []) };
}

/** Whether Discord's copy matches our definition. Discord adds fields, and omits those that are false or empty. */
function covers(theirs: unknown, ours: unknown): boolean {
  if (Array.isArray(ours)) {
    const list: unknown[] = Array.isArray(theirs) ? theirs : [];
    return list.length === ours.length && ours.every((item, index) => covers(list[index], item));
  }
  if (typeof ours !== 'object' || ours === null) return (theirs ?? false) === (ours ?? false);
  const fields = new Map(Object.entries(theirs ?? {}));
  return Object.entries(ours).every(([key, value]) => covers(fields.get(key), value));
}

/** Names the commands that are missing, changed or obsolete on Discord. */
export function outdatedCommands(registered: Registered, ours: readonly Definition[]): string[] {
  const theirs = registered.filter((command) => !isEntryPoint(command));
  const differing = ours.filter((definition) => !theirs.some((registered) => covers(registered, definition)));
  const leftover = theirs.filter(({ name }) => !ours.some((definition) => definition.name === name));
  return [...differing, ...leftover].map(({ name }) => name);
}

export function commandIdsIn(registered: Registered, { listings }: Registry): Map<string, string> {
  const ids = new Map<string, string>();
  for (const { name } of listings) {
    const topLevel = registered.findLast((command) => command.name === name.split(' ')[0]);
    if (topLevel) ids.set(name, topLevel.id);
  }
  return ids;
}
