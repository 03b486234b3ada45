import type { REST } from '@discordjs/rest';
import { RESTEvents, Routes } from 'discord.js';

/** How far a `Date` header may lag Discord's time. It is rounded down to the second, and takes time to arrive. */
const HEADER_ERROR_MS = 2000;
const ASK_EVERY_MS = 60_000;

/**
 * Estimates Discord's time from the latest timestamp that Discord sent, because the host's clock may be wrong.
 * Timestamps take time to arrive, so the estimate lags a little and interactions seem younger than they are.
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

  /** Makes a cheap request, so that the response listener can learn Discord's time from the `Date` header. */
  async check(): Promise<void> {
    if (performance.now() < this.#askedAt + ASK_EVERY_MS) return;
    this.#askedAt = performance.now();
    await this.rest.get(Routes.gatewayBot());
  }
}
