import { setImmediate, setTimeout as sleep } from 'node:timers/promises';
import type { REST } from '@discordjs/rest';
import { type APIInteraction, ChannelType, RESTJSONErrorCodes as Code, Routes } from 'discord.js';
import type { Logger } from 'pino';
import { allBoards, currentBoard, dropBoard, placeBoard } from '#table/pipeline/board';
import type { Table } from '#table/pipeline/table';
import type { GameId } from '#table/protocol';
import { warning } from '#table/reply/present';
import { channelMention, url } from '#text';
import { inviteLink } from './application.ts';
import { retryDelay } from './failures.ts';
import { apiErrorOf, describeError } from './log.ts';
import type { CommandIds } from './markdown.ts';
import { payloadOf } from './payloads.ts';
import { channelIdOf, missingPermissions } from './requests.ts';
import type { Responder } from './respond.ts';
import type { Servers } from './servers.ts';
import { Underway } from './underway.ts';

/** Changes within this time are sent as one edit, to stay under Discord's rate limit for a channel. */
const COALESCE_MS = 1000;
/** Limits redrawing to five edits a second. Discord allows the whole bot 50 requests a second. */
const REDRAW_PAUSE_MS = 200;
const GONE: unknown[] = [Code.UnknownMessage, Code.UnknownChannel];
const FORBIDDEN: unknown[] = [Code.MissingAccess, Code.MissingPermissions];
/** A thread can be reopened, so the board is kept after these errors. */
const CLOSED = new Map<unknown, string>([
  [Code.InvalidActionOnArchivedThread, 'is archived. Post anything in it'],
  [Code.ThreadLocked, 'is locked. Unlock it'],
]);

/** Keeps each game's board current. A failure here never undoes the action that changed the board. */
export class Boards {
  /** The games whose boards need an edit. Each has its latest `Responder`, for telling a user if the edit fails. */
  readonly #due = new Map<GameId, Responder | undefined>();
  readonly #busy = new Set<GameId>();
  /** The players of these games have already been warned that the board's thread is closed. */
  readonly #told = new Set<GameId>();
  /** The games whose last edit failed, each with the timer of its next try. */
  readonly #failing = new Map<GameId, { failures: number; timer: NodeJS.Timeout }>();
  readonly #editing = new Underway();
  /** Only one board is drawn in each turn of the event loop, so that rolls are served in between. */
  #drawing = Promise.resolve();

  constructor(
    private readonly table: Table,
    private readonly rest: REST,
    private readonly servers: Servers,
    private readonly commandIds: CommandIds,
    private readonly log: Logger,
  ) {}

  /** Tells the user how to give the bot access to a channel. */
  #advice(interaction: APIInteraction, channelId: string): string {
    const where = channelMention(channelId);
    const again = 'then use /game board again.';
    if (this.servers.hasBot(interaction.guild_id ?? '') === false)
      return `This server has psibot’s commands but not the bot, which alone can keep a board current. Have a server manager open ${url(inviteLink(interaction.application_id))}, ${again}`;
    const here = channelIdOf(interaction) === channelId;
    const missing = here ? missingPermissions(interaction) : [];
    if (missing.length > 0)
      return `The bot needs ${missing.join(', ')} in ${where} to keep the board current. Grant that, ${again}`;
    if (here && interaction.channel?.type === ChannelType.PrivateThread)
      return `The bot is not a member of this private thread. Mention it in a message here, ${again}`;
    return `The bot has no access to ${where}. Use /game board there, and it will say what it lacks.`;
  }

  /** Edits a new board at once, since the game may have changed while the board was being posted. */
  async welcome(gameId: GameId, responder: Responder, messageId: string): Promise<void> {
    const { interaction } = responder;
    const channelId = channelIdOf(interaction);
    if (this.servers.hasBot(interaction.guild_id ?? '') !== false) {
      placeBoard(this.table, gameId, channelId, messageId);
      if (missingPermissions(interaction).length === 0) return this.refresh(gameId, responder);
    }
    await responder.followUp(warning(this.#advice(interaction, channelId)));
  }

  refresh(gameId: GameId, responder = this.#due.get(gameId)): void {
    this.#due.set(gameId, responder);
    if (this.#busy.has(gameId)) return;
    this.#busy.add(gameId);
    setTimeout(async () => {
      await this.#settle(gameId);
      this.#busy.delete(gameId);
      if (this.#due.has(gameId)) this.refresh(gameId);
    }, COALESCE_MS);
  }

  /** Redraws every board, since the bot may have stopped last time with edits still unsent. */
  async redrawAll(): Promise<void> {
    for (const { id, serverId } of allBoards(this.table)) {
      if (!this.servers.hasBot(serverId)) continue;
      this.refresh(id);
      await sleep(REDRAW_PAUSE_MS, undefined, { ref: false });
    }
  }

  async flush(): Promise<void> {
    for (const gameId of this.#failing.keys()) this.#due.set(gameId, this.#due.get(gameId));
    await Promise.all([this.#editing.finished(), ...[...this.#due.keys()].map((gameId) => this.#settle(gameId))]);
  }

  async #settle(gameId: GameId): Promise<void> {
    const responder = this.#due.get(gameId);
    if (this.#due.delete(gameId)) await this.#editing.add(this.#editOrRetryLater(gameId, responder));
  }

  async #editOrRetryLater(gameId: GameId, responder: Responder | undefined): Promise<void> {
    const { failures = 0, timer } = this.#failing.get(gameId) ?? {};
    clearTimeout(timer);
    this.#failing.delete(gameId);
    try {
      await this.#edit(gameId, responder);
    } catch (error) {
      const retryMs = retryDelay(failures + 1);
      this.log.warn({ game: gameId, error: describeError(error), retryMs }, 'board edit failed');
      const nextTry = setTimeout(() => this.refresh(gameId), retryMs).unref();
      this.#failing.set(gameId, { failures: failures + 1, timer: nextTry });
    }
  }

  /** If the board is gone, forbidden or in a closed thread, this warns the user. Any other failure throws. */
  async #edit(gameId: GameId, responder: Responder | undefined): Promise<void> {
    this.#drawing = this.#drawing.then(() => setImmediate());
    await this.#drawing;
    const board = currentBoard(this.table, gameId);
    if (!board) return;
    const { channelId, messageId, message } = board;
    const tell = async (advice: string): Promise<void> => {
      await responder?.followUp(warning(`That counted, but the board could not be updated. ${advice}`));
    };
    try {
      await this.rest.patch(Routes.channelMessage(channelId, messageId), { body: payloadOf(message, this.commandIds) });
      this.#told.delete(gameId);
    } catch (error) {
      const code = apiErrorOf(error)?.code;
      if (![...GONE, ...FORBIDDEN, ...CLOSED.keys()].includes(code)) throw error;
      // There is no user to tell. The next command will meet the same error and report it.
      if (!responder) return this.log.warn({ game: gameId, error: describeError(error) }, 'a board edit was refused');
      if (CLOSED.has(code)) {
        if (this.#told.has(gameId)) return;
        this.#told.add(gameId);
        const thread = channelMention(channelId);
        return tell(`Its thread ${thread} ${CLOSED.get(code)}, and the board catches up at the next action.`);
      }
      dropBoard(this.table, gameId, messageId);
      if (GONE.includes(code)) await tell('The board was deleted. /game board posts a new one.');
      else await tell(this.#advice(responder.interaction, channelId));
    }
  }
}
