import type { Logger } from 'pino';
import { hasGamesToErase, sweep } from '#table/pipeline/housekeeping';
import type { Table } from '#table/pipeline/table';
import { attempt } from './log.ts';
import type { Servers } from './servers.ts';
import type { Workers } from './workers.ts';

const SWEEP_EVERY_MS = 60_000;

export class Sweeper {
  #timer?: NodeJS.Timeout;
  #erasures = 0;
  /** True while the write-ahead log may still hold copies of deleted rows. */
  #lingering = false;

  constructor(
    private readonly table: Table,
    private readonly servers: Servers,
    private readonly workers: Workers,
    private readonly log: Logger,
  ) {}

  async start(): Promise<void> {
    this.#timer = setInterval(() => this.#sweep(), SWEEP_EVERY_MS);
    // The bot may have stopped last time without emptying the write-ahead log.
    this.#lingering = !(await attempt(this.log, 'emptying the log', () => this.table.services.sql.emptyLog()));
    await this.#sweep();
  }

  async finishErasing(): Promise<boolean> {
    this.#erasures++;
    const finished = await this.workers.finishErasing();
    this.#erasures--;
    this.#lingering = !finished;
    return finished;
  }

  async #sweep(): Promise<void> {
    const { services } = this.table;
    await attempt(this.log, 'housekeeping', async () => {
      const server = sweep(services, (id) => this.servers.hasBot(id) === false);
      services.sql.atomically(() => this.table.saveDeferred());
      if (this.#erasures === 0 && (this.#lingering || hasGamesToErase(services))) await this.finishErasing();
      if (server) this.log.info({ server }, 'purged a server that has gone');
    });
  }

  stop(): void {
    clearInterval(this.#timer);
  }
}
