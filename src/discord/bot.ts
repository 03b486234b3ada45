// The Discord front end: logs in, wires its parts together, and shuts them down in order.

import { setTimeout as sleep } from 'node:timers/promises';
import { type APIInteraction, type Client, Events, GatewayDispatchEvents } from 'discord.js';
import type { Logger } from 'pino';
import type { Table } from '../table/table.ts';
import { type Credentials, fetchApplication, inviteLink, register } from './application.ts';
import { Boards } from './boards.ts';
import { createClient, createRest, type Sharding } from './client.ts';
import { DiscordClock } from './clock.ts';
import { connectionLost } from './connection.ts';
import { definitionsOf } from './definitions.ts';
import { type BotParts, handleInteraction } from './interactions.ts';
import { attempt, describeError } from './log.ts';
import { Poster } from './poster.ts';
import { Queue } from './queue.ts';
import { Servers } from './servers.ts';
import { Sweeper } from './sweeper.ts';
import { Underway } from './underway.ts';
import { Workers } from './workers.ts';

/** `destroy()` hangs during a reconnect, so each step of a shutdown gets this long. */
const SHUTDOWN_STEP_MS = 2000;

export interface Settings extends Credentials {
  sharding?: Sharding;
  /** What a worker thread runs. */
  worker: URL;
}

export class Bot {
  readonly #client: Client;
  readonly #parts: BotParts;
  readonly #workers: Workers;
  /** Empty until the commands are registered. */
  readonly #commandIds = new Map<string, string>();
  readonly #answering = new Underway();
  /** Settles if the connection cannot be kept. */
  readonly lost: Promise<Error>;

  constructor(
    private readonly table: Table,
    private readonly log: Logger,
    private readonly settings: Settings,
  ) {
    const client = createClient(settings.api, settings.sharding);
    const { rest } = client;
    const workers = new Workers(table, log, settings.worker);
    const servers = new Servers(client, table.services, log);
    this.#client = client;
    this.#workers = workers;
    const [queue, posting] = [new Queue(table, workers), createRest(settings)];
    const boards = new Boards(table, posting, servers, this.#commandIds, log);
    this.#parts = {
      table,
      rest,
      log,
      servers,
      queue,
      boards,
      poster: new Poster(table, queue, boards, posting, this.#commandIds, log),
      commandIds: this.#commandIds,
      sweeper: new Sweeper(table, servers, workers, log),
      clock: new DiscordClock(rest),
    };
    this.lost = connectionLost(client, log);
    client.on(Events.Error, (error) => log.error({ error: describeError(error) }, 'client error'));
    client.on(Events.ShardError, (error) => log.warn({ error: describeError(error) }, 'gateway error'));
    client.ws.on(GatewayDispatchEvents.InteractionCreate, (interaction: APIInteraction) =>
      this.#answering.add(attempt(log, 'interaction', () => handleInteraction(this.#parts, interaction))),
    );
  }

  /** Logs in and registers the commands. Returns the invite link, and what is wrong with the application's settings. */
  async start(): Promise<{ link: string; faults: string[] }> {
    const ready = new Promise<Client<true>>((resolve) => this.#client.once(Events.ClientReady, resolve));
    await this.#client.login(this.settings.token);
    const { application, guilds } = await ready;
    const ids = await register(this.settings, application.id, definitionsOf(this.table.registry));
    for (const { name } of this.table.registry.listings) {
      const id = ids.get(name.replace(/ .*/, ''));
      if (id) this.#commandIds.set(name, id);
    }
    const checked = await attempt(this.log, 'checking the application', () => fetchApplication(this.settings));
    await this.#parts.sweeper.start();
    this.#parts.poster.start();
    this.log.info({ servers: guilds.cache.size, shards: this.#client.ws.shards.size }, 'ready');
    return { link: inviteLink(application.id), faults: checked?.faults ?? [] };
  }

  /** Takes no new interaction, lets those under way finish, then edits the boards that they changed. */
  async stop(): Promise<void> {
    const step = (what: string, work: () => unknown): Promise<unknown> =>
      Promise.race([attempt(this.log, what, work), sleep(SHUTDOWN_STEP_MS)]);
    this.#parts.sweeper.stop();
    this.#client.ws.removeAllListeners(GatewayDispatchEvents.InteractionCreate);
    await step('answering', () => this.#answering.finished());
    await step('posting', () => this.#parts.poster.stop());
    await step('editing boards', () => this.#parts.boards.flush());
    await step('stopping workers', () => this.#workers.stop());
    await step('saving links', () => this.table.saveLinks());
    await step('logout', () => this.#client.destroy());
  }
}
