import { once } from 'node:events';
import { setTimeout as sleep } from 'node:timers/promises';
import { Worker } from 'node:worker_threads';
import type { Logger } from 'pino';
import type { Table } from '#table/pipeline/table';
import type { Reply, Request } from '#table/protocol';
import { plainRefusal } from '#table/reply/present';
import { attempt, describeError } from './log.ts';

const MOST_WORKERS = 4;
/** One Discord server may never occupy every worker. */
const MOST_FOR_A_SERVER = MOST_WORKERS - 1;
const WORKER_HEAP_MIB = 384;
const IDLE_MS = 30_000;
const DOWNLOAD_TIMEOUT_MS = 60_000;
const DOWNLOAD_RETRY_MS = 500;

export const RESTARTING = 'The bot is restarting, so nothing was done. Try again in a minute.';
const CUT_SHORT =
  'The bot could not finish that. /log shows whether it counted. Try again, and tell the host if it keeps happening.';

export interface Task {
  path: string;
  rightOfWay: Int32Array;
  /** If there is no request, the task is to wipe deleted rows from the database's files. */
  request?: Request;
  url?: string;
}

export interface Done {
  reply?: Reply;
  erased?: boolean;
  errors: object[];
}

async function download(url: string): Promise<Uint8Array | undefined> {
  try {
    const response = await fetch(url, { signal: AbortSignal.timeout(DOWNLOAD_TIMEOUT_MS) });
    return response.ok ? new Uint8Array(await response.arrayBuffer()) : undefined;
  } catch {
    return undefined;
  }
}

export async function handleWithFile(table: Table, request: Request, url?: string): Promise<Reply | undefined> {
  if (url === undefined) return table.handle(request);
  const file = (await download(url)) ?? (await sleep(DOWNLOAD_RETRY_MS).then(() => download(url)));
  if (file) return table.handle({ ...request, file });
  return plainRefusal('The file could not be fetched from Discord, so nothing was changed. Attach it again.');
}

/** Threads for slow work. A thread that cannot load, or that runs out of memory, fails only its own task. */
export class Workers {
  readonly #threads = new Set<Worker>();
  /** The idle threads, each with the timer that will end it. */
  readonly #idle = new Map<Worker, NodeJS.Timeout>();
  /** The running tasks, each with the id of its server. */
  readonly #running = new Map<Promise<unknown>, string | undefined>();
  #stopped = false;

  constructor(
    private readonly table: Table,
    private readonly log: Logger,
    private readonly script: URL,
  ) {}

  /** Each worker opens its own connection, which is impossible if the database is in memory or locked exclusively. */
  get #available(): boolean {
    const { sql } = this.table.services;
    return !sql.db.memory && !sql.exclusive;
  }

  #take(): Worker {
    for (const [worker, timer] of this.#idle) {
      clearTimeout(timer);
      this.#idle.delete(worker);
      return worker;
    }
    const worker = new Worker(this.script, {
      workerData: this.table.registry.systems.map(({ id }) => id),
      resourceLimits: { maxOldGenerationSizeMb: WORKER_HEAP_MIB },
    });
    this.#threads.add(worker);
    worker.on('error', (error) => this.log.warn({ error: describeError(error) }, 'a worker failed'));
    worker.on('exit', () => this.#end(worker));
    return worker;
  }

  #end(worker: Worker): void {
    clearTimeout(this.#idle.get(worker));
    this.#idle.delete(worker);
    this.#threads.delete(worker);
    worker.terminate();
  }

  async #perform(task: Task): Promise<Done | undefined> {
    const worker = this.#take();
    const listening = new AbortController();
    const answered = once(worker, 'message', listening).then(([done]): Done => done);
    const exited = once(worker, 'exit', listening).then(() => undefined);
    const outcome = Promise.race([answered, exited]).catch(() => undefined);
    worker.postMessage(task);
    const done = await outcome;
    listening.abort();
    if (!done) return undefined;
    const idleTimer = setTimeout(() => this.#end(worker), IDLE_MS);
    this.#idle.set(worker, idleTimer);
    for (const error of done.errors) this.log.error({ error }, 'request failed');
    return done;
  }

  /** Waits for a free worker and runs the task. Returns undefined if the worker failed or was stopped. */
  async #run(request?: Request, url?: string): Promise<Done | undefined> {
    const isFull = (): boolean =>
      this.#running.size >= MOST_WORKERS ||
      [...this.#running.values()].filter((id) => id === request?.serverId).length >= MOST_FOR_A_SERVER;
    while (isFull()) await Promise.race(this.#running.keys());
    if (this.#stopped) return { reply: plainRefusal(RESTARTING), errors: [] };
    const { db, rightOfWay } = this.table.services.sql;
    const task: Promise<Done | undefined> = attempt(this.log, 'starting a worker', () =>
      this.#perform({ path: db.name, rightOfWay, request, url }),
    ).finally(() => this.#running.delete(task));
    this.#running.set(task, request?.serverId);
    return task;
  }

  async handle(request: Request, url: string | undefined): Promise<Reply | undefined> {
    if (!this.#available) return handleWithFile(this.table, request, url);
    const done = await this.#run(request, url);
    return done ? done.reply : plainRefusal(CUT_SHORT);
  }

  async finishErasing(): Promise<boolean> {
    return this.#available ? (await this.#run())?.erased === true : this.table.finishErasing();
  }

  async stop(): Promise<void> {
    this.#stopped = true;
    await Promise.all([...this.#threads].map((worker) => worker.terminate()));
  }
}
