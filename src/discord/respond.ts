import type { RawFile } from '@discordjs/rest';
import {
  type APIInteraction,
  type APIMessage,
  InteractionResponseType as Callback,
  ComponentType,
  InteractionType,
  MessageFlags,
  RESTJSONErrorCodes,
  Routes,
} from 'discord.js';
import type { Logger } from 'pino';
import { z } from 'zod';
import type { Message, Reply } from '#table/protocol';
import { warning } from '#table/reply/present';
import { apiErrorOf, attempt } from './log.ts';
import type { CommandIds } from './markdown.ts';
import { modalOf, payloadOf, splitByPings } from './payloads.ts';
import type { ReplyClients } from './rest.ts';

/** A reply is deferred only after this long, since Discord throttles the edits that follow a deferral. */
const DEFER_AFTER_MS = 500;
const NO_PINGS = { allowed_mentions: { parse: [] } };

const callbackSchema = z.object({ interaction: z.object({ response_message_id: z.string().optional() }) });
export const messageSchema = z.object({ id: z.string() });

interface Sent {
  /** The public message's id. It is set only if the message shows a journal entry or the board. */
  messageId?: string;
  /** The users whose pings may not have been shown. */
  unheard: string[];
}

/** Discord opens a form only as a first response, and not after a deferral. */
const TOO_LATE_FOR_FORM = warning('The game was busy, so the form could not open. Press or pick it again.');
const NOT_UPLOADED = warning(
  'The file could not be uploaded. Try the command again, or ask the host to use psibot export.',
);

export class Responder {
  readonly #receivedAt = performance.now();
  #timer?: NodeJS.Timeout;
  #deferral?: Promise<unknown>;

  constructor(
    readonly interaction: APIInteraction,
    private readonly clients: ReplyClients,
    private readonly commandIds: CommandIds,
    private readonly log: Logger,
  ) {}

