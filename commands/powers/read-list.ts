// Finds the powers among a spreadsheet's rows, and notes what the GM should check.

import { firstOf } from '#commands/lib/phrases';
import { plain } from '#commands/lib/suggestions';
import { differs } from '#rules/differs';
import type { Options } from '#rules/state';
import type { OptionSpec } from '#table';
import { listNames, NAME_LIMIT, type Named, named, quoted, Refusal, sameWord, withPlainWholeNumber } from '#text';
import { type Row, type Worksheet, worksheetsIn } from './spreadsheet.ts';
import { HOW_TO_SAVE } from './workbook.ts';

const ROWS_ABOVE_HEADER = 20;
const ROWS_LISTED = 8;
/** Matches a divider, or a cell that holds only a placeholder. */
const BLANK = /^([-–—=_*`~ ]*|n\/a)$/i;
const FORMULA_ERROR = /^#(N\/A|[A-Z/0]{3,8}[!?])$/;
/** Excel turns 5/10/20 or 1/2/3 into a date. This matches such dates in an exported text file. */
const DATE = /^(\d\d?[/.]\d\d?[/.](19[3-9]|20[0-4])\d|\d{4}[-/]\d\d[-/]\d\d|\d\d?-\p{L}{3}(-\d+)?)$/u;
const TOTAL = /^(grand |sub-?)?totals?(:.*| \d.*)?$/i;
const ALL_CAPITALS = /^\P{Ll}*\p{Lu}{3}\P{Ll}*$/u;
const PROSE_COLUMNS = ['name', 'text'];
const SYNONYMS: Layout['synonyms'] = {
  name: ['power', 'power name', 'psionic power', 'specialty', 'specialty skill', 'skill', 'skill name'],
  text: ['description', 'summary', 'what it does'],
};

/** Describes the spreadsheets of one game's powers. Each `Column` is an option of that game's /power. */
export interface Layout<Column extends string = string> {
  /** Other headers for a column, best first. */
  synonyms: Partial<Record<Column, string[]>>;
  /** Rows that are headings, such as “Kinesis”. A heading's name becomes the `column` value of the rows under it. */
  headings: { column: Column; names: readonly string[]; are: string };
  /** Sets a true/false option from a word in another column. For example, a duration of “instant” sets `instant`. */
  flagWords: Partial<Record<Column, { column: string; words: string[] }>>;
  /** Converts cells from a book's notation to the options' format. */
  tidy?(cells: Cells<Column>): Cells<Column>;
  /** Warnings for ambiguous headers, such as “Cost”. Each is skipped if the spreadsheet has its `unless` column. */
  doubts?: Partial<Record<Column, { unless: Column; remark: string }>>;
}

type Specs = readonly OptionSpec[];
export type Cells<Column extends string> = Partial<Record<Column, Options[string]>>;

export interface PowerList {
  /** `options` throws a refusal if the row cannot be read. */
  rows: { line: number; options(): Options }[];
  remarks: string[];
}

interface Header {
  sheet: Worksheet;
  header: Row;
  /** The option's name for each column of the spreadsheet. */
  columns: (string | undefined)[];
}

/** A header with an option's own name wins over a synonym. Brackets are ignored, as in `Strain (rating)`. */
function columnsIn(row: Row, specs: Specs, { synonyms }: Layout): Header['columns'] {
  const cells = row.cells.map((cell) => cell.slice(0, NAME_LIMIT));
  const columns = cells.map((cell) => specs.find(({ name }) => sameWord(name, cell))?.name);
  const bare = cells.map((cell) => cell.replace(/\(.*\)|[.:?*]/g, ''));
  for (const { name } of specs) {
    const at = [name, ...(synonyms[name] ?? SYNONYMS[name] ?? [])]
      .map((word) => bare.findIndex((cell, index) => !columns[index] && sameWord(cell, word)))
      .find((index) => index >= 0);
    if (at !== undefined && !columns.includes(name)) columns[at] = name;
  }
  return columns;
}

/**
 * A header must be near the top of a sheet and have a `name` column. The row with the most known columns wins.
 * Later sheets are searched only if the earlier sheets have no header.
 */
function findHeader(file: Uint8Array, specs: Specs, layout: Layout): Header {
  const score = ({ columns }: Header): number => columns.filter(Boolean).length;
  const headersIn = (sheet: Worksheet): Header[] => {
    const firstRows = sheet.rows.filter(hasText).slice(0, ROWS_ABOVE_HEADER + 1);
    return firstRows.map((header) => ({ sheet, header, columns: columnsIn(header, specs, layout) }));
  };
  for (const readings of worksheetsIn(file)) {
    const candidates = readings.flatMap((sheet) => (sheet instanceof Refusal ? [] : headersIn(sheet)));
    const [best] = candidates.filter(({ columns }) => columns.includes('name')).sort((a, b) => score(b) - score(a));
    if (best) return best;
    const fault = readings.find((sheet) => sheet instanceof Refusal);
    if (fault) throw fault;
  }
  const known = specs.map(({ name }) => name).join(', ');
  throw new Refusal(`No header row has a “name” or “power” column. The columns are ${known}. ${HOW_TO_SAVE}`);
}

function isFilled(cell: string): boolean {
  return cell !== '' && !BLANK.test(cell);
}

function hasText({ cells }: Row): boolean {
  return cells.some(isFilled);
}

function flagsReadFrom(flagWords: Layout['flagWords'], column: string): { name: string; words: string[] }[] {
  return Object.entries(flagWords).flatMap(([name, source]) =>
    source && sameWord(source.column, column) ? { name, words: source.words } : [],
  );
}

function optionsIn({ header, columns }: Header, { cells, dates }: Row, { flagWords, tidy }: Layout): Options {
  const broken = cells.findIndex((cell, index) => columns[index] && FORMULA_ERROR.test(cell));
  if (broken >= 0)
    throw new Refusal(`Its ${columns[broken]} shows the error ${cells[broken]}. Mend the formula, or type the value.`);
  const dated = cells.findIndex((cell, index) => columns[index] && (dates.includes(index) || DATE.test(cell)));
  const advice = `Format that column as text, and type it again${columns[dated] === 'range' ? ', with m after it' : ''}.`;
  if (dated >= 0) throw new Refusal(`Its ${columns[dated]} was saved as a date. ${advice}`);
  const options: Options = {};
  for (const [index, cell] of cells.entries()) {
    if (!isFilled(cell)) continue;
    const column = columns[index] ?? header.cells[index] ?? '';
    const flag = flagsReadFrom(flagWords, column).find(({ words }) => words.some((word) => sameWord(word, cell)));
    if (flag) options[flag.name] = true;
    else if (columns[index]) options[column] = PROSE_COLUMNS.includes(column) ? cell : withPlainWholeNumber(cell);
  }
  return (tidy?.(options) ?? options) as Options;
}

function columnRemarks({ sheet: { rows }, header, columns }: Header, { doubts = {}, flagWords }: Layout): string[] {
  const headed = header.cells.map((cell, index) => ({ cell, column: columns[index] }));
  const flagFor = (cell: string): string | undefined => flagsReadFrom(flagWords, cell)[0]?.name;
  const doubtful = headed.flatMap(({ cell, column = '' }) => {
    const doubt = sameWord(cell, column) && doubts[column];
    return doubt && !columns.includes(doubt.unless) ? `${quoted(cell)} ${doubt.remark}` : [];
  });
  const renamed = headed.flatMap(({ cell, column }) => {
    const as = column ?? flagFor(cell);
    return as && !sameWord(cell, as) ? `${quoted(cell)} as ${as}` : [];
  });
  const unread = headed.filter(({ cell, column }) => cell && !column && !flagFor(cell)).map(({ cell }) => quoted(cell));
  // A cell with no header is either a side note or the overflow from an unquoted separator.
  const stray = rows.flatMap(({ line, cells }) => {
    const cell = line > header.line && cells.find((one, index) => isFilled(one) && !header.cells[index]);
    return cell ? `Line ${line} has ${quoted(cell)} under no header, and that was not read.` : [];
  });
  return [
    ...doubtful,
    ...(renamed.length > 0 ? [`Read ${renamed.join(', ')}.`] : []),
    ...(unread.length > 0 ? [`Columns not read: ${listNames(plain(...unread))}.`] : []),
    ...firstOf(stray, ROWS_LISTED),
  ];
}

/** Finds the heading for a label. “Kinesis powers”, “Kinesis:” and “Kinesis (a note)” all match “Kinesis”. */
function headingNamed(label: string, { headings }: Layout): string | undefined {
  const bare = label.replace(/defence/i, 'defense').replace(/\(.*\)|:$| powers$/gi, '');
  return headings.names.find((name) => sameWord(name, bare));
}

function whyPassedOver({ line, cells }: Row, header: Row, headingKind: string | undefined): string | undefined {
  if (line < header.line) return 'is above the header';
  if (headingKind) return `is ${headingKind}`;
  if (TOTAL.test(cells.find(Boolean) ?? '')) return 'is a row of totals';
  return differs(cells, header.cells) ? undefined : 'repeats the header';
}

export function readPowerList(file: Uint8Array, specs: Specs, layout: Layout, published: readonly Named[]): PowerList {
  const found = findHeader(file, specs, layout);
  const { sheet, header, columns } = found;
  const twice = columns.find((column, index) => column && columns.indexOf(column) !== index);
  if (twice) throw new Refusal(`Line ${header.line} has two “${twice}” columns. Remove one.`);

  const { headings } = layout;
  const rows: PowerList['rows'] = [];
  const passed: string[] = [];
  const nameIn = ({ cells }: Row): string => cells[columns.indexOf('name')] ?? '';
  // Capitals cannot mark a heading if every power's name is in capitals, or if the list has only one column.
  const hasLowerCase = sheet.rows.some((row) => row.line > header.line && /\p{Ll}/u.test(nameIn(row)));
  const capitalsMarkHeadings = hasLowerCase && columns.filter(Boolean).length > 1;
  let fromHeading: Options = {};
  for (const row of sheet.rows.filter((one) => one !== header && hasText(one))) {
    const [firstCell = '', secondCell] = row.cells.filter(Boolean);
    const label = secondCell ? nameIn(row) : firstCell;
    const heading = headingNamed(label, layout);
    const looksLikeHeading = capitalsMarkHeadings && !secondCell && ALL_CAPITALS.test(label);
    if (heading) fromHeading = { [headings.column]: heading };
    else if (looksLikeHeading) fromHeading = {};
    const reason = whyPassedOver(row, header, heading && headings.are) ?? (looksLikeHeading && 'looks like a heading');
    const inherited = named(published, nameIn(row)) ? {} : fromHeading;
    if (reason) passed.push(`Passed over line ${row.line}: ${quoted(label || firstCell)} ${reason}.`);
    else rows.push({ line: row.line, options: () => ({ ...inherited, ...optionsIn(found, row, layout) }) });
  }

  return { rows, remarks: [...sheet.remarks, ...columnRemarks(found, layout), ...firstOf(passed, ROWS_LISTED)] };
}
