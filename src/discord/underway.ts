/** Work that a shutdown waits for. It must log its own failures, and never reject. */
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
