import { randomUUID } from 'node:crypto';
import { Refusal } from '../rules/refusal.ts';
import { claimDelivery } from '../store/deliveries.ts';
import { setMessageId } from '../store/entries.ts';
import { gameById, setBoard } from '../store/games.ts';
import { troubleOf } from '../store/sql.ts';
import type { Call } from './call.ts';
import { playable, readable } from './cast.ts';
import { dispatch } from './dispatch.ts';
import { DamagedGame, gameAt } from './games.ts';
import { callOf, newestButton, takeButton } from './offers.ts';
import { plainRefusal, present, presentRefusal } from './present.ts';
import type { Choice, Message, Origin, Reply, Request, Typed } from './protocol.ts';
import { suggest } from './suggest.ts';
import { openTurn, type Turn } from './turn.ts';
import type { House, Visit } from './visit.ts';

const APOLOGIES = {
  locked: 'The bot’s database is busy, so nothing was changed. Try again in a moment.',
  full: 'The bot cannot write to its disk, so nothing was changed. Tell the host, then try again.',
  damaged:
    'This game’s saved data is damaged, so nothing was changed. Its GM can replace it with /game import, or the host can restore a backup.',
  fault:
    'Something went wrong in the bot, and nothing was changed. Try again, and tell the host if it keeps happening.',
};
const NO_CALL: Call = { command: '', options: {} };

export interface Board {
  channelId: string;
  messageId: string;
  message: Message;
}

/** What a front end talks to. Each request is one transaction, committed before its reply is returned. */
export class Table {
  #links: [gameId: number, entry: number, messageId: string][] = [];
  #erased = false;

  constructor(
    readonly house: House,
    private readonly report: (error: unknown) => void,
  ) {}

  #visit(origin: Origin, call: Call): Visit {
    return { ...this.house, origin, call, game: gameAt(this.house.sql, origin) };
  }

  /** Returns nothing for a request that has been handled before. */
  handle(request: Request): Reply | undefined {
    const { sql, now } = this.house;
    try {
      return sql.atomically(() => {
        this.saveLinks();
        return claimDelivery(sql, request.id, now()) ? this.#answer(request) : undefined;
      });
    } catch (error) {
      this.report(error);
      return plainRefusal(APOLOGIES[error instanceof DamagedGame ? 'damaged' : (troubleOf(error) ?? 'fault')]);
    } finally {
      this.#finishErasing();
    }
  }

  #answer(request: Request): Reply {
    try {
      return this.house.sql.atomically(() => this.#run(request));
    } catch (error) {
      if (!(error instanceof Refusal)) throw error;
      return presentRefusal(this.#visit(request, NO_CALL), request.id, error);
    }
  }

  #run({ id, input, ...origin }: Request): Reply {
    const visit = this.#visit(origin, NO_CALL);
    if ('command' in input) {
      visit.call = { command: visit.registry.listing(input.command).name, options: input.options };
    } else {
      const { button, spend } = takeButton(visit, input.button);
      if (button.form && !input.values) return { ok: true, messages: [], form: { ...button.form, id: input.button } };
      visit.call = callOf(button, input);
      spend();
    }
    const outcome = dispatch(visit);
    this.#erased ||= outcome.erased === true;
    return present(visit, id, outcome);
  }

  #finishErasing(): void {
    if (!this.#erased) return;
    this.#erased = false;
    try {
      this.house.sql.emptyLog();
    } catch (error) {
      this.report(error);
    }
  }

  suggest(origin: Origin, typed: Typed, option: string): Choice[] {
    return suggest(this.#visit(origin, typed), option);
  }

  /** The channel's game as this user would find it, if there is one that can be read. */
  #look(visit: Visit): Turn | undefined {
    try {
      return visit.game && openTurn(visit, visit.game);
    } catch (error) {
      if (error instanceof DamagedGame) return undefined;
      throw error;
    }
  }

  newestButton(origin: Origin, label: string): string | undefined {
    const visit = this.#visit(origin, NO_CALL);
    const turn = this.#look(visit);
    return newestButton(visit, label, turn ? playable(turn).map(({ id }) => id) : []);
  }

  /** Every character that this user may see, by name. */
  snapshot(origin: Origin): Record<string, object> {
    const turn = this.#look(this.#visit(origin, NO_CALL));
    return Object.fromEntries(turn ? readable(turn).map(({ name, sheet }) => [name, turn.system.snapshot(sheet)]) : []);
  }

  /** Remembers where a reply was posted. A link is worth no disk sync of its own, so it waits for the next request. */
  posted({ gameId, entry, board }: Reply, channelId: string, messageId: string): void {
    if (gameId === undefined) return;
    if (entry !== undefined) this.#links.push([gameId, entry, messageId]);
    if (board) setBoard(this.house.sql, gameId, channelId, messageId);
  }

  saveLinks(): void {
    for (const link of this.#links.splice(0)) setMessageId(this.house.sql, ...link);
  }

  /** The game's board as it should now read, with fresh buttons. */
  board(gameId: number): Board | undefined {
    const { sql, registry } = this.house;
    return sql.atomically(() => {
      const game = gameById(sql, gameId);
      if (!game?.boardChannelId || !game.boardMessageId) return undefined;
      const origin = { serverId: game.serverId, channelId: game.boardChannelId, userId: '' };
      const visit: Visit = { ...this.house, origin, game, call: NO_CALL };
      const [message] = present(visit, randomUUID(), registry.contents.board(openTurn(visit, game))).messages;
      return message && { channelId: game.boardChannelId, messageId: game.boardMessageId, message };
    });
  }

  /** Stops keeping this board current, unless a newer one has taken its place. */
  dropBoard(gameId: number, messageId: string): void {
    if (gameById(this.house.sql, gameId)?.boardMessageId === messageId) setBoard(this.house.sql, gameId, null, null);
  }
}
