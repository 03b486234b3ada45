import { characterKey, isNpc } from '#rules/state';
import type { EntryNumber } from '#store/ids';
import { actorsIn, targetsIn, valueInRole } from '#table/call';
import type { Card } from '#table/card/card';
import { areRealDice, type Face } from '#table/dice/faces';
import type { Reader } from '#table/view/view';
import { Refusal, speechIn } from '#text';
import { type Body, type Entry, type Head, MOST_REPLAYED, type Replay, stands, type Version } from './entry.ts';
import type { Journal } from './journal.ts';
import { isInAnotherPrivateThread, type OpenGame } from './open-game.ts';

const ENTRIES_SEARCHED = 200;

export interface LogEntry extends Pick<Head, 'number' | 'amends' | 'undoneBy' | 'userId'> {
  card: Card;
  /** For a GM: the players have another card, or none. */
  isVeiled?: boolean;
  /** Where the entry was posted, as `server/channel/message`. */
  link?: string;
  /** The die faces that this entry rolled. For a correction, the faces taken from the original roll are left out. */
  faces: Face[];
  /** The user rolled physical dice and typed the faces. A button such as **Defend** then asks for typed faces too. */
  realDice: boolean;
  /** The entry's rolls in the ledger. Hidden rolls are left out for players, who must not learn how many there were. */
  rolls: Version['rolls'];
  /** An amendment dropped or changed this entry. `by` is the amendment's number, if the reader may see it. */
  overruled?: { dropped: boolean; by?: EntryNumber };
}

function cardFor(reader: Reader, { card, veiled }: Pick<Body, 'card' | 'veiled'>): Card {
  return reader === 'gm' ? card : (veiled ?? card);
}

/** Shows an entry to one reader. Set `isElsewhere` if the entry belongs to a private thread other than this one. */
export function logEntry({ number, hidden, body, ...head }: Entry, reader: Reader, isElsewhere = false): LogEntry {
  const blank = (title: string): Card => ({ title, tone: 'info', lines: [] });
  const isGm = reader === 'gm';
  if ((hidden || isElsewhere) && !isGm) {
    const card = blank('A hidden entry');
    return { number, undoneBy: null, userId: null, card, faces: [], realDice: false, rolls: [] };
  }
  const { amends, undoneBy, userId, serverId, channelId, messageId } = head;
  const isVisible = ({ source }: Face): boolean => isGm || source === 'open' || (source === 'typed' && !head.partial);
  const faces = body?.faces ?? [];
  return {
    number,
    amends,
    undoneBy,
    userId,
    card: body ? cardFor(reader, body) : blank('Erased at a user’s request'),
    isVeiled: isGm && (hidden || body?.veiled !== undefined),
    link: messageId === null ? undefined : `${serverId}/${channelId}/${messageId}`,
    rolls: body?.rolls.filter(({ stream }) => isGm || stream === 'open') ?? [],
    faces: faces.filter((face) => !face.kept && isVisible(face)),
    realDice: areRealDice(faces),
  };
}

function wordsOf({ title, lines }: Card): string {
  return [title, ...lines].join('\n');
}

/** Says that a later amendment cancelled an entry or changed its result. `by` is that amendment. */
interface Overruling extends Pick<Replay, 'retold'> {
  by: Head;
  dropped: boolean;
}

/** Returns a function that finds which amendment, if any, cancelled or changed an entry. `oldest` limits the search. */
function overrulingsFrom(journal: Journal, oldest: EntryNumber): (entry: Head) => Overruling | undefined {
  const newestFirst = journal.amendmentsAfter(oldest).reverse();
  const replays = new Map<EntryNumber, Replay[]>();
  const replaysOf = ({ number }: Head): Replay[] => {
    const all = replays.get(number) ?? journal.get(number).body?.replays ?? [];
    replays.set(number, all);
    return all;
  };
  return (entry) => {
    const origin = journal.originOf(entry).number;
    for (const by of newestFirst) {
      if (by.number <= entry.number || !by.replayed?.includes(origin)) continue;
      const { dropped = false, changed, retold } = replaysOf(by).find((replay) => replay.entry === origin) ?? {};
      if (dropped || changed || retold) return { by, dropped, retold };
    }
    return undefined;
  };
}

