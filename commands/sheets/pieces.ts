import { Refusal } from '#text/refusal';

// A pasted sheet is cut into pieces of text. The preview shows each piece as read, ignored or not understood.

export interface Reading<Sheet> {
  sheet: Sheet;
  /** The piece's meaning, as the preview shows it: `Dexterity 9`. */
  as: string;
  /** Explains an ambiguous piece, or names the part that was left out. */
  note?: string;
  /** True if psibot had to guess what the text means, because the game has nothing of that name. */
  guess?: boolean;
  /** The name of the field that the piece sets. If two pieces disagree about a field, the first wins. */
  sets?: string;
}

export interface Piece<Sheet> {
  text: string;
  /** Lower stages are read first. For example, a skill must wait for its attribute. */
  stage?: number;
  /** Applies this piece of text to the sheet, and may throw a refusal. A piece with no `read` was not understood. */
  read?(sheet: Sheet): Reading<Sheet>;
  passed?: boolean;
  /** Names fields of the sheet. If the pasted text has already set any of them, this piece is skipped. */
  unless?: string[];
}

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
