import { Overdue } from '#table/deadline';
import { gameIdAt } from '#table/game/channels';
import type { Table } from '#table/pipeline/table';
import type { Reply, Request } from '#table/protocol';
import { plainRefusal } from '#table/reply/present';
import { RESTARTING, type Workers } from './workers.ts';

/** Small enough that replies keep leaving during a burst. */
const MOST_AT_ONCE = 16;

interface Job {
  request: Request;
  /** Called when the reply is going to take a while. */
  delayed(): void;
  resolve(reply: Reply | undefined): void;
  /** Of the command's attachment. It is fetched only once the command has passed its checks, and asks for a worker. */
  url?: string;
}

/** One game's requests, in order. */
interface Lane {
  key: string | number;
  jobs: Job[];
  /** Its first job is with a worker, and the rest wait. */
  held?: boolean;
}

/** Gathers the requests of one turn of the event loop, and serves the games in rotation. A lone request waits for nothing. */
export class Queue {
  readonly #lanes = new Map<Lane['key'], Lane>();
  #scheduled = false;
  #closed = false;

  constructor(
    private readonly table: Table,
    private readonly workers: Workers,
  ) {}

  /** A channel keeps its lane while a command there starts its game. */
  #keyOf(request: Request): Lane['key'] {
    try {
      return (!this.#lanes.has(request.channelId) && gameIdAt(this.table.services, request)) || request.channelId;
    } catch {
      // The table meets the same trouble, and answers it.
      return request.channelId;
    }
  }

  submit(job: Omit<Job, 'resolve'>): Promise<Reply | undefined> {
    if (this.#closed) return Promise.resolve(plainRefusal(RESTARTING));
    const key = this.#keyOf(job.request);
    const lane = this.#lanes.get(key) ?? { key, jobs: [] };
    this.#lanes.set(key, lane);
    if (lane.held) job.delayed();
    this.#schedule();
    return new Promise((resolve) => lane.jobs.push({ resolve, ...job }));
  }

  /** Refuses every request but those that a worker has begun. */
  close(): void {
    this.#closed = true;
    for (const { jobs, held } of this.#lanes.values())
      for (const job of jobs.splice(held ? 1 : 0)) job.resolve(plainRefusal(RESTARTING));
  }

  #schedule(): void {
    if (this.#scheduled) return;
    this.#scheduled = true;
    setImmediate(() => {
      this.#scheduled = false;
      this.#drain();
    });
  }

  /** Every game's first request, then every game's second. */
  #batch(): [Lane, Job][] {
    const batch: [Lane, Job][] = [];

    let lanes = [...this.#lanes.values()].filter(({ held }) => !held);
    for (let depth = 0; lanes.length > 0 && batch.length < MOST_AT_ONCE; depth++) {
      lanes = lanes.filter((lane) => {
        const job = lane.jobs[depth];
        return job && batch.length < MOST_AT_ONCE && batch.push([lane, job]);
      });
    }
    return batch;
  }

  #drain(): void {
    const batch = this.#batch();
    if (batch.length === 0) return;
    const results = this.table.handleAll(batch.map(([, { request }]) => request));
    for (const [index, [lane]] of batch.slice(0, results.length).entries()) {
      const result = results[index];
      if (result instanceof Overdue) this.#handOver(lane);
      else this.#finish(lane, result);
    }
  }

  #finish(lane: Lane, reply: Reply | undefined): void {
    lane.jobs.shift()?.resolve(reply);
    lane.held = false;
    this.#lanes.delete(lane.key);
    if (lane.jobs.length > 0) this.#lanes.set(lane.key, lane);
    if (this.#lanes.size > 0) this.#schedule();
  }

  async #handOver(lane: Lane): Promise<void> {
    const [job] = lane.jobs;
    if (!job) return;
    lane.held = true;
    for (const { delayed } of lane.jobs) delayed();
    this.#schedule();
    this.#finish(lane, await this.workers.handle(job.request, job.url));
  }
}
