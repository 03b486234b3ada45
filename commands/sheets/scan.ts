import { checkDeadline } from '#table';
import type { Cells } from './cells.ts';
import { type Cell, type Piece, piece, type Row, type Rule } from './pieces.ts';
import { matchAt, type Naming, shown } from './vocabulary.ts';

// Goes through a text once, and cuts it into rows. It keeps track of the section and the table that each row is in.

const BETWEEN = /(?:[\s,;:|•·>=#)\]/-]|\.(?!\d)|\((?![^()[\]]{0,120}[)\]]))*/uy;
const PROSE = { line: /[^;]{0,600}/y, item: /(?:\([^();]{0,60}\)|[^;,|•·]){0,200}/y };
const WORDS_IN_A_NAME = 10;
const MOST_HEADS = 16;

type Match<Sheet> = { rule?: Rule<Sheet>; row: Row; end: number };

function isFor({ needs, in: sections, fits }: Omit<Rule<unknown>, 'read'>, row: Row): unknown {
  const hasCell = !needs || row.cells.some(({ kind }) => kind === needs);
  return hasCell && (sections?.test(row.section ?? '') ?? true) && (!fits || fits(row));
}

/** Gives each head its cell. The last takes any that are over. */
function paired<Sheet>(heads: readonly Naming<Sheet>[], all: readonly Cell[]): Piece<Sheet>[] {
  return heads.map(({ rule, name }, index) => {
    const cells = all.slice(index, index + 1 < heads.length ? index + 1 : undefined);
    return piece(`${name} ${cells[0]?.text}`, rule, { name, cells });
  });
}

export class Scan<Sheet> {
  readonly pieces: Piece<Sheet>[] = [];
  readonly #place: Omit<Row, 'name' | 'written' | 'cells'> = { columns: [], after: [] };
  /** The attributes at the head of a table that has a character on each row. */
  #castHeads: Naming<Sheet>[] = [];

  constructor(
    private readonly text: string,
    private readonly cells: Cells<Sheet>,
  ) {
    for (let at = 0; at < text.length; at = Math.max(at + 1, this.#tableAt(at) ?? this.#rowAt(at))) {
      checkDeadline();
      const between = this.#at(BETWEEN, at) ?? '';
      at += between.length;
      if (/^[^:]*[;·.]/.test(between) && this.#place.columns.length === 0) this.#place.after = [];
      const last = this.pieces.at(-1);
      const awaitsValue = last?.row.hasColon && last.row.cells.length === 0 && last.row.value === undefined;
      this.#place.leads = last?.rule ? !awaitsValue : !last || between.includes(';');
      this.#place.dashed = between.includes('-') || text[at - 1] === '(';
    }
  }

  #at(expression: RegExp, at: number): string | undefined {
    return matchAt(expression, this.text, at);
  }

  #namesAt(at: number): Naming<Sheet>[] {
    return this.cells.vocabulary.namesAt(this.text, at);
  }

  /** Whether a row starts in the middle of other words, as at `Skills:`, `DEX 9` or, after a comma, `dodge 12`. */
  #breaksIn(at: number): boolean {
    const isCapital = this.#at(/\p{Lu}/uy, at);
    const isInSentence = this.#at(/(?<= \p{Ll}{1,20} ).\p{Ll}/uy, at);
    return this.#namesAt(at).some(({ rule, end }) => {
      const isSetOff = this.text.startsWith(', ', at - 2) || (isCapital && !isInSentence && rule.kind === 'attribute');
      return this.text[end] === ':' ? isCapital : isSetOff && rule.read && this.#at(/[ ;]?[+[]?\d/y, end);
    });
  }

  #endOfProse(from: number, extent: 'line' | 'item'): number {
    const run = this.#at(PROSE[extent], from) ?? '';
    const next = [...run.matchAll(/(?<=^|[ ,.#])\p{L}/gu)].find(({ index }) => this.#breaksIn(from + index));
    return from + (next?.index ?? run.length);
  }

  /** An unknown name runs up to its first cell, to punctuation or to another row. */
  #endOfName(end: number, words = 0): number {
    const word = words < WORDS_IN_A_NAME && this.#at(/(?<!\p{L}{5}\.)(?! - ) ?[^ ;,:|•·=+()[\]]{1,60}/uy, end);
    const isOver = !word || this.cells.from(this.text, end, [], 1).end > end || (words > 0 && this.#breaksIn(end + 1));
    return isOver ? end : this.#endOfName(end + word.length, words + 1);
  }

  #row(at: number, { rule, name, end: nameEnd }: Partial<Naming<Sheet>> & { end: number }): Match<Sheet> {
    const written = shown(this.text.slice(at, nameEnd));
    const colon = this.#at(name === 'name' ? /(?: is)?[ ;|:=]{1,4}/y : / ?[:=][ ;|]{0,3}/y, nameEnd) ?? '';
    const proseEnd = rule?.prose && this.#endOfProse(nameEnd + colon.length, rule.prose);
    const value = proseEnd ? shown(this.text.slice(nameEnd + colon.length, proseEnd)) : undefined;
    const { cells, end } = this.cells.from(this.text, proseEnd ?? nameEnd, this.#place.columns, proseEnd && 0);
    return { rule, end, row: { name: name ?? written, written, cells, value, hasColon: colon !== '', ...this.#place } };
  }

  /** A known name with no cells must stand alone. Otherwise `Tire iron` would be read as the power Tire. */
  #knownAt(at: number): Match<Sheet> | undefined {
    const namings = this.#namesAt(at).filter(({ rule }) => rule.kind !== 'column');
    for (const naming of namings) {
      const { row, end } = this.#row(at, naming);
      const { rule } = naming;
      const isProse = row.section === 'prose' && end === naming.end && /^\p{Ll}/u.test(row.written);
      const isBeforeName = end === namings[0]?.end && this.#namesAt(end).length > 0;
      const isAlone =
        end > naming.end || end === this.text.length || this.#at(/ ?(?:[,;:=|•·.()]|- )/y, end) || isBeforeName;
      if ((isProse && rule.stage !== 'gear') || !isAlone || !isFor(rule, row)) continue;
      const isTitle = rule.kind === 'title' && !rule.prose;
      return isTitle ? { rule, row: { ...row, cells: [] }, end: naming.end } : { rule, row, end };
    }
    return undefined;
  }

  /** A known name wins, unless it only starts a longer name whose cells are gear's, as in `Security vest d4/d4/d4`. */
  #matchAt(at: number): Match<Sheet> {
    const known = this.#knownAt(at);
    const nameEnd = this.#endOfName(at);
    if (known && (known.row.cells.length > 0 || known.end >= nameEnd || known.rule?.kind === 'title')) return known;
    const { row, end } = this.#row(at, { end: nameEnd });
    const isSentence = Number(row.name.match(/ \p{Ll}/gu)?.length) > 2 && !/^\S+ of /.test(row.name);
    const isName = /\p{L}/u.test(row.name) && !/^\p{L}{1,2}$/u.test(row.name) && !isSentence;
    const rule = this.cells.vocabulary.rules.find((one) => !one.names && isName && isFor(one, row));
    if (rule && rule.kind !== 'guess') return { rule, row, end };
    if (known) return known;
    const isWrapped = row.section === 'prose' && end === nameEnd && /^\p{Ll}/u.test(row.name);
    // The rest of an unknown row stays with it, so that no fragment is read.
    const isOver = rule || row.hasColon || (end === nameEnd && this.text[end] !== '+');
    if (!isWrapped && !isSentence) return { rule, row, end: isOver ? end : this.#endOfProse(end, 'item') };
    if (!row.section?.startsWith('gear')) this.#place.section = 'prose';
    return { row: { ...piece('').row, section: 'prose' }, end: this.#endOfProse(nameEnd, 'line') };
  }

  #rowAt(start: number): number {
    const count = this.#at(/\d{1,4}x? (?=[.\d]{0,4}\p{L})/uy, start) ?? '';
    const isCount = this.cells.from(this.text, start, [], 1).end < start + count.length;
    this.#place.count = isCount ? Number.parseInt(count, 10) : undefined;
    const { rule, row, end } = this.#matchAt(isCount ? start + count.length : start);
    const unkept = row.cells.filter(({ kind }) => kind.startsWith('unkept'));
    const cells = row.cells.filter((cell) => !unkept.includes(cell));
    const text = shown(unkept.reduce((rest, cell) => rest.replace(cell.text, ''), shown(this.text.slice(start, end))));
    const isLabel = !rule && row.hasColon && cells.length === 0;
    const hasFigure = /(?<![\p{L}\d])d?\d/u.test(cells[0] ? text : row.name || text);
    const isPlain = !rule && /^(gear|prose)$/.test(row.section ?? '') && !hasFigure;
    const heads = rule?.names || cells.length < this.#castHeads.length ? [] : this.#castHeads;
    if (heads[0]) this.pieces.push(piece(text, { kind: 'name' }, { value: row.written }), ...paired(heads, cells));
    // Prose that holds dice or a damage value is not passed over.
    else if (/d\d|value \d/.test(row.value ?? '') && !rule?.read)
      this.pieces.push(piece(text, undefined, { name: '' }));
    else if (/[\p{L}\d]/u.test(text))
      this.pieces.push({ text, rule, row: { ...row, cells }, passed: isLabel || isPlain });
    this.pieces.push(...unkept.map((cell) => piece<Sheet>(cell.text, {})));

    // A section lasts until a title, or a known row of another kind. Gear may be listed anywhere, and so ends none.
    const isNewSection = rule?.opens || rule?.kind === 'title' || (rule?.names && rule.read && rule.stage !== 'gear');
    if (isNewSection) this.#place.section = rule.opens;
    else if (isLabel && !/gear|skills/.test(row.section ?? '')) this.#place.section = 'prose';
    if (rule?.kind === 'title') this.#place.columns = [];
    this.#place.after = rule ? [row.name, ...row.after].slice(0, MOST_HEADS) : [];
    return end;
  }

  #headsAt(at: number, isHead: (head: Naming<Sheet>) => unknown, most = MOST_HEADS): Naming<Sheet>[] {
    const start = at + (this.#at(/[ ;,:|/.]{0,8}(?=\p{L})/uy, at)?.length ?? Number.NaN);
    const head = most > 0 && start >= 0 && this.#namesAt(start).find(isHead);
    return head ? [head, ...this.#headsAt(head.end, isHead, most - 1)] : [];
  }

  /** Reads a table's heads. They follow a title and stand over rows, or else stand over one row of numbers. */
  #tableAt(at: number): number | undefined {
    const [title] = this.#headsAt(at, ({ rule: { kind } }) => /title|column|name/.test(kind ?? ''), 1);
    const isColumn = ({ rule, end }: Naming<Sheet>): unknown =>
      rule.kind === 'column' && !this.#at(/[ ;:|]{0,8}[+[(-]?d?\d+(?![\p{L}\d])/uy, end);
    const columns = title ? this.#headsAt(title.end, isColumn) : [];
    const last = columns.at(-1);
    if (last && (columns.length > 2 || this.#at(/[ |]*;/y, last.end))) {
      this.#place.section = title?.rule.opens ?? this.#place.section;
      this.#place.columns = columns.map(({ name }) => name);
      return last.end;
    }

    const from = title?.rule.kind === 'name' ? title.end : at;
    const heads = this.#headsAt(from, ({ rule }) => rule.kind === 'attribute' || rule.kind === 'track');
    let end = heads.at(-1)?.end ?? at;
    const numbers: Cell[] = [];
    while (heads.length > 1 && numbers.length < heads.length) {
      const next = this.cells.from(this.text, end + (this.#at(/[ ;,|:]*/y, end)?.length ?? 0), [], 1);
      if (next.cells[0]?.kind !== 'number') break;
      numbers.push(next.cells[0]);
      end = next.end;
    }
    const isCast = !numbers[0] && heads.length > 2 && !this.text.slice(from, end).includes(';');
    if (isCast) this.#castHeads = heads;
    if (!numbers[0]) return isCast ? end : undefined;
    const isAligned = numbers.length === heads.length && !this.#at(/[ |]*\d/y, end);
    this.pieces.push(...(isAligned ? paired(heads, numbers) : [piece<Sheet>(shown(this.text.slice(at, end)))]));
    return end;
  }
}