type Search = { characterId?: number; userId?: string; before?: EntryNumber };

/** The journal as one reader may see it. Each entry stores one card for the GM and one for the players. */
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
    const concealed = this.#concealments.flatMap((head) => (head.number > number && head.conceals) || []);
    const isPlayers = (id: number): boolean => this.open.state.characters.some((one) => one.id === id && !isNpc(one));
    return involved.filter((id) => concealed.includes(id) && !isPlayers(id));
  }

  #shows(head: Head): boolean {
    if (this.reader === 'gm') return true;
    if (head.hidden) return false;
    const isAllConcealed = head.involved.length > 0 && this.#concealedIn(head).length === head.involved.length;
    if (isAllConcealed) return false;
    if (head.userId === this.userId || !isInAnotherPrivateThread(this.open, head)) return true;
    return this.#mayRead(head) || this.#asksUser(head);
  }

  /** Whether the entry asks one of this user's characters for a roll that they have yet to make. */
  #asksUser(head: Head): boolean {
    const asks = this.open.state.characters.flatMap(({ owner, asked = [] }) => (owner === this.userId ? asked : []));
    return asks.length > 0 && asks.includes(this.open.journal.originOf(head).number);
  }

  get(number: EntryNumber): LogEntry {
    return this.#asItStands(this.#visibleEntry(number), overrulingsFrom(this.journal, number));
  }

  requireVisible(number: EntryNumber): void {
    this.#visibleEntry(number);
  }

  #visibleEntry(number: EntryNumber): Entry {
    const entry = this.journal.get(number);
    if (this.#shows(entry)) return entry;
    const advice = '/log lists the ones that you can see.';
    throw new Refusal(`Entry ${number} is for the GM, or for those in a private thread. ${advice}`);
  }

  #withOverruling(original: LogEntry, { by, dropped, retold }: Overruling): LogEntry {
    const isGm = this.reader === 'gm';
    const isNowHidden = !isGm && retold?.hidden === true;
    const newCard = retold && !isNowHidden ? cardFor(this.reader, retold) : undefined;
    const card = { ...(newCard ?? original.card), footer: original.card.footer, outcome: newCard?.outcome };
    const overruled = { dropped: dropped || isNowHidden, by: this.#shows(by) ? by.number : undefined };
    // Show players the “changed” mark only if they can see a change. The mark alone would hint at something hidden.
    const isMarked = isGm || overruled.dropped || wordsOf(card) !== wordsOf(original.card);
    return { ...original, card, overruled: isMarked ? overruled : undefined };
  }

  #asItStands(entry: Entry, overrulingOf: (entry: Head) => Overruling | undefined): LogEntry {
    const original = logEntry(entry, this.reader);
    const overruling = entry.undoneBy === null && entry.body ? overrulingOf(entry) : undefined;
    const current = overruling ? this.#withOverruling(original, overruling) : original;
    if (this.reader === 'gm' || this.#concealedIn(entry).length === 0) return current;
    // A character in the entry is now an NPC, so players may not see its dice or results.
    const speech = speechIn(current.card.lines.join('\n'));
    const lines = [...(speech ? [speech] : []), 'The rest is an NPC’s now, and so the GM’s to tell.'];
    return { ...current, faces: [], card: { ...current.card, lines } };
  }

  /** `heads` must be sorted newest first, and the reader must be allowed to see them all. */
  #allAsTheyStand(heads: readonly Head[]): LogEntry[] {
    const oldest = heads.at(-1);
    if (!oldest) return [];
    const overrulingOf = overrulingsFrom(this.journal, oldest.number);
    return heads.map(({ number }) => this.#asItStands(this.journal.get(number), overrulingOf));
  }

  /** An entry as it was last corrected, if the reader may see it. */
  latest(number: EntryNumber): LogEntry | undefined {
    const entry = this.journal.get(this.journal.latestVersion(number));
    return this.#shows(entry) ? this.get(entry.number) : undefined;
  }

  /** Newest first. */
  recent(most: number, { characterId: id, userId, before }: Search = {}): LogEntry[] {
    const concerns = (head: Head): boolean =>
      id === undefined || head.involved.includes(id) || (this.reader === 'gm' && head.reads.includes(characterKey(id)));
    const wanted = (head: Head): boolean => this.#shows(head) && concerns(head) && (!userId || head.userId === userId);
    return this.#allAsTheyStand(this.journal.recent(most, wanted, before));
  }

  replacing(number: EntryNumber): EntryNumber | undefined {
    return this.journal.amendmentsAfter(number).findLast((head) => head.amends === number && this.#shows(head))?.number;
  }

  #mayRead({ number, sealed, users }: Head): boolean {
    if (!sealed) return false;
    if (this.reader === 'gm') return true;
    const call = users.includes(this.userId) ? this.journal.get(number).body?.call : undefined;
    const partyIds = call ? [...(actorsIn(call) ?? []), ...(targetsIn(call) ?? [])] : [];
    return this.open.state.characters.some(({ id, owner }) => owner === this.userId && partyIds.includes(id));
  }

  /** Returns the text and the card of a whisper or an answer, in its latest version. */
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

  /**
   * Returns the entries since this user's last entry, or those of the last `seconds` seconds, oldest first.
   * Undone and replaced entries are left out. `more` is true if the list was cut short.
   */
  missed(most: number, seconds?: number): { entries: (LogEntry & { readable: boolean })[]; more: boolean } {
    const isOld = ({ userId, automatic, at }: Head): boolean =>
      seconds === undefined ? userId === this.userId && !automatic : at < this.open.context.now() - seconds * 1000;
    const recent = this.journal.recent(ENTRIES_SEARCHED, (head) => this.#shows(head));
    const since = recent.slice(0, recent.some(isOld) ? recent.findIndex(isOld) : undefined);
    const notUndone = since.filter(({ undoneBy }) => undoneBy === null);
    const standing = notUndone.filter(({ number }) => !notUndone.some(({ amends }) => amends === number));
    const listed = standing.slice(0, most);
    const readable = listed.filter((head) => this.#mayRead(head)).map(({ number }) => number);
    const entries = this.#allAsTheyStand(listed)
      .filter(({ overruled }) => !overruled?.dropped)
      .map((entry) => ({ ...entry, readable: readable.includes(entry.number) }));
    return { entries: entries.reverse(), more: standing.length > most || since.length === ENTRIES_SEARCHED };
  }

  /** These characters' actions in this round and the previous one, newest first. Skips undone and replaced entries. */
  withinReactionTime(ids: readonly number[], most: number): EntryNumber[] {
    const { state, system } = this.open;
    const found: EntryNumber[] = [];
    const replaced = new Set<EntryNumber | undefined>();
    for (const head of this.journal.recent(MOST_REPLAYED, stands)) {
      const isTheirAction = head.kind === 'action' && head.involved.some((id) => ids.includes(id));
      if (isTheirAction && !replaced.has(head.number) && this.#shows(head)) found.push(head.number);
      replaced.add(head.amends);
      const before = head.touched.includes('clock') ? this.journal.get(head.number).body?.before : undefined;
      const { clock: clockBefore } = before ?? {};
      const isPastLimit = typeof clockBefore === 'number' && state.clock > clockBefore + system.mechanics.roundSeconds;
      if (found.length === most || isPastLimit) break;
    }
    return found;
  }
}
