import { PermissionFlagsBits, PermissionsBitField, Routes } from 'discord.js';
import { z } from 'zod';
import { createRest } from './client.ts';
import type { Definition } from './definitions.ts';

export interface Credentials {
  token: string;
  api: string;
}

/** Replies need no permission. These are for keeping the board current. */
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

/** Returns the id of each command, by the name of its top level. */
export async function register(
  credentials: Credentials,
  applicationId: string,
  body: Definition[],
): Promise<Map<string, string>> {
  const answer = await createRest(credentials).put(Routes.applicationCommands(applicationId), { body });
  const registered = z.array(z.object({ id: z.string(), name: z.string() })).parse(answer);
  return new Map(registered.map(({ name, id }) => [name, id]));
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

/** `faults` are settings in the Developer Portal under which the bot runs and yet cannot serve. */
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

/** Discord adds fields of its own, and leaves out those that are false or empty. */
function covers(theirs: unknown, ours: unknown): boolean {
  if (Array.isArray(ours)) {
    const list: unknown[] = Array.isArray(theirs) ? theirs : [];
    return list.length === ours.length && ours.every((item, index) => covers(list[index], item));
  }
  if (typeof ours !== 'object' || ours === null) return (theirs ?? false) === (ours ?? false);
  const fields = new Map(Object.entries(theirs ?? {}));
  return Object.entries(ours).every(([key, value]) => covers(fields.get(key), value));
}

/** The names of the commands that Discord lacks, has in another form, or should not have. */
export async function outdatedCommands(
  credentials: Credentials,
  applicationId: string,
  ours: readonly Definition[],
): Promise<string[]> {
  const answer = await createRest(credentials).get(Routes.applicationCommands(applicationId));
  const theirs = z.array(z.looseObject({ name: z.string() })).parse(answer);
  const differing = ours.filter((definition) => !theirs.some((registered) => covers(registered, definition)));
  const leftover = theirs.filter(({ name }) => !ours.some((definition) => definition.name === name));
  return [...differing, ...leftover].map(({ name }) => name);
}
