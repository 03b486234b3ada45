import { Overdue } from '#table/deadline';
import { gameIdAt } from '#table/game/channels';
import type { Table } from '#table/pipeline/table';
import type { Reply, Request } from '#table/protocol';
import { plainRefusal } from '#table/reply/present';
import { RESTARTING, type Workers } from './workers.ts';

/** The most requests in a batch. It is small, so that replies keep going out during a burst. */
const MOST_AT_ONCE = 16;

interface Job {
  request: Request;
  delayed(): void;
  resolve(reply: Reply | undefined): void;
  /** The URL of the command's attachment. A worker fetches the file, once the command has passed its checks. */
  url?: string;
}

interface Lane {
  key: string | number;
  jobs: Job[];
  /** A worker is running the lane's first job, and the other jobs wait. */
  held?: boolean;
}

/** Batches the requests that arrive in one turn of the event loop, and serves the games in rotation. */
export class Queue {
  readonly #lanes = new Map<Lane['key'], Lane>();
  #nextDrain?: NodeJS.Immediate;
  #closed = false;

  constructor(
    private readonly table: Table,
    private readonly workers: Workers,
  ) {}

  /**
   * Chooses a request's lane, which is the queue for its game, or for its channel if there is no game. A channel's lane
   * is used until it is empty, even if a game has just started there, so that requests stay in order.
   */
  #keyOf(request: Request): Lane['key'] {
    try {
      return (!this.#lanes.has(request.channelId) && gameIdAt(this.table.services, request)) || request.channelId;
    } catch {
      // Handling the request will hit the same error, and the user is told about it then.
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

  /** Refuses every request that a worker has not already begun. */
  close(): void {
    this.#closed = true;
    for (const { jobs, held } of this.#lanes.values())
      for (const job of jobs.splice(held ? 1 : 0)) job.resolve(plainRefusal(RESTARTING));
  }

  #schedule(): void {
    this.#nextDrain ??= setImmediate(() => this.#drain());
  }

  /** Takes every game's first request, then every game's second, and so on until the batch is full. */
  #batch(): { lane: Lane; job: Job }[] {
    const lanes = [...this.#lanes.values()].filter(({ held }) => !held).slice(0, MOST_AT_ONCE);
    const waiting = lanes.flatMap((lane) =>
      lane.jobs.slice(0, MOST_AT_ONCE).map((job, place) => ({ lane, job, place })),
    );
    return waiting.sort((a, b) => a.place - b.place).slice(0, MOST_AT_ONCE);
  }

  #drain(): void {
    this.#nextDrain = undefined;
    const batch = this.#batch();
    if (batch.length === 0) return;
    const results = this.table.handleAll(batch.map(({ job }) => job.request));
    for (const [index, { lane, job }] of batch.slice(0, results.length).entries()) {
      const result = results[index];
      if (result instanceof Overdue) this.#handOver(lane, job);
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

  async #handOver(lane: Lane, job: Job): Promise<void> {
    lane.held = true;
    for (const { delayed } of lane.jobs) delayed();
    this.#schedule();
    this.#finish(lane, await this.workers.handle(job.request, job.url));
  }
}
