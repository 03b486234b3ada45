import {
  type APIApplicationCommandAutocompleteInteraction,
  type APIInteraction,
  ApplicationCommandType,
  InteractionResponseType,
  InteractionType,
  SnowflakeUtil,
} from 'discord.js';
import type { Logger } from 'pino';
import { LIMITS, MIB } from '#table/archive/archive';
import { suggest } from '#table/pipeline/queries';
import type { Table } from '#table/pipeline/table';
import type { Reply, Request } from '#table/protocol';
import { afterErasing, plainRefusal } from '#table/reply/present';
import type { Boards } from './boards.ts';
import type { DiscordClock } from './clock.ts';
import { attempt, describeError } from './log.ts';
import type { CommandIds } from './markdown.ts';
import { choicesOf } from './payloads.ts';
import { obstacleToPosting, type Poster } from './poster.ts';
import type { Queue } from './queue.ts';
import {
  type Answerable,
  channelIdOf,
  focusedIn,
  isLocked,
  originOf,
  requestOf,
  typedIn,
  uploadIn,
  userIdOf,
} from './requests.ts';
import { Responder } from './respond.ts';
import type { ReplyClients } from './rest.ts';
import type { Servers } from './servers.ts';
import type { Sweeper } from './sweeper.ts';

/** Discord accepts no answer to an interaction that is older than this. */
const OLDEST_MS = 3000;

export interface BotParts {
  table: Table;
  queue: Queue;
  boards: Boards;
  servers: Servers;
  sweeper: Sweeper;
  poster: Poster;
  clock: DiscordClock;
  clients: ReplyClients;
  commandIds: CommandIds;
  log: Logger;
}

const UNREADABLE = 'Discord sent that in a form that the bot cannot read, so nothing was changed. Tell the host.';

/** Games are found by channel id and roles by user id, so an interaction that lacks either id must be refused. */
function faultInOrigin(interaction: APIInteraction): string | undefined {
  if (!interaction.guild_id) return 'Games are played in a server’s channels. Use the command there.';
  if (!channelIdOf(interaction)) return 'Discord did not say which channel this is, so nothing was changed. Try again.';
  if (!userIdOf(interaction)) return 'Discord did not say who you are, so nothing was changed. Try again.';
  return undefined;
}

function obstacleTo(interaction: Answerable): string | undefined {
  if (isLocked(interaction))
    return 'This thread is locked, so the bot could not answer in it, and nothing was changed. Unlock it, or play in another channel: /game move brings a game there.';
  if ((uploadIn(interaction)?.size ?? 0) > LIMITS.packedBytes)
    return `That file is over the limit of ${LIMITS.packedBytes / MIB} MiB. Use a smaller one. For a game that large, ask the host to use psibot import.`;
  return undefined;
}

function read({ servers, log }: BotParts, interaction: Answerable): { request: Request; url?: string } | string {
  try {
    const refusal = faultInOrigin(interaction) ?? obstacleTo(interaction);
    if (refusal) return refusal;
    const request = requestOf(interaction, obstacleToPosting(interaction, servers));
    return { request, url: uploadIn(interaction)?.url };
  } catch (error) {
    log.warn({ error: describeError(error) }, 'reading an interaction failed');
    return UNREADABLE;
  }
}

async function run(parts: BotParts, interaction: Answerable, responder: Responder): Promise<Reply | undefined> {
  const { queue, sweeper } = parts;
  const task = read(parts, interaction);
  if (typeof task === 'string') return plainRefusal(task);
  const reply = await queue.submit({ delayed: () => responder.expectDelay(), ...task });
  if (!reply?.erased) return reply;
  responder.expectDelay();
  return afterErasing(reply, await sweeper.finishErasing());
}

async function answer(parts: BotParts, interaction: Answerable, responder: Responder): Promise<void> {
  const { table, boards, log } = parts;
  const reply = await run(parts, interaction, responder);
  log.debug(
    { interaction: interaction.id, ok: reply?.ok, game: reply?.gameId, entry: reply?.entry },
    reply ? 'handled' : 'duplicate ignored',
  );
  for (const gameId of reply?.staleBoards ?? []) boards.refresh(gameId, responder);
  const { messageId, unheard } = await responder.respond(reply);
  if (reply?.owed) await attempt(log, 'settling pings', () => parts.poster.settle(reply, unheard));
  if (reply?.rescheduled || unheard.length > 0) parts.poster.wake();
  if (!messageId || reply?.gameId === undefined) return;
  if (reply.entry !== undefined) table.link(reply.gameId, reply.entry, messageId);
  if (reply.board) await boards.welcome(reply.gameId, responder, messageId);
}

async function autocomplete(
  { table, log }: BotParts,
  interaction: APIApplicationCommandAutocompleteInteraction,
  responder: Responder,
): Promise<void> {
  const choices = await attempt(log, 'autocomplete', () =>
    faultInOrigin(interaction)
      ? []
      : suggest(table, originOf(interaction), typedIn(interaction), focusedIn(interaction)),
  );
  await responder.callBack(InteractionResponseType.ApplicationCommandAutocompleteResult, {
    choices: choicesOf(choices ?? []),
  });
}

function isAnswerable(interaction: APIInteraction): interaction is Answerable {
  if (interaction.type === InteractionType.ApplicationCommand)
    return (interaction.data?.type ?? ApplicationCommandType.ChatInput) === ApplicationCommandType.ChatInput;
  return interaction.type === InteractionType.MessageComponent || interaction.type === InteractionType.ModalSubmit;
}

export async function handleInteraction(parts: BotParts, interaction: APIInteraction): Promise<void> {
  const { clock, servers, clients, commandIds, log } = parts;
  const ageMs = clock.ageOf(SnowflakeUtil.timestampFrom(interaction.id));
  const responder = new Responder(interaction, clients, commandIds, log);
  if (interaction.guild_id) servers.heardFrom(interaction.guild_id);
  if (ageMs >= OLDEST_MS) {
    // A resumed connection replays old interactions. Acting on one would change a game with no reply to show it.
    log.warn({ interaction: interaction.id, ageMs }, 'dropped an interaction too old to answer');
    await clock.check();
  } else if (interaction.type === InteractionType.ApplicationCommandAutocomplete) {
    await autocomplete(parts, interaction, responder);
  } else if (isAnswerable(interaction)) {
    await answer(parts, interaction, responder);
  }
}
