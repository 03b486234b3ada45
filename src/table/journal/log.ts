import { characterKey, isNpc } from '#rules/state';
import { actorsIn, targetsIn } from '#table/call';
import type { Card } from '#table/card/card';
import type { Face } from '#table/dice/faces';
import { isInAnotherPrivateThread } from '#table/game/threads';
import { valueInRole } from '#table/option-roles';
import type { Reader } from '#table/view/view';
import { speechIn } from '#text/markup';
import { Refusal } from '#text/refusal';
import { type Entry, type EntryNumber, type Head, MOST_REPLAYED, stands, type Version } from './entry.ts';
import type { Journal } from './journal.ts';
import type { OpenGame } from './open-game.ts';
import { type Overruling, overrulingsFrom } from './overrulings.ts';
import { MOST_REQUESTS, type RequestToGm, requestsToGm } from './requests.ts';

const ENTRIES_SEARCHED = 200;

export interface LogEntry extends Pick<Head, 'number' | 'amends' | 'undoneBy' | 'userId'> {
  card: Card;
  /** As `server/channel/message`. */
  link?: string;
  /** The dice that it was the first to show. */
  faces: Face[];
  /** Some of those were typed, so a reaction's will be too. */
  realDice: boolean;
  /** Where its dice stand in the ledger. How many hidden rolls there have been is the GM's to know. */
  rolls: Version['rolls'];
  /** An amendment of an earlier entry has dropped it or changed it. `by` is that amendment, if the reader may see it. */
  overruled?: { dropped: boolean; by?: EntryNumber };
}

/** `isElsewhere` is for an entry of a private thread that the reader is not in. */
export function logEntry({ number, hidden, body, ...head }: Entry, reader: Reader, isElsewhere = false): LogEntry {
  const blank = (title: string): Card => ({ title, tone: 'info', lines: [] });
  const isGm = reader === 'gm';
  if ((hidden || isElsewhere) && !isGm)
    return {
      number,
      undoneBy: null,
      userId: null,
      card: blank('A hidden entry'),
      faces: [],
      realDice: false,
      rolls: [],
    };
  const { amends, undoneBy, userId, serverId, channelId, messageId } = head;
  const faces =
    body?.faces.filter(
      ({ kept, source }) => !kept && (isGm || source === 'open' || (source === 'typed' && !head.partial)),
    ) ?? [];
  return {
    number,
    amends,
    undoneBy,
    userId,
    card: (isGm ? undefined : body?.veiled) ?? body?.card ?? blank('Erased at a user’s request'),
    link: messageId === null ? undefined : `${serverId}/${channelId}/${messageId}`,
    rolls: body?.rolls.filter(({ stream }) => isGm || stream === 'open') ?? [],
    faces,
    realDice: faces.some(({ source }) => source === 'typed'),
  };
}

function wordsOf({ title, lines }: Card): string {
  return [title, ...lines].join('\n');
}

interface Search {
  characterId?: number;
  userId?: string;
  before?: EntryNumber;
}

/** The journal as one reader may have it. Each entry was worded from the two views when it was made. */
export class Log {
  private readonly journal: Journal;
  private readonly userId: string;
  #concealments?: Head[];

  constructor(
    private readonly open: OpenGame,
    private readonly reader: Reader,
  ) {
    this.journal = open.journal;
    this.userId = open.context.origin.userId;
  }

