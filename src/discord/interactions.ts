import { type AutocompleteInteraction, type Interaction, MessageFlags } from 'discord.js';
import type { Logger } from 'pino';
import { Refusal } from '../rules/refusal.ts';
import { suggest } from '../table/look.ts';
import { type Reply, requireUploadable } from '../table/protocol.ts';
import { plainRefusal } from '../table/reply/present.ts';
import type { Table } from '../table/table.ts';
import type { Boards } from './boards.ts';
import { attempt } from './log.ts';
import { choicesOf } from './payloads.ts';
import type { Queue } from './queue.ts';
import { type Answerable, download, originOf, requestOf, typedIn, uploadIn } from './requests.ts';
import { respond } from './respond.ts';

/** Discord's three seconds, and room for a host whose clock is a little off. */
const OLDEST_MS = 10_000;

export interface Services {
  table: Table;
  queue: Queue;
  boards: Boards;
  log: Logger;
}

/** Only a command with a file is deferred, since the file must be fetched before the table can begin. */
async function run({ queue, log }: Services, interaction: Answerable): Promise<{ reply?: Reply; deferred: boolean }> {
  const upload = uploadIn(interaction);
  let deferred = false;
  try {
    if (!interaction.inGuild()) throw new Refusal('Games are played in a server’s channels. Use the command there.');
    if (!upload) return { reply: await queue.submit(requestOf(interaction)), deferred };
    requireUploadable(upload.attachment.size);
    deferred = true;
    await attempt(log, 'deferral', () => interaction.deferReply({ flags: MessageFlags.Ephemeral }));
    return {
      reply: await queue.submit(requestOf(interaction, { [upload.name]: await download(upload.attachment) })),
      deferred,
    };
  } catch (error) {
    if (!(error instanceof Refusal)) throw error;
    return { reply: plainRefusal(error.message), deferred };
  }
}

async function answer(services: Services, interaction: Answerable): Promise<void> {
  const { table, boards, log } = services;
  const { reply, deferred } = await run(services, interaction);
  log.debug(
    { interaction: interaction.id, ok: reply?.ok, game: reply?.gameId, entry: reply?.entry },
    reply ? 'handled' : 'duplicate ignored',
  );
  if (!reply) return;
  for (const gameId of reply.staleBoards ?? []) boards.refresh(gameId, interaction);
  const messageId = await respond(log, interaction, reply, deferred);
  if (!messageId || reply.gameId === undefined) return;
  if (reply.entry !== undefined) table.link(reply.gameId, reply.entry, messageId);
  if (reply.board) await boards.welcome(reply.gameId, interaction, messageId);
}

async function autocomplete({ table, log }: Services, interaction: AutocompleteInteraction): Promise<void> {
  const { name } = interaction.options.getFocused(true);
  const choices = await attempt(log, 'autocomplete', () =>
    suggest(table.house, originOf(interaction), typedIn(interaction), name),
  );
  await interaction.respond(choicesOf(choices ?? []));
}

export async function handleInteraction(services: Services, interaction: Interaction): Promise<void> {
  const ageMs = Date.now() - interaction.createdTimestamp;
  if (ageMs > OLDEST_MS) {
    // A resumed connection replays what it missed. Acting on that would change a game with nobody told.
    services.log.warn(
      { interaction: interaction.id, ageMs },
      'dropped an interaction too old to answer; if all are, set the clock',
    );
  } else if (interaction.isAutocomplete()) {
    await autocomplete(services, interaction);
  } else if (interaction.isChatInputCommand() || interaction.isButton() || interaction.isModalSubmit()) {
    await answer(services, interaction);
  }
}
