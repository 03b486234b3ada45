import { Gunzip } from 'minizlib';
import { none } from 'stream-chain/defs.js';
import { Assembler } from 'stream-json/core/assembler.js';
import { jsonParser, type Token } from 'stream-json/core/parser.js';
import { z } from 'zod';
import { type LedgerRoll, rollSchema } from '#table/dice/verify';
import { FORMAT_VERSION } from '#table/game/state';
import { MOST_REPLAYED } from '#table/journal/entry';
import { Refusal } from '#text';
import { checked, FORMAT, LIMITS, MIB, type Summary, summarySchema } from './archive.ts';

/** The file is unpacked in small slices, because gzip can expand a slice a thousandfold. */
const SLICE_BYTES = 16 * 1024;
/** The size of a batch is counted in JSON values. To allow for long strings, this many bytes count as one value too. */
const BYTES_PER_VALUE = 25;
const GZIP_MARK = 0x1f;

const envelopeSchema = z.object({ format: z.literal(FORMAT), version: z.int().min(1) });
const rolls = z.compile(rollSchema);

/** The fields that are needed before any entry can be read. */
const headingSchema = summarySchema.pick({ version: true, system: true, state: true });
export type Heading = z.infer<typeof headingSchema>;

/** Receives entries and rolls one at a time, so the file is never all in memory. `values` is a size in JSON values. */
export interface Receiver {
  /** Called before the first entry or roll. */
  begin?(heading: Heading): void;
  entry(entry: unknown, values: number): void;
  /** `place` says which dice secret made the roll: 1 for the first in the file, and so on. */
  roll(place: number, roll: LedgerRoll, values: number): void;
}

function badFile(fault: string): Refusal {
  return new Refusal(`That file ${fault}, so nothing was changed. Use a file from /game export.`);
}

const unreadable = (): Refusal => badFile('is damaged, cut short or not an export');
const tooMuch = (what: string): Refusal => badFile(`has ${what}, which no game needs`);

/** Accepts plain JSON as well as gzip, because Safari or the user may already have unpacked the file. */
function* unpacked(bytes: Uint8Array): Generator<Uint8Array> {
  const gunzip = bytes[0] === GZIP_MARK ? new Gunzip({}) : undefined;
  const ready: Uint8Array[] = [];
  let failed = false;
  gunzip?.on('data', (chunk) => ready.push(chunk));
  gunzip?.on('error', () => {
    failed = true;
  });
  try {
    for (let at = 0; at < bytes.length; at += SLICE_BYTES) {
      const slice = Buffer.from(bytes.subarray(at, at + SLICE_BYTES));
      if (gunzip) gunzip.write(slice);
      else ready.push(slice);
      if (!failed && at + SLICE_BYTES >= bytes.length) gunzip?.end();
      if (failed) throw unreadable();
      yield* ready.splice(0);
    }
  } finally {
    gunzip?.close();
  }
}

/** Unzips the file once just to measure it. That is much quicker than parsing it, so a huge file is refused at once. */
function requireSize(bytes: Uint8Array, most: number): void {
  let size = 0;
  for (const { length } of unpacked(bytes)) {
    size += length;
    if (size > most)
      throw new Refusal(
        `That file unpacks to more than ${most / MIB} MiB, the limit for /game import, so nothing was changed. The host can bring in a larger game with psibot import.`,
      );
  }
}

/** Yields the tokens of each chunk, with the chunk's length in bytes. */
function* tokensIn(bytes: Uint8Array): Generator<[tokens: Token[], length: number]> {
  const parser = jsonParser({ streamValues: false, maxDepth: LIMITS.depth, maxPackedLength: LIMITS.textCharacters });
  const parse = (text: string | typeof none): Token[] => {
    try {
      // The parser's type declarations leave out the `none` that ends a stream.
      const tokens = parser(text as string);
      return tokens === none ? [] : tokens.values;
    } catch (error) {
      if (!(error instanceof RangeError)) throw unreadable();
      const { depth, textCharacters } = LIMITS;
      throw tooMuch(`more than ${depth} levels of nesting or a text of over ${textCharacters} characters`);
    }
  };
  const decoder = new TextDecoder();
  for (const chunk of unpacked(bytes)) yield [parse(decoder.decode(chunk, { stream: true })), chunk.length];
  yield [parse(none), 0];
}

function headingOf(root: unknown): Heading {
  const envelope = envelopeSchema.safeParse(root);
  if (!envelope.success) throw new Refusal('That file is not a psibot export. Use a file from /game export.');
  const formats = `format ${envelope.data.version}; this one reads up to ${FORMAT_VERSION}`;
  if (envelope.data.version > FORMAT_VERSION)
    throw new Refusal(`That export is from a newer psibot (${formats}). Ask the host to upgrade.`);
  return checked(headingSchema, root);
}

