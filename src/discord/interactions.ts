import { type APIInteraction, InteractionResponseType, InteractionType, SnowflakeUtil } from 'discord.js';
import type { Logger } from 'pino';
import type { Table } from '#table/pipeline/table';
import type { Reply } from '#table/protocol';
import { afterErasing, plainRefusal } from '#table/reply/present';
import type { Boards } from './boards.ts';
import type { DiscordClock } from './clock.ts';
import { attempt } from './log.ts';
import type { CommandIds } from './markdown.ts';
import { choicesOf } from './payloads.ts';
import type { Poster } from './poster.ts';
import type { Queue } from './queue.ts';
import { type Answerable, isAnswerable, readRequest, suggestionsFor } from './requests.ts';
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

async function run(parts: BotParts, interaction: Answerable, responder: Responder): Promise<Reply | undefined> {
  const { queue, sweeper, servers, log } = parts;
  const task = readRequest(interaction, servers, log);
  if (typeof task === 'string') return plainRefusal(task);
  const reply = await queue.submit({ delayed: () => responder.expectDelay(), ...task });
  if (!reply?.erased) return reply;
  responder.expectDelay();
  return afterErasing(reply, await sweeper.finishErasing());
}

async function answer(parts: BotParts, interaction: Answerable, responder: Responder): Promise<void> {
  const { table, boards, log } = parts;
  const reply = await run(parts, interaction, responder);
  const outcome = { interaction: interaction.id, ok: reply?.ok, game: reply?.gameId, entry: reply?.entry };
  log.debug(outcome, reply ? 'handled' : 'duplicate ignored');
  for (const gameId of reply?.staleBoards ?? []) boards.refresh(gameId, responder);
  const { messageId, unheard } = await responder.respond(reply);
  if (reply?.owed) await attempt(log, 'settling pings', () => parts.poster.settle(reply, unheard));
  if (reply?.rescheduled || unheard.length > 0) parts.poster.wake();
  if (!messageId || reply?.gameId === undefined) return;
  if (reply.entry !== undefined) table.link(reply.gameId, reply.entry, messageId);
  if (reply.board) await boards.welcome(reply.gameId, responder, messageId);
}

export async function handleInteraction(parts: BotParts, interaction: APIInteraction): Promise<void> {
  const { table, clock, servers, clients, commandIds, log } = parts;
  const ageMs = clock.ageOf(SnowflakeUtil.timestampFrom(interaction.id));
  const responder = new Responder(interaction, clients, commandIds, log);
  if (interaction.guild_id) servers.heardFrom(interaction.guild_id);
  if (ageMs >= OLDEST_MS) {
    // A resumed connection replays old interactions. Acting on one would change a game with no reply to show it.
    log.warn({ interaction: interaction.id, ageMs }, 'dropped an interaction too old to answer');
    await clock.check();
  } else if (interaction.type === InteractionType.ApplicationCommandAutocomplete) {
    const choices = choicesOf((await attempt(log, 'autocomplete', () => suggestionsFor(table, interaction))) ?? []);
    await responder.callBack(InteractionResponseType.ApplicationCommandAutocompleteResult, { choices });
  } else if (isAnswerable(interaction)) {
    await answer(parts, interaction, responder);
  }
}
