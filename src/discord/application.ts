import { REST } from '@discordjs/rest';
import { PermissionFlagsBits, PermissionsBitField, Routes } from 'discord.js';
import { z } from 'zod';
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

function restFor({ token, api }: Credentials): REST {
  return new REST({ api }).setToken(token);
}

export function inviteLink(applicationId: string): string {
  const permissions = new PermissionsBitField(Object.values(BOARD_PERMISSIONS)).bitfield;
  return `https://discord.com/oauth2/authorize?client_id=${applicationId}&scope=bot+applications.commands&permissions=${permissions}`;
}

export async function register(credentials: Credentials, applicationId: string, body: Definition[]): Promise<void> {
  await restFor(credentials).put(Routes.applicationCommands(applicationId), { body });
}

export async function fetchApplication(credentials: Credentials): Promise<{ id: string; name: string }> {
  return z
    .object({ id: z.string(), name: z.string() })
    .parse(await restFor(credentials).get(Routes.currentApplication()));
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
  const answer = await restFor(credentials).get(Routes.applicationCommands(applicationId));
  const theirs = z.array(z.looseObject({ name: z.string() })).parse(answer);
  const differing = ours.filter((definition) => !theirs.some((registered) => covers(registered, definition)));
  const leftover = theirs.filter(({ name }) => !ours.some((definition) => definition.name === name));
  return [...differing, ...leftover].map(({ name }) => name);
}