/** Each of these fields of an entry's body can be as large as a whole game state. */
const LARGE_FIELDS: unknown[] = ['before', 'base', 'faces', 'spare'];

/** Whether a JSON path is the start of something with its own size limit, such as a journal entry or a roll. */
function startsPart([field, , inner, name, index]: readonly unknown[], depth: number): boolean {
  if (field === 'dice') return depth === 4 && inner === 'rolls';
  if (field !== 'entries') return false;
  const isReplay = depth === 5 && name === 'replays';
  if (isReplay && Number(index) >= MOST_REPLAYED) throw tooMuch(`more than ${MOST_REPLAYED} replays in one entry`);
  const isLargeField = depth === 4 && LARGE_FIELDS.includes(name);
  return depth === 2 || (inner === 'body' && (isLargeField || isReplay));
}

/** A list or an object that is being read: its count of keys, and the size so far of the part that it is in. */
type Level = { keys: number; part: { values: number; bytes: number } };

/** Refuses a file as soon as an entry, a roll or any JSON object in it exceeds its size limit. */
class Meter {
  #level: Level = { keys: 0, part: { values: 0, bytes: 0 } };
  readonly #outer: Level[] = [];
  /** The size of the data read since the last entry or roll, counted in JSON values. */
  weight = 0;

  addBytes(length: number): void {
    const { part } = this.#level;
    part.bytes += length;
    this.weight += length / BYTES_PER_VALUE;
    if (part.bytes > LIMITS.partBytes) throw tooMuch(`a state or an entry of over ${LIMITS.partBytes / MIB} MiB`);
  }

  /** Counts a token against the limits. `assembler` must already have consumed the token. */
  add({ name }: Token, assembler: Assembler<unknown>): void {
    if (name.startsWith('end')) {
      this.#level = this.#outer.pop() ?? this.#level;
      return;
    }
    if (name.startsWith('start')) {
      const isPart = assembler.depth <= 6 && startsPart(assembler.path, assembler.depth - 1);
      this.#outer.push(this.#level);
      this.#level = { keys: 0, part: isPart ? { values: 0, bytes: 0 } : this.#level.part };
    }
    if (name === 'keyValue' && ++this.#level.keys > LIMITS.objectKeys)
      throw tooMuch(`an object of more than ${LIMITS.objectKeys} keys`);
    this.weight++;
    if (++this.#level.part.values > LIMITS.partValues)
      throw tooMuch(`more than ${LIMITS.partValues} values in its state or one entry`);
  }
}

/** Streams the entries and rolls to `receiver`, and returns the export's other fields. */
export function readArchive(bytes: Uint8Array, receiver: Receiver, mostBytes = LIMITS.unpackedBytes): Summary {
  requireSize(bytes, mostBytes);
  const assembler = new Assembler<unknown>();
  const meter = new Meter();
  let begun = false;
  const begin = (root: object): void => {
    begun = true;
    // Entries cannot be read without these fields. If they come later in the file, a first pass fetches them.
    const isWhole = ['format', 'version', 'system', 'state'].every((field) => Object.hasOwn(root, field));
    receiver.begin?.(isWhole ? headingOf(root) : readArchive(bytes, { entry() {}, roll() {} }, mostBytes));
  };

  const handOver = (list: unknown[]): void => {
    const [field, place, inner] = assembler.path;
    const isEntry = assembler.depth === 2 && field === 'entries';
    const isRoll = assembler.depth === 4 && field === 'dice' && inner === 'rolls';
    if (!(isEntry || isRoll) || list.length === 0) return;
    if (!begun) begin(Object(assembler.stack[0]));
    const values = meter.weight;
    if (isEntry) receiver.entry(list.pop(), values);
    else receiver.roll(Number(place) + 1, checked(rolls, list.pop(), 'dice', place ?? 0, 'rolls'), values);
    meter.weight = 0;
  };

  for (const [tokens, length] of tokensIn(bytes)) {
    meter.addBytes(length);
    for (const token of tokens) {
      if (token.name === 'stringValue' && token.value.length > LIMITS.textCharacters)
        throw tooMuch(`a text of over ${LIMITS.textCharacters} characters`);
      const { current } = assembler.consume(token);
      meter.add(token, assembler);
      if (!Array.isArray(current)) continue;
      if (current.length > LIMITS.listItems) throw tooMuch(`a list of more than ${LIMITS.listItems} items`);
      if (assembler.depth <= 4) handOver(current);
    }
  }
  const heading = headingOf(assembler.current);
  if (!begun) receiver.begin?.(heading);
  return checked(summarySchema, assembler.current);
}
