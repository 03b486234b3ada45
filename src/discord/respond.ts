import { InteractionResponseType as Callback, MessageFlags, Routes } from 'discord.js';
import type { Logger } from 'pino';
import { z } from 'zod';
import type { Message, Reply } from '../table/protocol.ts';
import { attempt } from './log.ts';
import { modalOf, type Payload, payloadOf } from './payloads.ts';
import type { Answerable } from './requests.ts';

const responseSchema = z.object({ interaction: z.object({ response_message_id: z.string().optional() }) });

function addressed(message: Message): Payload & { flags?: MessageFlags.Ephemeral } {
  return { ...payloadOf(message), flags: message.private ? MessageFlags.Ephemeral : undefined };
}

/** `interaction.reply` would rebuild a payload that is already in Discord's form, and the answer too: a fifth of a command's time. */
function callBack(
  { client, id, token }: Answerable,
  type: Callback,
  data: Payload,
  withResponse = false,
): Promise<unknown> {
  const query = new URLSearchParams({ with_response: String(withResponse) });
  return client.rest.post(Routes.interactionCallback(id, token), { body: { type, data }, auth: false, query });
}

/** The first response. Returns the id of a public message that the log or the board needs. */
async function first(interaction: Answerable, reply: Reply, message: Message): Promise<string | undefined> {
  // Only a private message may be turned in place: its next page can hold what the channel must not see.
  if (reply.paged && interaction.isButton() && interaction.message.flags.has(MessageFlags.Ephemeral)) {
    await callBack(interaction, Callback.UpdateMessage, payloadOf(message));
    return undefined;
  }
  const wanted = !message.private && (reply.entry !== undefined || reply.board === true);
  const response = await callBack(interaction, Callback.ChannelMessageWithSource, addressed(message), wanted);
  return wanted ? responseSchema.safeParse(response).data?.interaction.response_message_id : undefined;
}

/** A deferral was private, and its placeholder must be filled before a follow-up can be public. */
async function firstAfterDeferral({ webhook }: Answerable, message: Message): Promise<string | undefined> {
  await webhook.editMessage('@original', message.private ? payloadOf(message) : { content: 'Done.' });
  return message.private ? undefined : (await webhook.send(addressed(message))).id;
}

export async function followUp(log: Logger, { webhook }: Answerable, message: Message): Promise<void> {
  await attempt(log, 'follow-up', () => webhook.send(addressed(message)));
}

/**
 * Sends a reply that is already committed. Discord reports some replies as failed that it has
 * shown, so a failure is logged and the rest is sent all the same.
 */
export async function respond(
  log: Logger,
  interaction: Answerable,
  reply: Reply,
  deferred: boolean,
): Promise<string | undefined> {
  const { form, file } = reply;
  const [message, ...rest] = reply.messages;
  if (form && !interaction.isModalSubmit() && !deferred) {
    await attempt(log, 'form', () => interaction.showModal(modalOf(form)));
    return undefined;
  }
  if (!message) return undefined;
  const messageId = await attempt(log, 'reply', () =>
    deferred ? firstAfterDeferral(interaction, message) : first(interaction, reply, message),
  );
  for (const next of rest) await followUp(log, interaction, next);
  if (file) {
    // An upload can outlast the three seconds that a first response has.
    const flags = MessageFlags.Ephemeral;
    const sent = await attempt(log, 'upload', () =>
      interaction.webhook.send({ files: [{ name: file.name, attachment: file.bytes }], flags }),
    );
    if (!sent)
      await attempt(log, 'follow-up', () =>
        interaction.webhook.send({ content: 'The file could not be uploaded. Try the command again.', flags }),
      );
  }
  return messageId;
}
