/** Tracks the work that a shutdown waits for. Each promise must log its own failures, and never reject. */
export class Underway {
  readonly #work = new Set<Promise<unknown>>();

  async add(work: Promise<unknown>): Promise<void> {
    this.#work.add(work);
    await work;
    this.#work.delete(work);
  }

  async finished(): Promise<void> {
    await Promise.all(this.#work);
  }
}