  /** The characters in this entry that have since become NPCs. */
  #concealedIn({ number, involved }: Head): number[] {
    this.#concealments ??= this.journal.concealments();
    const isPlayers = (id: number): boolean => this.open.state.characters.some((one) => one.id === id && !isNpc(one));
    return involved.filter(
      (id) => this.#concealments?.some((head) => head.number > number && head.conceals?.includes(id)) && !isPlayers(id),
    );
  }

  #shows(head: Head): boolean {
    if (this.reader === 'gm') return true;
    if (head.hidden || (head.involved.length > 0 && this.#concealedIn(head).length === head.involved.length))
      return false;
    const { context, game } = this.open;
    return head.userId === this.userId || !isInAnotherPrivateThread(context, game.id, head) || this.#mayRead(head);
  }

  get(number: EntryNumber): LogEntry {
    return this.#told(this.journal.get(number), overrulingsFrom(this.journal, number));
  }

  /** The entry as it now stands, with no numbers of anyone who has since become an NPC. */
  #told(entry: Entry, overrulingOf: (entry: Head) => Overruling | undefined): LogEntry {
    const { number } = entry;
    if (!this.#shows(entry))
      throw new Refusal(
        `Entry ${number} is for the GM, or for those in a private thread. /log lists the ones that you can see.`,
      );
    const told = logEntry(entry, this.reader);
    const isGm = this.reader === 'gm';
    const overruling = entry.undoneBy === null && entry.body ? overrulingOf(entry) : undefined;
    if (overruling) {
      const { by, dropped, retold } = overruling;
      const card = retold && (isGm ? retold.card : retold.hidden ? undefined : (retold.veiled ?? retold.card));
      const isDropped = dropped || (retold !== undefined && !card);
      // Where a player's card reads as it did, to mark it would tell them that a secret result has changed.
      const isMarked = isGm || isDropped || (card !== undefined && wordsOf(card) !== wordsOf(told.card));
      told.card = { ...(card ?? told.card), footer: told.card.footer, outcome: card?.outcome };
      if (isMarked) told.overruled = { dropped: isDropped, by: this.#shows(by) ? by.number : undefined };
    }
    if (isGm || this.#concealedIn(entry).length === 0) return told;
    const said = speechIn(told.card.lines.join('\n'));
    return {
      ...told,
      faces: [],
      card: { ...told.card, lines: [...(said ? [said] : []), 'The rest is an NPC’s now, and so the GM’s to tell.'] },
    };
  }

  #allTold(heads: readonly Head[]): LogEntry[] {
    const oldest = heads.at(-1);
    const overrulingOf = oldest && overrulingsFrom(this.journal, oldest.number);
    return overrulingOf ? heads.map(({ number }) => this.#told(this.journal.get(number), overrulingOf)) : [];
  }

  /** An entry's card as it was last corrected, if the reader may see it. */
  latestCard(number: EntryNumber): Card | undefined {
    const entry = this.journal.get(this.journal.latestVersion(number));
    return this.#shows(entry) ? this.get(entry.number).card : undefined;
  }

  /** Newest first. */
  recent(most: number, { characterId: id, userId, before }: Search = {}): LogEntry[] {
    const concerns = (head: Head): boolean =>
      id === undefined || head.involved.includes(id) || (this.reader === 'gm' && head.reads.includes(characterKey(id)));
    const wanted = (head: Head): boolean => this.#shows(head) && concerns(head) && (!userId || head.userId === userId);
    return this.#allTold(this.journal.recent(most, wanted, before));
  }

  /** The amendment that stands in this entry's place, if there is one. */
  replacing(number: EntryNumber): EntryNumber | undefined {
    return this.journal.amendmentsAfter(number).findLast((head) => head.amends === number && this.#shows(head))?.number;
  }

  /** A player must have been party to it, and must still play one of its actors or targets. */
  #mayRead({ number, sealed, users }: Head): boolean {
    if (!sealed || this.reader === 'gm') return sealed === true;
    const call = users.includes(this.userId) ? this.journal.get(number).body?.call : undefined;
    const ends = call ? [...(actorsIn(call) ?? []), ...(targetsIn(call) ?? [])] : [];
    return this.open.state.characters.some(({ id, owner }) => owner === this.userId && ends.includes(id));
  }

  /** The words of a whisper or an answer, with its card, as they were last corrected. */
  read(asked: EntryNumber): { number: EntryNumber; card: Card; text: string } {
    const number = this.journal.latestVersion(asked);
    const entry = this.journal.get(number);
    if (!this.#mayRead(entry) || !entry.body)
      throw new Refusal('That is not for you to read. It is between its two ends and the GM.');
    if (entry.undoneBy !== null) throw new Refusal(`That was taken back, by entry ${entry.undoneBy}.`);
    const { card, overruled } = this.get(number);
    if (overruled?.dropped) throw new Refusal('A correction has dropped that, so it was never said.');
    const { command, options } = entry.body.call;
    const specs = this.open.context.specsOf(command, this.open.game.system);
    return { number, card, text: String(valueInRole(specs, options, 'words') ?? valueInRole(specs, options, 'note')) };
  }

  /** What stands of all that came after this user's own last entry, or in the last so many `seconds`. Oldest first, and `more` if there is more than `most`. */
  missed(most: number, seconds?: number): { entries: (LogEntry & { readable: boolean })[]; more: boolean } {
    const isOld = ({ userId, automatic, at }: Head): boolean =>
      seconds === undefined ? userId === this.userId && !automatic : at < this.open.context.now() - seconds * 1000;
    const recent = this.journal.recent(ENTRIES_SEARCHED, (head) => this.#shows(head));
    const since = recent.slice(0, recent.some(isOld) ? recent.findIndex(isOld) : undefined);
    const standing = since.filter(
      ({ number, undoneBy }) =>
        undoneBy === null && !since.some((one) => one.amends === number && one.undoneBy === null),
    );
    const listed = standing.slice(0, most);
    const readable = listed.filter((head) => this.#mayRead(head)).map(({ number }) => number);
    const entries = this.#allTold(listed)
      .filter(({ overruled }) => !overruled?.dropped)
      .map((entry) => ({ ...entry, readable: readable.includes(entry.number) }));
    return { entries: entries.reverse(), more: standing.length > most || since.length === ENTRIES_SEARCHED };
  }

  /** For the GM, oldest first. */
  requests(): (RequestToGm & { card: Card })[] {
    const all = this.reader === 'gm' ? requestsToGm(this.journal, this.open.state) : [];
    return all.slice(-MOST_REQUESTS).map((request) => ({ ...request, card: this.get(request.entry).card }));
  }

  /** The entries since the round before this one began that concern these characters, and that stand. Newest first. */
  withinReactionTime(ids: readonly number[], most: number): EntryNumber[] {
    const { state, system } = this.open;
    const found: EntryNumber[] = [];
    const replaced = new Set<EntryNumber | undefined>();
    for (const head of this.journal.recent(MOST_REPLAYED, stands)) {
      if (
        !replaced.has(head.number) &&
        head.kind === 'action' &&
        head.involved.some((id) => ids.includes(id)) &&
        this.#shows(head)
      )
        found.push(head.number);
      replaced.add(head.amends);
      const { clock } = (head.touched.includes('clock') && this.journal.get(head.number).body?.before) || {};
      if (found.length === most || (typeof clock === 'number' && state.clock > clock + system.mechanics.roundSeconds))
        break;
    }
    return found;
  }

  /** The reactions that could save someone, and the failed rolls whose characters have not moved on from them. */
  rescues(): (Head['chances'][number] & { entry: EntryNumber })[] {
    const overtaken = new Set<string | number | undefined>();
    return (this.reader === 'gm' ? this.journal.recent(MOST_REPLAYED, stands) : []).flatMap((head) => {
      const open = head.chances.filter(
        ({ characterId, saves }) => !overtaken.has(head.number) && (saves || !overtaken.has(characterKey(characterId))),
      );
      for (const key of [head.amends, ...head.touched]) overtaken.add(key);
      if (open.length > 0 && this.get(head.number).overruled?.dropped) return [];
      return open.map((chance) => ({ ...chance, entry: head.number }));
    });
  }
}