  #addressed(message: Message): object {
    const payload = payloadOf(message, this.commandIds);
    if (message.private) payload.flags = MessageFlags.Ephemeral;
    return payload;
  }

  callBack(type: Callback, data?: object, withResponse = false): Promise<unknown> {
    const { id, token } = this.interaction;
    const query = new URLSearchParams({ with_response: String(withResponse) });
    const body = { type, data };
    return this.clients.responses.post(Routes.interactionCallback(id, token), { body, auth: false, query });
  }

  /** The message whose button, list or form was used. Only a private one may be edited, since a page may hold secrets. */
  get #privateSource(): APIMessage | undefined {
    const { message } = this.interaction;
    return (message?.flags ?? 0) & MessageFlags.Ephemeral ? message : undefined;
  }

  /**
   * Discord's client keeps a list's last pick until its message is updated, and sends nothing if that is picked again.
   * So a pick always updates its message, if only with the lists that the message already has.
   */
  #panelAfter({ panel }: Reply): object | undefined {
    const { type, data } = this.interaction;
    const source = this.#privateSource;
    if (source && panel) return payloadOf(panel, this.commandIds);
    const isPick = type === InteractionType.MessageComponent && data.component_type === ComponentType.StringSelect;
    return source && isPick ? { embeds: source.embeds, components: source.components, ...NO_PINGS } : undefined;
  }

  /** Defers the reply if it is not ready in time. The deferral is private, in case the reply is private too. */
  expectDelay(): void {
    const defer = (): Promise<unknown> =>
      this.#privateSource
        ? this.callBack(Callback.DeferredMessageUpdate)
        : this.callBack(Callback.DeferredChannelMessageWithSource, { flags: MessageFlags.Ephemeral });
    const waitMs = Math.max(0, this.#receivedAt + DEFER_AFTER_MS - performance.now());
    this.#timer ??= setTimeout(() => {
      this.#deferral = attempt(this.log, 'deferral', defer);
    }, waitMs);
  }

  async #post(body: object, files?: RawFile[]): Promise<string | undefined> {
    const { application_id: id, token } = this.interaction;
    const query = new URLSearchParams({ wait: 'true' });
    const client = files ? this.clients.uploads : this.clients.followUps;
    const posted = await client.post(Routes.webhook(id, token), { body, files, auth: false, query });
    return messageSchema.safeParse(posted).data?.id;
  }

  /** Returns true if Discord confirmed the message. */
  async followUp(message: Message): Promise<boolean> {
    return (await attempt(this.log, 'follow-up', () => this.#post(this.#addressed(message)))) !== undefined;
  }

  get #original(): `/${string}` {
    return Routes.webhookMessage(this.interaction.application_id, this.interaction.token);
  }

  /** Checks whether a response was shown despite an error. Discord may accept a response and then refuse its retry. */
  async #shownAfterAll(error: unknown): Promise<string | undefined> {
    const shown = await this.clients.responses.get(this.#original, { auth: false }).catch(() => undefined);
    const id = messageSchema.safeParse(shown).data?.id;
    if (!id && apiErrorOf(error)?.code !== RESTJSONErrorCodes.InteractionHasAlreadyBeenAcknowledged) throw error;
    return id;
  }

  #edit(body: object): Promise<unknown> {
    return this.clients.responses.patch(this.#original, { body, auth: false });
  }

  async #updateSource(body: object): Promise<undefined> {
    await this.#deferral;
    await (this.#deferral ? this.#edit(body) : this.callBack(Callback.UpdateMessage, body));
  }

  /** Sends the reply's first message. Returns its id only if it is public and shows a journal entry or the board. */
  async #first(reply: Reply, message: Message): Promise<string | undefined> {
    if (reply.paged && this.#privateSource) return this.#updateSource(payloadOf(message, this.commandIds));
    const panel = this.#panelAfter(reply);
    if (panel) await attempt(this.log, 'panel', () => this.#updateSource(panel));
    if (!panel && !this.#deferral) return this.#asFirstResponse(reply, message);
    await this.#deferral;
    if (!this.#privateSource) {
      // Replace the private “thinking” message first. Otherwise Discord would make the follow-up private too.
      await this.#edit(message.private ? payloadOf(message, this.commandIds) : { content: 'Done.', ...NO_PINGS });
      if (message.private) return undefined;
    }
    const id = await this.#post(this.#addressed(message));
    return message.private ? undefined : id;
  }

  async #asFirstResponse(reply: Reply, message: Message): Promise<string | undefined> {
    const wanted = !message.private && (reply.entry !== undefined || reply.board === true);
    const id = await this.callBack(Callback.ChannelMessageWithSource, this.#addressed(message), wanted).then(
      (response) => callbackSchema.safeParse(response).data?.interaction.response_message_id,
      (error) => this.#shownAfterAll(error),
    );
    return wanted ? id : undefined;
  }

  /** If one message fails, the others are still sent, because the action is already committed. */
  async respond(reply: Reply | undefined): Promise<Sent> {
    clearTimeout(this.#timer);
    if (!reply) return { unheard: [] };
    const { form, file } = reply;
    if (form && this.interaction.type !== InteractionType.ModalSubmit && !this.#deferral) {
      await attempt(this.log, 'form', () => this.callBack(Callback.Modal, modalOf(form)));
      // The user may close the form without sending it.
      const panel = this.#panelAfter(reply);
      if (panel) await attempt(this.log, 'panel', () => this.#edit(panel));
      return { unheard: [] };
    }
    const [message = TOO_LATE_FOR_FORM, ...rest] = reply.messages.flatMap(splitByPings);
    const first = await attempt(this.log, 'reply', async () => ({ messageId: await this.#first(reply, message) }));
    const unheard = first ? [] : [...(message.pings ?? [])];
    for (const next of rest) if (!(await this.followUp(next))) unheard.push(...(next.pings ?? []));
    if (file) {
      // The file goes in a follow-up, since an upload can take longer than the three seconds of a first response.
      const body = { flags: MessageFlags.Ephemeral, attachments: [{ id: 0, filename: file.name }], ...NO_PINGS };
      const sent = await attempt(this.log, 'upload', () => this.#post(body, [{ name: file.name, data: file.bytes }]));
      if (!sent) await this.followUp(NOT_UPLOADED);
    }
    return { ...first, unheard };
  }
}
