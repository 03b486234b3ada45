import type { Reply, Request } from '../table/protocol.ts';
import type { Table } from '../table/table.ts';

/** Small enough that replies keep leaving during a burst. */
const MOST_AT_ONCE = 16;

/** Gathers the requests of one turn of the event loop. A lone request waits for nothing. */
export class Queue {
  readonly #waiting: { request: Request; resolve(reply: Reply | undefined): void }[] = [];

  constructor(private readonly table: Table) {}

  submit(request: Request): Promise<Reply | undefined> {
    return new Promise((resolve) => {
      if (this.#waiting.push({ request, resolve }) === 1) setImmediate(() => this.#drain());
    });
  }

  #drain(): void {
    const batch = this.#waiting.splice(0, MOST_AT_ONCE);
    if (this.#waiting.length > 0) setImmediate(() => this.#drain());
    const replies = this.table.handleAll(batch.map(({ request }) => request));
    for (const [index, { resolve }] of batch.entries()) resolve(replies[index]);
  }
}
