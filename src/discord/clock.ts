import type { REST } from '@discordjs/rest';
import { RESTEvents, Routes } from 'discord.js';

/** A `Date` header is rounded down to the second, and takes time to arrive. */
const HEADER_ERROR_MS = 2000;
const ASK_EVERY_MS = 60_000;

/**
 * Estimates Discord's time without trusting the host's clock. Every timestamp from Discord is already in the past, so
 * the estimate follows the latest one. It can only run slow, which makes an interaction seem younger than it is.
 */
export class DiscordClock {
  #offset = -Infinity;
  #askedAt = -Infinity;

  constructor(private readonly rest: REST) {
    rest.on(RESTEvents.Response, (_request, { headers }) => {
      const offset = Date.parse(headers.get('date') ?? '') - performance.now();
      if (offset > this.#offset || offset < this.#offset - HEADER_ERROR_MS) this.#offset = offset;
    });
  }

  ageOf(createdAt: number): number {
    const now = performance.now();
    this.#offset = Math.max(this.#offset, createdAt - now);
    return Math.round(now + this.#offset - createdAt);
  }

  /** Fetches a new `Date` header. Without this, an estimate that ran ahead would drop every interaction forever. */
  async check(): Promise<void> {
    if (performance.now() < this.#askedAt + ASK_EVERY_MS) return;
    this.#askedAt = performance.now();
    await this.rest.get(Routes.gatewayBot());
  }
}
