// Sends the posts in the outbox, and keeps a single timer for the next task that is due.

import { randomUUID } from 'node:crypto';
import { setTimeout as sleep } from 'node:timers/promises';
import type { REST } from '@discordjs/rest';
import { RESTJSONErrorCodes as Code, Routes } from 'discord.js';
import type { Logger } from 'pino';
import { z } from 'zod';
import type { Table } from '#table/pipeline/table';
import { agenda, dueRequest, markPosted, type Post, postsOf } from '#table/post/outbox';
import { giveUpPost, settlePings } from '#table/post/pings';
import type { GameId, Reply } from '#table/protocol';
import type { Boards } from './boards.ts';
import { isTemporary, isTokenRejected, rateLimitMs } from './failures.ts';
import { apiErrorOf, attempt, describeError } from './log.ts';
import type { CommandIds } from './markdown.ts';
import { payloadOf, splitByPings } from './payloads.ts';
import type { Queue } from './queue.ts';
import { messageSchema } from './respond.ts';
import { Underway } from './underway.ts';

/** These two values limit posting to 20 requests a second, of the 50 that Discord allows the whole bot. */
const GAMES_AT_ONCE = 4;
const PAUSE_MS = 200;
const SETTLE_MS = 1000;
const RETRY_MS = 30_000;
/** The timer is reset this often, in case the system time has jumped or another process has changed a game. */
const LONGEST_SLEEP_MS = 10 * 60_000;

const NO_ACCESS =
  'It needs View Channel, Send Messages and Embed Links where the game is played, and in a private thread to be a member. Grant that.';
const LOCKED = 'That thread is locked. Unlock it, or play on in another channel.';

/** These errors block every post in the channel. Each maps to advice for the user. */
const OBSTACLES = new Map<unknown, string>([
  [Code.UnknownChannel, 'That channel is gone. Play on in another.'],
  [Code.MissingAccess, NO_ACCESS],
  [Code.MissingPermissions, NO_ACCESS],
  [Code.InvalidActionOnArchivedThread, LOCKED],
  [Code.ThreadLocked, LOCKED],
]);

const REASONS = new Map<unknown, string>([
  [40_058, 'A forum takes messages only inside its posts. Play on in one of them.'],
  [Code.MessageWasBlockedByAutomaticModeration, 'The server’s AutoMod blocked it.'],
]);

export function reasonFor(code: unknown): string {
  const known = OBSTACLES.get(code) ?? REASONS.get(code);
  return known ?? `Discord refused it with code ${code}. Tell the host if that keeps happening.`;
}

export class Poster {
  #timer?: NodeJS.Timeout;
  #settling?: NodeJS.Timeout;
  #running = false;
  readonly #serving = new Set<GameId>();
  /** The games whose posting failed temporarily, each with the time of its next try. */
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
    clearTimeout(this.#settling);
    await this.#underway.finished();
  }

  /**
   * Settles the backup copy of a reply's pings. If all were shown, deleting the copy can share another write's disk sync.
   * Should that deletion be lost, the poster finds the reply on Discord and does not ping twice.
   */
  settle(reply: Reply, unheard: readonly string[]): void {
    const { services } = this.table;
    if (unheard.length > 0) {
      settlePings(services, reply, unheard);
      return;
    }
    this.table.defer(() => settlePings(services, reply, []));
    this.#settling ??= setTimeout(() => {
      this.#settling = undefined;
      const save = (): void => services.sql.atomically(() => this.table.saveDeferred());
      this.#underway.add(attempt(this.log, 'settling pings', save));
    }, SETTLE_MS);
  }

  wake(): void {
    if (!this.#running) return;
    clearTimeout(this.#timer);
    const now = this.table.services.now();
    for (const [gameId, until] of this.#resting) if (until <= now) this.#resting.delete(gameId);
    let next = Math.min(now + LONGEST_SLEEP_MS, ...this.#resting.values());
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
    try {
      await this.#post(gameId);
      await this.#playDue(gameId);
      await this.#post(gameId);
    } catch (error) {
      const limitMs = rateLimitMs(error);
      const retryMs = limitMs ?? RETRY_MS;
      if (limitMs !== undefined) this.log.warn({ game: gameId, retryMs }, 'posting is rate limited');
      else this.log.warn({ game: gameId, retryMs, error: describeError(error) }, 'posting failed');
      this.#resting.set(gameId, this.table.services.now() + retryMs);
    }
    await sleep(PAUSE_MS);
    this.#serving.delete(gameId);
    this.wake();
  }

  async #playDue(gameId: GameId): Promise<void> {
    const request = this.#running && dueRequest(this.table.services, gameId);
    if (!request) return;
    const reply = await this.queue.submit({ request: { id: randomUUID(), ...request }, delayed: () => undefined });
    if (!reply?.ok) throw new Error('what fell due could not be played');
    for (const id of reply.staleBoards ?? []) this.boards.refresh(id);
  }

  /** Fetches a reply, to learn whether its pings were shown before a crash. Discord allows this for 15 minutes. */
  async #shownReply(receipt: string): Promise<{ id: string; content: string } | undefined> {
    const found = await this.rest.get(`/${receipt.slice(1)}`, { auth: false }).catch((error) => {
      if (isTemporary(error)) throw error;
    });
    return messageSchema.extend({ content: z.string() }).safeParse(found).data;
  }

  /** Returns the id of the post's first message. */
  async #send({ channelId, nonce, message, receipt }: Post): Promise<string | undefined> {
    const shown = receipt ? await this.#shownReply(receipt) : undefined;
    const ids: (string | undefined)[] = [];
    for (const [index, part] of splitByPings(message).entries()) {
      if (shown && part.pings?.every((userId) => shown.content.includes(`<@${userId}>`))) {
        ids.push(shown.id);
        continue;
      }
      if (index > 0) await sleep(PAUSE_MS);
      const body = { ...payloadOf(part, this.commandIds), nonce: `${nonce}${index}`, enforce_nonce: true };
      ids.push(messageSchema.safeParse(await this.rest.post(Routes.channelMessages(channelId), { body })).data?.id);
    }
    return ids[0];
  }

  async #post(gameId: GameId): Promise<void> {
    const { services } = this.table;
    for (const post of postsOf(services, gameId)) {
      try {
        markPosted(services, gameId, post, await this.#send(post));
      } catch (error) {
        // A rejected token is not this post's fault, so the post is kept.
        if (isTemporary(error) || isTokenRejected(error)) throw error;
        const code = apiErrorOf(error)?.code;
        this.log.warn({ game: gameId, error: describeError(error) }, 'a post was refused for good');
        giveUpPost(services, gameId, post, reasonFor(code), OBSTACLES.has(code));
      }
      await sleep(PAUSE_MS);
    }
  }
}
