// Finds the powers among a spreadsheet's rows, as a table lays them out, and notes what the GM should check.

import { firstOf } from '#commands/lib/phrases';
import type { Options } from '#rules/state';
import type { OptionSpec } from '#table';
import { withPlainWholeNumber } from '#text/figures';
import { listNames } from '#text/lookup';
import { quoted } from '#text/markup';
import { NAME_LIMIT, type Named, named, sameWord } from '#text/names';
import { Refusal } from '#text/refusal';
import { type Row, type Worksheet, worksheetsIn } from './spreadsheet.ts';
import { HOW_TO_SAVE } from './workbook.ts';

const ROWS_ABOVE_HEADER = 20;
const ROWS_LISTED = 8;
/** A divider, or a cell with nothing to say. */
const BLANK = /^([-–—=_*`~ ]*|n\/a)$/i;
const FORMULA_ERROR = /^#(N\/A|[A-Z/0]{3,8}[!?])$/;
/** What Excel makes of 5/10/20 or of 1/2/3, as it saves them in text. */
const DATE = /^(\d\d?[/.]\d\d?[/.](19[3-9]|20[0-4])\d|\d{4}[-/]\d\d[-/]\d\d|\d\d?-\p{L}{3}(-\d+)?)$/u;
const TOTAL = /^(grand |sub-?)?totals?(:.*| \d.*)?$/i;
const SHOUTED = /^\P{Ll}*\p{Lu}{3}\P{Ll}*$/u;
const PROSE_COLUMNS = ['name', 'text'];
const SYNONYMS: Layout['synonyms'] = {
  name: ['power', 'power name', 'psionic power', 'specialty', 'specialty skill', 'skill', 'skill name'],
  text: ['description', 'summary', 'what it does'],
};

/** How a game's tables lay out their lists. `Column` is an option of the game's /power. */
export interface Layout<Column extends string = string> {
  /** Other headers for a column, best first. */
  synonyms: Partial<Record<Column, string[]>>;
  /** A row with one of these names is no power. It fills `column` for the table's own powers below it. */
  headings: { column: Column; names: readonly string[]; are: string };
  /** By flag, the words that set it from the column with another header. */
  flagWords: Partial<Record<Column, { column: string; words: string[] }>>;
  /** Rewrites cells that a book prints otherwise than an option takes them. */
  tidy?(cells: Cells<Column>): Cells<Column>;
  /** Headers that a table may mean otherwise, unless it has that other column too. */
  doubts?: Partial<Record<Column, { unless: Column; remark: string }>>;
}

export type Cells<Column extends string> = Partial<Record<Column, Options[string]>>;

export interface PowerList {
  /** `options` refuses a row that cannot be read. */
  rows: { line: number; options(): Options }[];
  remarks: string[];
}

/** The option that each cell of the header names. */
type Columns = (string | undefined)[];

interface Header {
  sheet: Worksheet;
  header: Row;
  columns: Columns;
}

/** An option's own name comes before any synonym, and `Strain (rating)` counts as one. */
function columnsIn(row: Row, specs: readonly OptionSpec[], { synonyms }: Layout): Columns {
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

function orRefusal(read: () => Worksheet): Worksheet | Refusal {
  try {
    return read();
  } catch (error) {
    if (error instanceof Refusal) return error;
    throw error;
  }
}

/** On the first sheet that has one, the early row that names the most columns. It must have the powers' names. */
function findHeader(file: Uint8Array, specs: readonly OptionSpec[], layout: Layout): Header {
  const score = ({ columns }: Header): number => columns.filter(Boolean).length;
  for (const ways of worksheetsIn(file)) {
    const read = ways.map(orRefusal);
    const [best] = read
      .flatMap((sheet) =>
        sheet instanceof Refusal
          ? []
          : sheet.rows
              .filter(hasText)
              .slice(0, ROWS_ABOVE_HEADER + 1)
              .map((header) => ({ sheet, header, columns: columnsIn(header, specs, layout) })),
      )
      .filter(({ columns }) => columns.includes('name'))
      .sort((a, b) => score(b) - score(a));
    if (best) return best;
    const fault = read.find((sheet) => sheet instanceof Refusal);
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

function optionsIn(
  { header, columns }: Header,
  { cells, dates }: Row,
  { flagWords, tidy = (options) => options }: Layout,
): Options {
  const broken = cells.findIndex((cell, index) => columns[index] && FORMULA_ERROR.test(cell));
  if (broken >= 0)
    throw new Refusal(`Its ${columns[broken]} shows the error ${cells[broken]}. Mend the formula, or type the value.`);
  const dated = cells
    .map((_, index) => index)
    .find((index) => columns[index] && (dates.includes(index) || DATE.test(cells[index] ?? '')));
  if (dated !== undefined)
    throw new Refusal(
      `Its ${columns[dated]} was saved as a date. Format that column as text, and type it again${columns[dated] === 'range' ? ', with m after it' : ''}.`,
    );
  const options: Options = {};
  for (const [index, cell] of cells.entries()) {
    if (!isFilled(cell)) continue;
    const column = columns[index] ?? header.cells[index] ?? '';
    const [flag] =
      Object.entries(flagWords).find(
        ([, set]) => set && sameWord(set.column, column) && set.words.some((word) => sameWord(word, cell)),
      ) ?? [];
    if (flag) options[flag] = true;
    else if (columns[index]) options[column] = PROSE_COLUMNS.includes(column) ? cell : withPlainWholeNumber(cell);
  }
  return tidy(options) as Options;
}

function columnRemarks({ sheet: { rows }, header, columns }: Header, { doubts = {}, flagWords }: Layout): string[] {
  const headed = header.cells.map((cell, index) => ({ cell, column: columns[index] }));
  const flagFor = (cell: string): string | undefined =>
    Object.entries(flagWords).find(([, set]) => set && sameWord(set.column, cell))?.[0];
  const doubtful = headed.flatMap(({ cell, column = '' }) =>
    doubts[column] && sameWord(cell, column) && !columns.includes(doubts[column].unless)
      ? `${quoted(cell)} ${doubts[column].remark}`
      : [],
  );
  const renamed = headed.flatMap(({ cell, column }) => {
    const as = column ?? flagFor(cell);
    return as && !sameWord(cell, as) ? `${quoted(cell)} as ${as}` : [];
  });
  const unread = headed
    .filter(({ cell, column }) => cell && !column && !flagFor(cell))
    .map(({ cell }) => ({ name: quoted(cell) }));
  // A side note, or the end of a cell that holds the separator.
  const stray = rows.flatMap(({ line, cells }) => {
    const cell = line > header.line && cells.find((one, index) => isFilled(one) && !header.cells[index]);
    return cell ? `Line ${line} has ${quoted(cell)} under no header, and that was not read.` : [];
  });
  return [
    ...doubtful,
    ...(renamed.length > 0 ? [`Read ${renamed.join(', ')}.`] : []),
    ...(unread.length > 0 ? [`Columns not read: ${listNames(unread)}.`] : []),
    ...firstOf(stray, ROWS_LISTED),
  ];
}

export function readPowerList(
  file: Uint8Array,
  specs: readonly OptionSpec[],
  layout: Layout,
  published: readonly Named[],
): PowerList {
  const found = findHeader(file, specs, layout);
  const { sheet, header, columns } = found;
  const twice = columns.find((column, index) => column && columns.indexOf(column) !== index);
  if (twice) throw new Refusal(`Line ${header.line} has two “${twice}” columns. Remove one.`);

  const { headings } = layout;
  const rows: PowerList['rows'] = [];
  const passed: string[] = [];
  const allShout = sheet.rows.every(
    ({ line, cells }) => line <= header.line || !/\p{Ll}/u.test(cells[columns.indexOf('name')] ?? ''),
  );
  let above: Options = {};
  for (const row of sheet.rows.filter((one) => one !== header && hasText(one))) {
    const name = row.cells[columns.indexOf('name')] ?? '';
    const filled = row.cells.filter(Boolean);
    const lead = name || (filled.length === 1 ? filled.join() : '');
    const heading = headings.names.find((one) =>
      sameWord(one, lead.replace(/defence/i, 'defense').replace(/\(.*\)|:$| powers$/gi, '')),
    );
    // A table's own heading, where its powers have more than names and are not all in capitals.
    const shouts = filled.length === 1 && columns.filter(Boolean).length > 1 && SHOUTED.test(lead) && !allShout;
    const reason =
      (row.line < header.line && 'is above the header') ||
      (heading && `is ${headings.are}`) ||
      (TOTAL.test(filled[0] ?? '') && 'is a row of totals') ||
      (row.cells.length === header.cells.length &&
        row.cells.every((cell, index) => cell === header.cells[index]) &&
        'repeats the header') ||
      (shouts && 'looks like a heading');
    if (heading || shouts) above = heading ? { [headings.column]: heading } : {};
    const inherited = named(published, name) ? {} : above;
    if (reason) passed.push(`Passed over line ${row.line}: ${quoted(lead || (filled[0] ?? ''))} ${reason}.`);
    else rows.push({ line: row.line, options: () => ({ ...inherited, ...optionsIn(found, row, layout) }) });
  }

  return { rows, remarks: [...sheet.remarks, ...columnRemarks(found, layout), ...firstOf(passed, ROWS_LISTED)] };
}
