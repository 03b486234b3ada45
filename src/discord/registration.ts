import type { REST } from '@discordjs/rest';
import type { Logger } from 'pino';
import type { Registry } from '../table/command/registry.ts';
import type { Registered } from './application.ts';
import { commandIdsIn, fetchCommands, register } from './application.ts';
import { definitionsOf } from './definitions.ts';
import { attempt, describeError } from './log.ts';

const [FIRST_RETRY_MS, LONGEST_RETRY_MS] = [5000, 10 * 60_000];

/** Keeps trying to register the commands. Meanwhile the bot serves those that Discord already has. */
export class Registration {
  /** Empty until Discord has listed the commands. */
  readonly ids = new Map<string, string>();

  constructor(
    private readonly rest: REST,
    private readonly registry: Registry,
    private readonly log: Logger,
  ) {}

  #note(commands: Registered): void {
    for (const [name, id] of commandIdsIn(commands, this.registry)) this.ids.set(name, id);
  }

  /** Returns what went wrong with the first try, if anything did. */
  async start(applicationId: string, retryMs = FIRST_RETRY_MS): Promise<string | undefined> {
    const theirs =
      (await attempt(this.log, 'listing the commands', () => fetchCommands(this.rest, applicationId))) ?? [];
    this.#note(theirs);
    try {
      this.#note(await register(this.rest, applicationId, definitionsOf(this.registry), theirs));
      return undefined;
    } catch (error) {
      this.log.warn({ error: describeError(error), retryMs }, 'registering the commands failed');
      setTimeout(() => this.start(applicationId, Math.min(2 * retryMs, LONGEST_RETRY_MS)), retryMs).unref();
      return `The commands could not be registered (${error instanceof Error ? error.message.split('\n')[0] : error}). Those that Discord already has still work, and the bot keeps trying.`;
    }
  }
}
