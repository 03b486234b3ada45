import { setMessageId } from '../store/entries.ts';
import { troubleOf } from '../store/sql.ts';
import { answer } from './answer.ts';
import { DamagedGame } from './games.ts';
import type { Reply, Request } from './protocol.ts';
import { plainRefusal } from './reply/present.ts';
import type { House } from './visit.ts';

const APOLOGIES = {
  locked: 'The bot’s database is busy, so nothing was changed. Try again in a moment.',
  full: 'The bot cannot write to its disk, so nothing was changed. Tell the host, then try again.',
  damaged:
    'This game’s saved data is damaged, so nothing was changed. Its GM can replace it with /game import, or the host can restore a backup.',
  fault:
    'Something went wrong in the bot, and nothing was changed. Try again, and tell the host if it keeps happening.',
};

/** Where a front end hands in requests. Each is applied whole or not at all, and is on disk before its reply is returned. */
export class Table {
  #links: [gameId: number, entry: number, messageId: string][] = [];

  constructor(
    readonly house: House,
    private readonly report: (error: unknown) => void,
  ) {}

  handle(request: Request): Reply | undefined {
    return this.handleAll([request])[0];
  }

  /** Requests that arrived together run one after another, and share one sync of the disk. */
  handleAll(requests: readonly Request[]): (Reply | undefined)[] {
    try {
      const replies = this.house.sql.atomically(() => {
        this.saveLinks();
        return requests.map((request) => this.#isolated(request));
      });
      if (replies.some((reply) => reply?.erased)) this.#finishErasing();
      return replies;
    } catch (error) {
      const apology = this.#apologise(error);
      return requests.map(() => apology);
    }
  }

  /** A fault or a damaged game fails its own request. Trouble with the disk fails them all. */
  #isolated(request: Request): Reply | undefined {
    try {
      return answer(this.house, request);
    } catch (error) {
      if (troubleOf(error) || !this.house.sql.db.inTransaction) throw error;
      return this.#apologise(error);
    }
  }

  #apologise(error: unknown): Reply {
    this.report(error);
    return plainRefusal(APOLOGIES[error instanceof DamagedGame ? 'damaged' : (troubleOf(error) ?? 'fault')]);
  }

  #finishErasing(): void {
    try {
      this.house.sql.emptyLog();
    } catch (error) {
      this.report(error);
    }
  }

  /** Remembers where an entry was posted. A link is worth no disk sync of its own, so it waits for the next request. */
  link(gameId: number, entry: number, messageId: string): void {
    this.#links.push([gameId, entry, messageId]);
  }

  saveLinks(): void {
    for (const link of this.#links.splice(0)) setMessageId(this.house.sql, ...link);
  }
}
