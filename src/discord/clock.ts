import type { REST } from '@discordjs/rest';
import { RESTEvents, Routes } from 'discord.js';

/** A `Date` header is cut to the second, and takes time to arrive. */
const HEADER_ERROR_MS = 2000;
const ASK_EVERY_MS = 60_000;

/**
 * Discord's time, whatever the host's clock says. Each stamp that Discord sends was made a moment ago, so the estimate
 * is the latest that any of them proves, and it errs towards finding an interaction young.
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

  /** Were the estimate too late, every interaction would be dropped, and no response would come to correct it. */
  async check(): Promise<void> {
    if (performance.now() < this.#askedAt + ASK_EVERY_MS) return;
    this.#askedAt = performance.now();
    await this.rest.get(Routes.gatewayBot());
  }
}
