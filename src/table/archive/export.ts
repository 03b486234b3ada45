import { Refusal } from '../../rules/refusal.ts';
import { seatsOf } from '../../store/seats.ts';
import type { Entry } from '../journal/entry.ts';
import type { Card } from '../reply/card.ts';
import type { Turn } from '../turn.ts';
import { type Archive, FORMAT, FORMAT_VERSION, pack, UNPACKED_LIMIT } from './archive.ts';

export interface Export {
  bytes: Buffer;
  entries: number;
  /** How many of the oldest entries lost their replies, and how many more were left out. */
  trimmed: number;
  dropped: number;
}

interface History {
  entries: Entry[];
  trimmed: number;
  size: number;
}

/** The share of the room that whole entries may take, once not all of them fit. */
const WHOLE_SHARE = 0.6;

function sizeOf(value: unknown): number {
  return Buffer.byteLength(JSON.stringify(value)) + 1;
}

/** Keeps the headline and the dice. */
function trim(entry: Entry): Entry {
  if (!entry.body) return entry;
  const { before: _before, base: _base, ...body } = entry.body;
  const headline = (card: Card): Card => ({ ...card, lines: [] });
  return { ...entry, body: { ...body, card: headline(body.card), veiled: body.veiled && headline(body.veiled) } };
}

function gather(turn: Turn, room: number, roomForWhole: number): History & { complete: boolean } {
  const history: History = { entries: [], trimmed: 0, size: 0 };
  for (const whole of turn.journal.newestFirst()) {
    const entry = history.size < roomForWhole ? whole : trim(whole);
    const size = sizeOf(entry);
    if (history.size + size > room) return { ...history, complete: false };
    history.entries.push(entry);
    history.size += size;
    history.trimmed += Number(entry !== whole);
  }
  return { ...history, complete: true };
}

/** The state and the ledger always go whole. The journal gives way, from its oldest end, until the file fits. */
export function exportGame(turn: Turn, uploadLimit: number): Export {
  const game: Archive = {
    format: FORMAT,
    version: FORMAT_VERSION,
    system: turn.system.id,
    state: turn.state,
    seats: seatsOf(turn.visit.sql, turn.game.id),
    dice: turn.ledger.heads().map((head) => turn.ledger.withRolls(head)),
    entries: [],
  };
  for (let room = UNPACKED_LIMIT - sizeOf(game); room > 0; ) {
    const whole = gather(turn, room, room);
    const { entries, trimmed, size } = whole.complete ? whole : gather(turn, room, room * WHOLE_SHARE);
    if (entries.length === 0) break;
    const bytes = pack({ ...game, entries: entries.reverse() });
    if (bytes.length <= uploadLimit)
      return { bytes, entries: entries.length, trimmed, dropped: turn.number - 1 - entries.length };
    room = size * 0.9 * (uploadLimit / bytes.length);
  }
  throw new Refusal(
    'This game is too large to upload here, even without its history. Ask the host for a copy made with psibot backup.',
  );
}
