import { setTimeout as sleep } from 'node:timers/promises';
import { type Client, Events, GatewayCloseCodes } from 'discord.js';
import type { Logger } from 'pino';
import { sweep } from '../table/housekeeping.ts';
import type { Table } from '../table/table.ts';
import { type Credentials, inviteLink, register } from './application.ts';
import { Boards } from './boards.ts';
import { createClient, type Sharding } from './client.ts';
import { definitionsOf } from './definitions.ts';
import { handleInteraction } from './interactions.ts';
import { attempt, describeError } from './log.ts';
import { Queue } from './queue.ts';
import { isAbsent, reconcile, watchServers } from './servers.ts';
import { Underway } from './underway.ts';

const SWEEP_EVERY_MS = 60_000;
/** `destroy()` hangs during a reconnect, so each step of a shutdown gets this long. */
const SHUTDOWN_STEP_MS = 2000;

/** Discord closed the connection for good. discord.js would let the process end as if all were well. */
export class Disconnected extends Error {
  constructor(readonly code: number) {
    super(`close code ${code}, ${GatewayCloseCodes[code] ?? 'unknown'}`);
  }
}

export class Bot {
  readonly #client: Client;
  readonly #boards: Boards;
  readonly #answering = new Underway();
  #sweeper?: NodeJS.Timeout;
  /** Settles if Discord ends the connection for good. */
  readonly lost: Promise<Disconnected>;

  constructor(
    private readonly table: Table,
    private readonly log: Logger,
    private readonly settings: Credentials & { sharding?: Sharding },
  ) {
    const client = createClient(settings.api, settings.sharding);
    this.#client = client;
    this.#boards = new Boards(table.house, client, log);
    const services = { table, queue: new Queue(table), boards: this.#boards, log };
    this.lost = new Promise((resolve) =>
      client.once(Events.ShardDisconnect, ({ code }) => resolve(new Disconnected(code))),
    );
    client.on(Events.Error, (error) => log.error({ error: describeError(error) }, 'client error'));
    client.on(Events.ShardError, (error) => log.warn({ error: describeError(error) }, 'gateway error'));
    client.on(Events.InteractionCreate, (interaction) =>
      this.#answering.add(attempt(log, 'interaction', () => handleInteraction(services, interaction))),
    );
    watchServers(client, table, log);
  }

  /** Logs in and registers the commands. Returns the invite link. */
  async start(): Promise<string> {
    const ready = new Promise<Client<true>>((resolve) => this.#client.once(Events.ClientReady, resolve));
    await this.#client.login(this.settings.token);
    const { application, guilds } = await ready;
    await register(this.settings, application.id, definitionsOf(this.table.house.registry));
    await attempt(this.log, 'checking for removals', () => reconcile(this.#client, this.table));
    await this.#sweep();
    this.#sweeper = setInterval(() => this.#sweep(), SWEEP_EVERY_MS);
    this.log.info({ servers: guilds.cache.size, shards: this.#client.ws.shards.size }, 'ready');
    return inviteLink(application.id);
  }

  async #sweep(): Promise<void> {
    const server = await attempt(this.log, 'housekeeping', () => sweep(this.table, (id) => isAbsent(this.#client, id)));
    if (server) this.log.info({ server }, 'purged a server that removed the bot');
  }

  /** Takes no new interaction, lets those under way finish, then edits the boards that they changed. */
  async stop(): Promise<void> {
    clearInterval(this.#sweeper);
    this.#client.removeAllListeners(Events.InteractionCreate);
    await Promise.race([this.#answering.finished(), sleep(SHUTDOWN_STEP_MS)]);
    await Promise.race([this.#boards.flush(), sleep(SHUTDOWN_STEP_MS)]);
    await attempt(this.log, 'saving links', () => this.table.saveLinks());
    await Promise.race([attempt(this.log, 'logout', () => this.#client.destroy()), sleep(SHUTDOWN_STEP_MS)]);
  }
}
