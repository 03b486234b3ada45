import type { REST } from '@discordjs/rest';
import { PermissionFlagsBits, PermissionsBitField, Routes } from 'discord.js';
import { z } from 'zod';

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
export async function fetchApplication(rest: REST): Promise<{ id: string; name: string; faults: string[] }> {
  const found = applicationSchema.parse(await rest.get(Routes.currentApplication()));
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
