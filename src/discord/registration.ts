import type { REST } from '@discordjs/rest';
import { ApplicationCommandType, Routes } from 'discord.js';
import type { Logger } from 'pino';
import { z } from 'zod';
import type { Registry } from '#table/command/registry';
import { type Definition, definitionsOf } from './definitions.ts';
import { rateLimitMs, retryDelay } from './failures.ts';
import { attempt, describeError } from './log.ts';

const commandsSchema = z.array(z.looseObject({ id: z.string(), name: z.string(), type: z.number().optional() }));
type Registered = z.infer<typeof commandsSchema>;

export async function fetchCommands(rest: REST, applicationId: string): Promise<Registered> {
  return commandsSchema.parse(await rest.get(Routes.applicationCommands(applicationId)));
}

/** If an app has Activities, Discord adds an entry point command. Every later command list must include it. */
function isEntryPoint({ type }: Registered[number]): boolean {
  return type === ApplicationCommandType.PrimaryEntryPoint;
}

/** Whether Discord's copy matches our definition. Discord adds fields, and omits those that are false or empty. */
function covers(theirs: unknown, ours: unknown): boolean {
  if (Array.isArray(ours)) {
    const list: unknown[] = Array.isArray(theirs) ? theirs : [];
    return list.length === ours.length && ours.every((item, index) => covers(list[index], item));
  }
  if (typeof ours !== 'object' || ours === null) return (theirs ?? false) === (ours ?? false);
  const fields = new Map(Object.entries(theirs ?? {}));
  return Object.entries(ours).every(([key, value]) => covers(fields.get(key), value));
}

/** Names the commands that are missing, changed or obsolete on Discord. */
export function outdatedCommands(registered: Registered, ours: readonly Definition[]): string[] {
  const theirs = registered.filter((command) => !isEntryPoint(command));
  const differing = ours.filter((definition) => !theirs.some((registered) => covers(registered, definition)));
  const leftover = theirs.filter(({ name }) => !ours.some((definition) => definition.name === name));
  return [...differing, ...leftover].map(({ name }) => name);
}

export function commandIdsIn(registered: Registered, { listings }: Registry): Map<string, string> {
  const ids = new Map<string, string>();
  for (const { name } of listings) {
    const topLevel = registered.findLast((command) => command.name === name.split(' ')[0]);
    if (topLevel) ids.set(name, topLevel.id);
  }
  return ids;
}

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
      const body = [...ours, ...theirs.filter(isEntryPoint)];
      this.#note(commandsSchema.parse(await this.rest.put(Routes.applicationCommands(applicationId), { body })));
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
