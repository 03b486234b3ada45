import { Refusal } from '../../rules/refusal.ts';
import type { Ruleset } from '../system.ts';
import type { Turn } from '../turn.ts';
import { type Body, type Entry, type Head, stands } from './entry.ts';
import { characterIdIn, restore, type Snapshot } from './snapshot.ts';

/** An entry that still has what it takes to reverse it. */
export type Reversible = Head & { body: Body & { before: Snapshot } };

export function reversible(entry: Entry): Reversible {
  const { body, number } = entry;
  if (!body?.before) {
    throw new Refusal(
      `Entry ${number} was ${body ? 'trimmed in an export' : 'erased by /forget-me'}, so it cannot be taken back. Set the numbers with /character adjust.`,
    );
  }
  return { ...entry, body: { ...body, before: body.before } };
}

export function requireStanding(entry: Head): void {
  if (entry.undoneBy !== null)
    throw new Refusal(
      `Entry ${entry.number} was undone by entry ${entry.undoneBy}, so it no longer counts. /log shows what does.`,
    );
  if (!stands(entry))
    throw new Refusal(`Entry ${entry.number} changed nothing that can be taken back. /log lists the others.`);
}

/** Undoing a roll is a re-roll, so a player may take back only what drew no dice and touched only their own characters. */
function requireOwn(turn: Turn, entry: Entry): void {
  if (entry.userId !== turn.userId) throw new Refusal('A player can undo only their own entries. Ask the GM.');
  const { body, touched, number } = reversible(entry);
  if (body.faces.length > 0)
    throw new Refusal(`Entry ${number} drew dice, so undoing it would be a re-roll. Ask the GM.`);
  const characters = [...turn.state.characters, ...restore(turn.system, turn.state, body.before).characters];
  const own = (key: string): boolean =>
    characters.some(({ id, owner }) => id === characterIdIn(key) && owner === turn.userId);
  if (!touched.every(own)) throw new Refusal(`Entry ${number} changed more than your own characters. Ask the GM.`);
}

function lastUndoable(turn: Turn): number {
  const [last] = turn.journal.recent(1, (head) => stands(head) && (turn.isGm || head.userId === turn.userId));
  if (!last)
    throw new Refusal(`There is nothing${turn.isGm ? '' : ' of yours'} to undo. /log shows what has happened.`);
  return last.number;
}

/** The entry to undo, followed by the later ones that must go with it. */
export function planUndo(turn: Turn, number: number = lastUndoable(turn)): [Reversible, ...Reversible[]] {
  const entry = turn.journal.get(number);
  if (!turn.isGm) requireOwn(turn, entry);
  if (entry.kind === 'undo') {
    if (number !== turn.number - 1)
      throw new Refusal('An undo can be taken back only until the next entry. Enter the command again instead.');
    return [reversible(entry)];
  }
  requireStanding(entry);
  const later = turn.journal.inTheWay(entry);
  if (later.length > 0 && !turn.isGm)
    throw new Refusal(`Later entries build on entry ${number}. Undo your own newer ones first, or ask the GM.`);
  return [reversible(entry), ...later.map((head) => reversible(turn.journal.get(head.number)))];
}

/** An entry that quotes or reverses another mentions whoever that one did. */
export function inherit<R extends Ruleset>({ draft }: Turn<R>, entry: Head): void {
  for (const id of entry.involved) draft.involved.add(id);
  for (const user of entry.users) draft.users.add(user);
}

/** Restores the before-images. Undoing an undo brings its entries back. */
export function undo(turn: Turn, entries: readonly Reversible[]): void {
  turn.state = restore(turn.system, turn.state, ...entries.map(({ body }) => body.before).reverse());
  for (const entry of entries) {
    inherit(turn, entry);
    turn.journal.mark(entry.number, turn.number);
    for (const number of entry.body.undid ?? []) turn.journal.mark(number, null);
  }
  turn.draft.kind = entries[0]?.kind === 'undo' ? 'redo' : 'undo';
  turn.draft.undid = entries.map(({ number }) => number);
}
