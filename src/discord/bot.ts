// The Discord front end: logs in, wires its parts together, and shuts them down in order.

import { setTimeout as sleep } from 'node:timers/promises';
import { type APIInteraction, type Client, GatewayDispatchEvents, type GatewayReadyDispatchData } from 'discord.js';
import type { Logger } from 'pino';
import type { Table } from '#table/pipeline/table';
import { releaseOwedPings } from '#table/post/pings';
import { fetchApplication, inviteLink } from './application.ts';
import { Boards } from './boards.ts';
import { createClient, type Sharding } from './client.ts';
import { DiscordClock } from './clock.ts';
import { keepConnected } from './connection.ts';
import { type BotParts, handleInteraction } from './interactions.ts';
import { attempt } from './log.ts';
import { Poster } from './poster.ts';
import { Queue } from './queue.ts';
import { Registration } from './registration.ts';
import { type Credentials, createAgent, createReplyClients, createRest, replyOptions } from './rest.ts';
import { Servers } from './servers.ts';
import { Sweeper } from './sweeper.ts';
import { Underway } from './underway.ts';
import { Workers } from './workers.ts';

/** The time limit for each part of a shutdown. discord.js's `destroy()` can hang during a reconnect. */
const SHUTDOWN_STEP_MS = 2000;

export interface Settings extends Credentials {
  sharding?: Sharding;
  worker: URL;
}

export class Bot {
  readonly #client: Client;
  readonly #parts: BotParts;
  readonly #workers: Workers;
  readonly #registration: Registration;
  readonly #answering = new Underway();
  /** Resolves if Discord closes the connection permanently. */
  readonly lost: Promise<Error>;

  constructor(
    private readonly table: Table,
    private readonly log: Logger,
    private readonly settings: Settings,
  ) {
    const agent = createAgent();
    this.#client = createClient(replyOptions(settings.api, agent), settings.sharding);
    this.#workers = new Workers(table, log, settings.worker);
    const servers = new Servers(this.#client, table.services, log);
    const queue = new Queue(table, this.#workers);
    const posting = createRest(settings);
    this.#registration = new Registration(posting, table.registry, log);
    const commandIds = this.#registration.ids;
    const boards = new Boards(table, posting, servers, commandIds, log);
    const poster = new Poster(table, queue, boards, posting, commandIds, log);
    const sweeper = new Sweeper(table, servers, this.#workers, log);
    const clients = createReplyClients(settings.api, agent, this.#client.rest);
    const clock = new DiscordClock(this.#client.rest);
    this.#parts = { table, queue, boards, servers, sweeper, poster, clock, clients, commandIds, log };
    this.lost = keepConnected(this.#client, log);
    this.#client.ws.on(GatewayDispatchEvents.InteractionCreate, (interaction: APIInteraction) =>
      this.#answering.add(attempt(log, 'interaction', () => handleInteraction(this.#parts, interaction))),
    );
  }

  /** Logs in, and returns the invite link. `onFault` is called later with any problem in the bot's Discord setup. */
  async start(onFault: (fault: string) => void): Promise<string> {
    const { ws, guilds } = this.#client;
    const ready = new Promise<GatewayReadyDispatchData>((resolve) => ws.once(GatewayDispatchEvents.Ready, resolve));
    await attempt(this.log, 'releasing pings', () => releaseOwedPings(this.table.services));
    await this.#client.login(this.settings.token);
    const { application } = await ready;
    this.#registration.start(application.id).then((fault) => fault && onFault(fault));
    attempt(this.log, 'checking the application', async () => {
      for (const fault of (await fetchApplication(createRest(this.settings))).faults) onFault(fault);
    });
    await this.#parts.sweeper.start();
    this.#parts.poster.start();
    attempt(this.log, 'redrawing the boards', () => this.#parts.boards.redrawAll());
    this.log.info({ servers: guilds.cache.size, shards: ws.shards.size }, 'ready');
    return inviteLink(application.id);
  }

  /** Refuses queued and new requests, lets running requests finish, and then updates each game's status message. */
  async stop(): Promise<void> {
    const step = (what: string, work: () => unknown): Promise<unknown> =>
      Promise.race([attempt(this.log, what, work), sleep(SHUTDOWN_STEP_MS)]);
    this.#parts.sweeper.stop();
    this.#parts.queue.close();
    await step('answering', () => this.#answering.finished());
    await step('stopping workers', () => this.#workers.stop());
    // The users whose long jobs were just stopped still need their replies.
    await step('answering', () => this.#answering.finished());
    await step('posting', () => this.#parts.poster.stop());
    await step('editing boards', () => this.#parts.boards.flush());
    await step('saving deferred writes', () => this.table.saveDeferred());
    await step('logout', () => this.#client.destroy());
  }
}
