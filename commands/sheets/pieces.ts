import { Refusal } from '#text/refusal';

// A sheet is read as a list of pieces. Each is read, passed over or not understood, and the preview shows which.

/** What one piece does to a sheet. */
export interface Reading<Sheet> {
  sheet: Sheet;
  /** What the piece was read as, such as `Dexterity 9`. */
  as: string;
  /** Says which of two meanings was taken, or what part of the piece was left out. */
  note?: string;
  /** The piece has a name that the game does not know. */
  guess?: boolean;
  /** The thing that the piece sets. If two pieces give one thing different values, the first piece wins. */
  sets?: string;
}

export interface Piece<Sheet> {
  text: string;
  /** Pieces are read by stage, since a skill may be worked out from an attribute that comes after it. */
  stage?: number;
  /** May throw a refusal. A piece with no `read` is either `passed` over or not understood. */
  read?(sheet: Sheet): Reading<Sheet>;
  passed?: boolean;
  /** Makes the piece a default, which is read only if no earlier piece `sets` one of these things. */
  unless?: string[];
}

/** The pieces of one sheet, and the character's name if the sheet gives it. */
export interface Source<Sheet> {
  name?: string;
  pieces: Piece<Sheet>[];
}

export interface Account<Sheet> {
  sheet: Sheet;
  read: (Omit<Reading<Sheet>, 'sheet'> & { text: string })[];
  passed: string[];
  unread: { text: string; reason?: string }[];
}

export function readPieces<Sheet>(pieces: readonly Piece<Sheet>[], base: Sheet): Account<Sheet> {
  const account: Account<Sheet> = { sheet: base, read: [], passed: [], unread: [] };
  const settled = new Map<string, string>();
  for (const { text, read, passed, unless } of pieces.toSorted((a, b) => (a.stage ?? 0) - (b.stage ?? 0))) {
    if (unless && (account.read.length === 0 || unless.some((thing) => settled.has(thing)))) continue;
    if (passed) account.passed.push(text);
    else if (!read) account.unread.push({ text });
    else
      try {
        const { sheet, ...reading } = read(account.sheet);
        const { as, sets = as } = reading;
        if ((settled.get(sets) ?? as) !== as) throw new Refusal(`it was given before, as ${settled.get(sets)}`);
        if (!settled.has(sets) || reading.note) account.read.push({ text, ...reading });
        settled.set(sets, as);
        account.sheet = sheet;
      } catch (error) {
        if (!(error instanceof Refusal)) throw error;
        account.unread.push({ text, reason: error.message.split(/\.(?: |$)/)[0] });
      }
  }
  return account;
}

export function within(number: number | undefined, least: number, most: number): number {
  if (number !== undefined && number >= least && number <= most) return number;
  throw new Refusal(`it takes a number from ${least} to ${most}`);
}
