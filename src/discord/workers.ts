import type { Logger } from 'pino';
import { Tinypool } from 'tinypool';
import type { Reply, Request } from '../table/protocol.ts';
import { plainRefusal } from '../table/reply/present.ts';
import type { Table } from '../table/table.ts';
import { handleWithFile } from './download.ts';
import { attempt } from './log.ts';

const MOST_WORKERS = 4;
/** One is always left for other servers. */
const MOST_FOR_A_SERVER = MOST_WORKERS - 1;
const WORKER_HEAP_MIB = 384;
const IDLE_MS = 30_000;

export interface Task {
  path: string;
  rightOfWay: Int32Array;
  /** Without one, the task is to finish erasing. */
  request?: Request;
  url?: string;
}

export interface Done {
  reply?: Reply;
  erased?: boolean;
  errors: object[];
}

/** Threads for work that takes long. One that runs out of memory fails its own task, and the bot carries on. */
export class Workers {
  readonly #pool: Tinypool;
  readonly #running = new Map<Promise<unknown>, string>();

  constructor(
    private readonly table: Table,
    private readonly log: Logger,
    script: URL,
  ) {
    this.#pool = new Tinypool({
      filename: script.href,
      minThreads: 0,
      maxThreads: MOST_WORKERS,
      idleTimeout: IDLE_MS,
      // An idle worker that waits on atomics never collects its garbage.
      useAtomics: false,
      resourceLimits: { maxOldGenerationSizeMb: WORKER_HEAP_MIB },
    });
    this.#pool.on('error', () => log.warn('an idle worker failed'));
  }

  /** A database in memory, or one opened on a full disk, takes no second connection. */
  get #available(): boolean {
    const { sql } = this.table.services;
    return !sql.db.memory && !sql.exclusive;
  }

  async #run(request?: Request, url?: string): Promise<Done | undefined> {
    const { db, rightOfWay } = this.table.services.sql;
    const task: Task = { path: db.name, rightOfWay, request, url };
    const done: Done | undefined = await attempt(this.log, 'worker', () => this.#pool.run(task));
    for (const error of done?.errors ?? []) this.log.error({ error }, 'request failed');
    return done;
  }

  async handle(request: Request, url: string | undefined): Promise<Reply | undefined> {
    if (!this.#available) return handleWithFile(this.table, request, url);
    const own = (): Promise<unknown>[] =>
      [...this.#running].flatMap(([task, id]) => (id === request.serverId ? [task] : []));
    while (own().length >= MOST_FOR_A_SERVER) await Promise.race(own());
    const task: Promise<Done | undefined> = this.#run(request, url).finally(() => this.#running.delete(task));
    this.#running.set(task, request.serverId);
    const done = await task;
    return done
      ? done.reply
      : plainRefusal(
          'That was more than the bot could finish. /log shows whether it counted. Tell the host if it keeps happening.',
        );
  }

  async finishErasing(): Promise<boolean> {
    return this.#available ? (await this.#run())?.erased === true : this.table.finishErasing();
  }

  async stop(): Promise<void> {
    await this.#pool.destroy();
  }
}
