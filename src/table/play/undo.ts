import { characterKey, dependsOn, EVERYONE } from '#rules/state';
import type { EntryNumber } from '#store/ids';
import type { Content, Outcome } from '#table/card/card';
import { closingBy } from '#table/decisions/closing';
import { type Body, type Entry, type Head, keysUsedBy, MOST_REWOUND, stands } from '#table/journal/entry';
import { type LogEntry, logEntry } from '#table/journal/log';
import { isInAnotherPrivateThread, type OpenGame } from '#table/journal/open-game';
import { restore, type Snapshot } from '#table/journal/snapshot';
import { type Change, changesIn, type Reader, type View, viewOf } from '#table/view/view';
import { Refusal, unlessRefused } from '#text';
import { record } from './record.ts';

const RECENT = 100;

type Reversible = Head & { body: Body & { before: Snapshot } };

export interface UndoView {
  view: View;
  undone: LogEntry[];
  restored: Change[];
  redo: boolean;
}

export interface UndoWording {
  /** May ask the user to confirm. A change to a part of the game in `watch` should expire the question's buttons. */
  check(entries: LogEntry[], watch: string[]): void;
  tell(undo: UndoView): Content;
}

function reversible(entry: Entry): Reversible {
  const { body, number } = entry;
  if (body?.before) return { ...entry, body: { ...body, before: body.before } };
  const fate = body ? 'trimmed in an export' : 'erased by /forget-me';
  throw new Refusal(`Entry ${number} was ${fate}, so it cannot be taken back. Set the numbers with /character adjust.`);
}

export function requireStanding(entry: Head): void {
  const { number, undoneBy } = entry;
  if (undoneBy !== null)
    throw new Refusal(`Entry ${number} was undone by entry ${undoneBy}, so it no longer counts. /log shows what does.`);
  if (!stands(entry))
    throw new Refusal(`Entry ${number} changed nothing that can be taken back. /log lists the others.`);
}

function requireOwn({ context: { origin }, system, state }: OpenGame, entry: Entry): void {
  if (entry.userId !== origin.userId) throw new Refusal('A player can undo only their own entries. Ask the GM.');
  const { body, touched, number } = reversible(entry);
  // A reaction can make a later entry roll or draw as it is replayed.
  const faces = [...body.faces, ...(body.replays ?? []).flatMap((replay) => replay.faces.filter(({ kept }) => !kept))];
  if (faces.length > 0 && faces.every(({ picked }) => picked))
    throw new Refusal(`Entry ${number} drew cards, so undoing it would be a second draw. Ask the GM.`);
  if (faces.length > 0) throw new Refusal(`Entry ${number} drew dice, so undoing it would be a re-roll. Ask the GM.`);
  const everyone = [...state.characters, ...restore(system, state, body.before).characters];
  const own = everyone.filter(({ owner }) => owner === origin.userId);
  if (!touched.every((key) => own.some(({ id }) => characterKey(id) === key)))
    throw new Refusal(`Entry ${number} changed more than your own characters. Ask the GM.`);
}

/** The parts of the state that the entry `later` depends on. A change to one cannot be undone while `later` stands. */
function blockingKeys(later: Head, isGm: boolean): string[] {
  if (isGm) return keysUsedBy(later);
  // A hidden entry blocks an undo only if it changed the character. Otherwise the refusal would reveal a secret roll.
  if (later.hidden) return later.touched;
  return [...later.touched, ...later.involved.map(characterKey), ...later.reads.filter((key) => key === EVERYONE)];
}

