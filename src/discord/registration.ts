import type { REST } from '@discordjs/rest';
import type { Logger } from 'pino';
import type { Registry } from '#table/command/registry';
import { commandIdsIn, fetchCommands, type Registered, register } from './application.ts';
import { type Definition, definitionsOf } from './definitions.ts';
import { rateLimitMs, retryDelay } from './failures.ts';
import { attempt, describeError } from './log.ts';

/** Discord's error identifies a command by its index. This replaces the index with the command's name. */
function reasonOfRefusal(error: unknown, sent: readonly Definition[]): string {
  if (rateLimitMs(error) !== undefined) return 'rate limited';
  return (error instanceof Error ? error.message : String(error))
    .replace(/^\d+(?=[.[])/gm, (place) => `/${sent[Number(place)]?.name ?? place}`)
    .replaceAll('\n', '; ');
}

/** Keeps trying to register the commands. Meanwhile the bot serves the commands that Discord already has. */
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

  /** Registers the commands. On a failure, it schedules another try and returns a message for the host. */
  async start(applicationId: string, tries = 1): Promise<string | undefined> {
    const theirs =
      (await attempt(this.log, 'listing the commands', () => fetchCommands(this.rest, applicationId))) ?? [];
    this.#note(theirs);
    const ours = definitionsOf(this.registry);
    try {
      this.#note(await register(this.rest, applicationId, ours, theirs));
      this.log.info('registered the commands');
      return undefined;
    } catch (error) {
      const reason = reasonOfRefusal(error, ours);
      const retryMs = Math.max(rateLimitMs(error) ?? 0, retryDelay(tries));
      this.log.warn({ error: describeError(error), reason, retryMs }, 'registering the commands failed');
      setTimeout(() => this.start(applicationId, tries + 1), retryMs).unref();
      return `The commands could not be registered (${reason}). Those that Discord already has still work, and the bot keeps trying.`;
    }
  }
}
