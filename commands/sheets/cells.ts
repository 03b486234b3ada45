import { withoutCommands } from '#text';
import type { Cell } from './pieces.ts';
import { matchAt, QUOTED_LINE, shown, type Vocabulary } from './vocabulary.ts';

// Reads the cells of a row: the numbers, dice and brackets that follow its name.

/**
 * A game's own kinds of cell, which are tried in order before a plain number. A kind that starts with `unkept` is passed
 * over wherever it stands. A `detail` is a plain word, and so counts only after another cell.
 */
export type CellKinds = Record<string, RegExp>;
type Found = { cells: Cell[]; end: number };

const COMMON_KINDS: CellKinds = {
  unkeptFigure:
    /(?:age|ammo|ammunition|clip|speed value|height|weight|level|lvl|credits|page|price|cost)[ :=;]{0,3}\d[\d.']{0,9}(?: ?(?:c?m|kg|lbs?|years))?|\d{1,2}(?:st|nd|rd|th)[ -]level|\d{1,3} ?(?:rounds|shots|pts)|(?<=- )free/i,
  unkeptLineOfCard: /(?:[▸◦⚠]|Played by |An NPC(?=;|$)|No powers yet|Standing order:|Checks are at step)[^;]{0,300}/,
  /** A sheet's card quotes what a power does on the next line, and names a weapon's skill last. */
  text: QUOTED_LINE,
  skill: /(?<=· )with [^;]{1,60}/,
  number: /(?:(?:rank|score|value|adds?) ?:?[ ;]?)?[+-]?\d{1,6}\+?(?: ?\/ ?\d{1,6}){0,4}(?!\/|[.,]\d|%)/i,
  blank: /(?<=[ |])-(?=[ ;|]|$)|(?<=;)-(?=;|$)/,
};
const MOST_CELLS = 30;

function cellOf(kind: string, text: string): Cell {
  if (kind === 'text') return { kind, text: withoutCommands(text.slice(1, -1)), numbers: [], signed: false, words: '' };
  const [figure = '', another] = text.match(/[+-]?\d+\+?(?: ?\/ ?\d+)*/g) ?? [];
  const isNumber = kind === 'number' || (kind === 'remark' && figure && !another);
  const numbers = isNumber ? figure.split('/').map((part) => Number.parseInt(part, 10)) : [];
  const words = (text.toLowerCase().match(/\p{L}+/gu) ?? []).join(' ');
  const signed = /^[+-]/.test(isNumber ? figure : text);
  return { kind: isNumber ? 'number' : kind, text: shown(text), numbers, signed, words };
}

export class Cells<Sheet> {
  readonly #kinds: (readonly [string, RegExp])[];

  constructor(
    kinds: CellKinds,
    readonly vocabulary: Vocabulary<Sheet>,
  ) {
    const whole = ({ source, flags }: RegExp): RegExp => new RegExp(`(?:${source})(?![\\p{L}\\d])`, `${flags}uy`);
    this.#kinds = Object.entries({ ...kinds, ...COMMON_KINDS }).map(([kind, pattern]) => [kind, whole(pattern)]);
  }

  #bareAt(text: string, at: number, takesAttribute = false): Found | undefined {
    for (const [kind, expression] of this.#kinds) {
      const found = matchAt(expression, text, at);
      if (found) return { cells: [cellOf(kind, found)], end: at + found.length };
    }
    const end = takesAttribute && this.vocabulary.namesAt(text, at).find(({ rule }) => rule.kind === 'attribute')?.end;
    return end ? { cells: [cellOf('attribute', text.slice(at, end))], end } : undefined;
  }

  /** Brackets hold cells, and then perhaps a remark. Brackets that hold rows, as in `(charm 3, taunt 1)`, are no cell. */
  #bracketedAt(text: string, at: number): Found | undefined {
    const whole = matchAt(/[([][^()[\]]{0,120}[)\]]/y, text, at);
    if (!whole) return undefined;
    let rest = whole.slice(1, -1).replaceAll(';', ' ').trim();
    const names = this.vocabulary.namesAt(rest, 0);
    if (names.some(({ rule, end }) => rule.opens === 'skills' && matchAt(/ \d/y, rest, end))) return undefined;
    const cells: Cell[] = [];
    for (let one = this.#bareAt(rest, 0, true); one; one = this.#bareAt(rest, 0)) {
      if (rest[one.end] === ' ' && !this.#bareAt(rest, one.end + 1)) break;
      cells.push(...one.cells);
      rest = rest.slice(one.end).replace(/^[ ,/]+/, '');
    }
    if (rest) cells.push(cellOf('remark', rest));
    return { cells: cells.map((cell) => ({ ...cell, bracket: whole[0] })), end: at + whole.length };
  }

  /** A number, a dash or a plain word can also start the next row, as in `3 grenades` or `Mind blast`. */
  #startsNextRow(text: string, at: number, gap: string, { cells: [cell], end }: Found, isFirst: boolean): unknown {
    if (gap.includes(',') && (cell?.bracket || cell?.kind === 'number' || cell?.kind === 'blank')) return true;
    if (!cell || cell.bracket) return false;
    const word = !this.#bareAt(text, end + 1) && matchAt(/ \.?[\p{L}\d]/uy, text, end);
    if (cell.kind === 'detail') return isFirst || word || this.vocabulary.namesAt(text, at).length > 0;
    if (cell.numbers.length === 1) return word && /[;·]/.test(gap) && (!isFirst || /\p{Ll}/u.test(word));
    return cell.kind === 'blank' && word && (!isFirst || gap.includes(';'));
  }

  /** The cells that follow a name. If the row has a cell under each head of its table, the heads label its numbers. */
  from(text: string, from: number, columns: readonly string[] = [], most = MOST_CELLS): Found {
    const cells: Cell[] = [];
    let end = from;
    while (cells.length < most) {
      const gap = matchAt(/[ ;,:=|·]{0,8}/y, text, end) ?? '';
      const at = end + gap.length;
      const hasRoom = cells.filter(({ bracket }) => !bracket).length < columns.length;
      const takesAttribute =
        hasRoom && columns.includes('attribute') && cells.every(({ kind }) => kind !== 'attribute');
      const next = this.#bracketedAt(text, at) ?? this.#bareAt(text, at, takesAttribute);
      if (!next || this.#startsNextRow(text, at, gap, next, cells.length === 0)) break;
      cells.push(...next.cells);
      end = next.end;
    }
    // In a table, words that end the line are the row's last cell.
    const words = columns.length > 0 && end > from && matchAt(/[ |]+\p{L}[^\d;,:]{0,60}(?=;|$)/uy, text, end);
    if (words) cells.push(cellOf('remark', words));
    const own = cells.filter(({ kind }) => kind !== 'remark');
    for (const [index, cell] of own.length === columns.length ? own.entries() : []) {
      const isKept = /^(rank|score|value|adds|damage|range|accuracy|penalty|LI|HI|En)$/.test(columns[index] ?? '');
      if (cell.kind === 'number') Object.assign(cell, isKept ? { words: columns[index] } : cellOf('detail', cell.text));
    }
    return { cells: cells.filter(({ kind }) => kind !== 'blank'), end: end + (words ? words.length : 0) };
  }
}
