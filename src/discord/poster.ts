// Posts what the outbox holds, and keeps the one timer for whatever falls due next.

import { randomUUID } from 'node:crypto';
import { setTimeout as sleep } from 'node:timers/promises';
import { type APIInteraction, RESTJSONErrorCodes as Code, type REST, Routes } from 'discord.js';
import type { Logger } from 'pino';
import { agenda, dueRequest, markPosted, postsOf, silence } from '../table/post/outbox.ts';
import type { GameId } from '../table/protocol.ts';
import type { Table } from '../table/table.ts';
import type { Boards } from './boards.ts';
import { apiErrorOf, attempt, describeError } from './log.ts';
import type { CommandIds } from './markdown.ts';
import { byLoudness, payloadOf } from './payloads.ts';
import type { Queue } from './queue.ts';
import { missingPermissions } from './requests.ts';
import { messageSchema } from './respond.ts';
import type { Servers } from './servers.ts';
import { Underway } from './underway.ts';

/** Together these keep to 20 requests a second, of the 50 that Discord allows the whole bot. */
const GAMES_AT_ONCE = 4;
const PAUSE_MS = 200;
const RETRY_MS = 30_000;
/** The timer is set afresh this often, in case the wall clock has jumped or a terminal has used the database. */
const LONGEST_SLEEP_MS = 10 * 60_000;

const NO_BOT = 'This server has psibot’s commands but not the bot. Have a server manager invite it.';
const NO_ACCESS =
  'It needs View Channel, Send Messages and Embed Links where the fight is, and in a private thread to be a member. Grant that.';
const LOCKED = 'The fight’s thread is locked. Unlock it, or play on in another channel.';
/** The refusals that no second try would get past. */
const OBSTACLES = new Map<unknown, string>([
  [Code.UnknownChannel, 'The fight’s channel is gone. Play on in another.'],
  [Code.MissingAccess, NO_ACCESS],
  [Code.MissingPermissions, NO_ACCESS],
  [Code.InvalidActionOnArchivedThread, LOCKED],
  [Code.ThreadLocked, LOCKED],
]);

export function obstacleToPosting(interaction: APIInteraction, servers: Servers): string | undefined {
  if (servers.hasBot(interaction.guild_id ?? '') === false) return NO_BOT;
  const missing = missingPermissions(interaction);
  return missing.length > 0 ? `It needs ${missing.join(', ')} where the fight is. Grant that.` : undefined;
}

export class Poster {
  #timer?: NodeJS.Timeout;
  #running = false;
  readonly #serving = new Set<GameId>();
  /** The games that met a passing failure, with when to try again. */
  readonly #resting = new Map<GameId, number>();
  readonly #underway = new Underway();

  constructor(
    private readonly table: Table,
    private readonly queue: Queue,
    private readonly boards: Boards,
    private readonly rest: REST,
    private readonly commandIds: CommandIds,
    private readonly log: Logger,
  ) {}

  start(): void {
    this.#running = true;
    this.wake();
  }

  async stop(): Promise<void> {
    this.#running = false;
    clearTimeout(this.#timer);
    await this.#underway.finished();
  }

  wake(): void {
    if (!this.#running) return;
    clearTimeout(this.#timer);
    const now = this.table.services.now();
    for (const [gameId, until] of this.#resting) if (until <= now) this.#resting.delete(gameId);
    let next = Math.min(now + LONGEST_SLEEP_MS, this.#resting.values().next().value ?? Infinity);
    try {
      for (const { gameId, dueAt } of agenda(this.table.services, GAMES_AT_ONCE + 1 + this.#resting.size)) {
        if (this.#serving.has(gameId) || this.#resting.has(gameId)) continue;
        if (dueAt > now) next = Math.min(next, dueAt);
        else if (this.#serving.size < GAMES_AT_ONCE) this.#underway.add(this.#serve(gameId));
      }
    } catch (error) {
      this.log.warn({ error: describeError(error) }, 'reading the outbox failed');
      next = now + RETRY_MS;
    }
    this.#timer = setTimeout(() => this.wake(), next - now);
  }

  async #serve(gameId: GameId): Promise<void> {
    this.#serving.add(gameId);
    const served = await attempt(this.log, 'posting', async () => {
      try {
        await this.#post(gameId);
        await this.#playDue(gameId);
        await this.#post(gameId);
      } catch (error) {
        const obstacle = OBSTACLES.get(apiErrorOf(error)?.code);
        if (!obstacle) throw error;
        silence(this.table.services, gameId, obstacle);
      }
      return true;
    });
    if (!served) this.#resting.set(gameId, this.table.services.now() + RETRY_MS);
    await sleep(PAUSE_MS);
    this.#serving.delete(gameId);
    this.wake();
  }

  async #playDue(gameId: GameId): Promise<void> {
    const request = this.#running && dueRequest(this.table.services, gameId);
    if (!request) return;
    // Typing needs what a post needs, so no turn is played that could not then be told. Any other failure proves nothing.
    await this.rest.post(Routes.channelTyping(request.channelId)).catch((error) => {
      if (OBSTACLES.has(apiErrorOf(error)?.code)) throw error;
    });
    const reply = await this.queue.submit({ request: { id: randomUUID(), ...request }, delayed: () => undefined });
    if (!reply?.ok) throw new Error('what fell due could not be played');
    for (const id of reply.staleBoards ?? []) this.boards.refresh(id);
  }

  async #post(gameId: GameId): Promise<void> {
    const { services } = this.table;
    for (const post of postsOf(services, gameId)) {
      const ids: (string | undefined)[] = [];
      for (const [part, message] of byLoudness(post.message).entries()) {
        const body = { ...payloadOf(message, this.commandIds), nonce: `${post.nonce}${part}`, enforce_nonce: true };
        ids.push(
          messageSchema.safeParse(await this.rest.post(Routes.channelMessages(post.channelId), { body })).data?.id,
        );
        await sleep(PAUSE_MS);
      }
      markPosted(services, gameId, post, ids[0]);
    }
  }
}