/** The entries that depend on `entry`, directly or indirectly, oldest first. */
function dependentsOf({ journal, isGm }: OpenGame, entry: Head): Head[] {
  const keys = new Set(entry.touched);
  const dependents: Head[] = [];
  for (const later of journal.headsFrom(entry.number)) {
    if (later.number === entry.number) continue;
    const isReplayedByLater = ({ number }: Head): boolean => [later.amends, ...(later.replayed ?? [])].includes(number);
    if (![entry, ...dependents].some(isReplayedByLater) && !dependsOn(blockingKeys(later, isGm), keys)) continue;
    if (later.kind === 'note' && dependsOn(later.touched, keys))
      throw new Refusal(
        `Entry ${later.number}, which cannot be undone, has built on entry ${entry.number}. Name another entry with entry:.`,
      );
    if (!stands(later)) continue;
    if (!isGm)
      throw new Refusal(`Later entries build on entry ${entry.number}. Undo your own newer ones first, or ask the GM.`);
    dependents.push(later);
    if (dependents.length > MOST_REWOUND)
      throw new Refusal(
        `More than ${MOST_REWOUND} later entries build on entry ${entry.number}. Undo newer ones first, or set the numbers with /character adjust.`,
      );
    for (const key of later.touched) keys.add(key);
  }
  return dependents;
}

function isCandidate({ isGm, context }: OpenGame, head: Head): boolean {
  return stands(head) && (isGm || head.userId === context.origin.userId);
}

/** The entry to undo, followed by the later entries that must be undone with it. */
function plan(open: OpenGame, given: EntryNumber | undefined): Reversible[] {
  const { journal, isGm } = open;
  const number = given ?? journal.recent(1, (head) => isCandidate(open, head))[0]?.number;
  if (!number) throw new Refusal(`There is nothing${isGm ? '' : ' of yours'} to undo. /log shows what has happened.`);
  const entry = journal.get(number);
  if (!isGm) requireOwn(open, entry);
  if (entry.kind === 'undo') {
    if (number !== open.number - 1)
      throw new Refusal('An undo can be taken back only until the next entry. Enter the command again instead.');
    return [reversible(entry)];
  }
  requireStanding(entry);
  return [entry, ...dependentsOf(open, entry).map((head) => journal.get(head.number))].map(reversible);
}

/** The user's newest entry, if it is recent and they may undo it. */
export function undoable(open: OpenGame): EntryNumber | undefined {
  const mine = open.journal.recent(RECENT, () => true).find((head) => isCandidate(open, head));
  return mine && unlessRefused(() => plan(open, mine.number))?.[0]?.number;
}

export function undo(open: OpenGame, number: EntryNumber | undefined, wording: UndoWording): Outcome {
  const { system, journal } = open;
  const entries = plan(open, number);
  const seenBy = (reader: Reader): LogEntry[] =>
    entries.map((entry) => logEntry(entry, reader, isInAnotherPrivateThread(open, entry)));
  const touched = entries.flatMap((entry) => entry.touched);
  wording.check(seenBy(open.isGm ? 'gm' : 'players'), touched);
  const state = restore(system, open.state, ...entries.map(({ body }) => body.before).reverse());
  const redo = entries[0]?.kind === 'undo';
  const closing = closingBy(open, open.context.call, () => state);
  if (closing) throw closing.question;
  const tell = (reader: Reader): Content => {
    const view = viewOf(system, state, reader);
    const restored = changesIn(viewOf(system, open.state, reader), view);
    return wording.tell({ view, undone: seenBy(reader), restored, redo });
  };
  const told = { gm: tell('gm'), players: tell('players') };
  for (const entry of entries) {
    journal.mark(entry.number, open.number);
    for (const undone of entry.body.undid ?? []) journal.mark(undone, null);
  }
  // The undo's card quotes the undone entries, so it mentions the same characters and users.
  const involved = [...new Set(entries.flatMap((entry) => (entry.hidden ? [] : entry.involved)))];
  const reads = [...new Set(entries.flatMap(keysUsedBy))];
  const users = entries.flatMap((entry) => entry.users);
  const body = { undid: entries.map((entry) => entry.number) };
  return record(open, { kind: redo ? 'redo' : 'undo', state, involved, reads, users, body }, told);
}
