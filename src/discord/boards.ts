import { type Client, RESTJSONErrorCodes as Code, Routes } from 'discord.js';
import type { Logger } from 'pino';
import { currentBoard, dropBoard, placeBoard } from '../table/board.ts';
import { channelMention } from '../table/reply/markup.ts';
import { warning } from '../table/reply/present.ts';
import type { House } from '../table/visit.ts';
import { BOARD_PERMISSIONS } from './application.ts';
import { apiErrorOf, attempt } from './log.ts';
import { payloadOf } from './payloads.ts';
import type { Answerable } from './requests.ts';
import { followUp } from './respond.ts';
import { Underway } from './underway.ts';

/** A busy round becomes one edit, well inside Discord's rate limit for a channel. */
const COALESCE_MS = 1000;
const GONE: unknown[] = [Code.UnknownMessage, Code.UnknownChannel];
const FORBIDDEN: unknown[] = [Code.MissingAccess, Code.MissingPermissions];

/** The permissions that a board needs and the bot lacks where this interaction happened. */
function missingPermissions({ appPermissions, channel }: Answerable): string[] {
  const needless = channel?.isThread() ? 'Send Messages' : 'Send Messages in Threads';
  return Object.entries(BOARD_PERMISSIONS).flatMap(([name, bit]) =>
    name === needless || appPermissions.has(bit) ? [] : [name],
  );
}

function permissionAdvice(names: readonly string[], channelId: string): string {
  return `The bot needs ${names.join(', ')} in ${channelMention(channelId)} to keep the board current. Grant that, then use /game board again.`;
}

/** Keeps each game's board current. Whatever goes wrong here, the action behind it has already counted. */
export class Boards {
  /** For each game that is due an edit, the newest interaction: the way to tell the table of trouble. */
  readonly #due = new Map<number, Answerable>();
  readonly #busy = new Set<number>();
  readonly #editing = new Underway();

  constructor(
    private readonly house: House,
    private readonly client: Client,
    private readonly log: Logger,
  ) {}

  /** Play may have gone on while a new board was being posted, so it is edited once at the start. */
  async welcome(gameId: number, interaction: Answerable, messageId: string): Promise<void> {
    placeBoard(this.house, gameId, interaction.channelId ?? '', messageId);
    const missing = missingPermissions(interaction);
    if (missing.length === 0) this.refresh(gameId, interaction);
    else await followUp(this.log, interaction, warning(permissionAdvice(missing, interaction.channelId ?? '')));
  }

  refresh(gameId: number, interaction: Answerable): void {
    this.#due.set(gameId, interaction);
    if (this.#busy.has(gameId)) return;
    this.#busy.add(gameId);
    setTimeout(async () => {
      await this.#settle(gameId);
      this.#busy.delete(gameId);
      const newer = this.#due.get(gameId);
      if (newer) this.refresh(gameId, newer);
    }, COALESCE_MS);
  }

  async flush(): Promise<void> {
    await Promise.all([this.#editing.finished(), ...[...this.#due.keys()].map((gameId) => this.#settle(gameId))]);
  }

  async #settle(gameId: number): Promise<void> {
    const interaction = this.#due.get(gameId);
    this.#due.delete(gameId);
    if (interaction) await this.#editing.add(attempt(this.log, 'board edit', () => this.#edit(gameId, interaction)));
  }

  async #edit(gameId: number, interaction: Answerable): Promise<void> {
    const board = currentBoard(this.house, gameId);
    if (!board) return;
    const { channelId, messageId, message } = board;
    try {
      await this.client.rest.patch(Routes.channelMessage(channelId, messageId), {
        body: payloadOf(message),
      });
    } catch (error) {
      const code = apiErrorOf(error)?.code;
      if (![...GONE, ...FORBIDDEN].includes(code)) throw error;
      dropBoard(this.house, gameId, messageId);
      const known = interaction.channelId === channelId ? missingPermissions(interaction) : [];
      const advice = GONE.includes(code)
        ? 'The board was deleted. /game board posts a new one.'
        : permissionAdvice(known.length > 0 ? known : Object.keys(BOARD_PERMISSIONS), channelId);
      await followUp(this.log, interaction, warning(`That counted, but the board could not be updated. ${advice}`));
    }
  }
}
