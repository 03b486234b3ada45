// Turns an uploaded file into rows of text, within limits.

import { CsvError, parse } from 'csv-parse/sync';
import type { CellValue, Sheet } from 'hucre';
import { readTextFile } from '#commands/lib/text-files';
import { cleanText, quoted, Refusal } from '#text';
import { GRID, HOW_TO_SAVE, sheetsOf, TOO_MUCH } from './workbook.ts';

export const LIMITS = { bytes: 256 * 1024, text: 2_000_000, ...GRID };
export const TOO_LARGE = `A power list is 256 KiB at most. ${TOO_MUCH}`;
/** Cells are cut to this length. No option takes so much text, so cutting never changes a valid value. */
const CELL_LENGTH = 1000;
const CSV = {
  to: LIMITS.rows + 1,
  relax_column_count: true,
  relax_quotes: true,
  record_delimiter: ['\r\n', '\n', '\r'],
};

export interface Row {
  line: number;
  cells: string[];
  /** The indexes of the cells that hold dates. Excel turns text such as 5/10/20 into a date, which is a mistake. */
  dates: number[];
}

export interface Worksheet {
  rows: Row[];
  /** Notes for the GM on what was left out or guessed. */
  remarks: string[];
}

function rowsOf(stored: readonly (readonly CellValue[])[]): Row[] {
  if (stored.length > LIMITS.rows) throw new Refusal(`A power list has ${LIMITS.rows} lines at most. ${TOO_MUCH}`);
  // The file's size does not limit its text: a workbook can store one long string and show it in every cell.
  let characters = 0;
  for (const row of stored) for (const cell of row) characters += String(cell ?? '').length;
  if (characters > LIMITS.text) throw new Refusal(`A power list has two million characters at most. ${TOO_MUCH}`);
  return stored.map((all, index) => {
    const values = all.slice(0, all.findLastIndex((cell) => cell !== null && cell !== '') + 1);
    if (values.length > LIMITS.columns)
      throw new Refusal(`Line ${index + 1} has more than ${LIMITS.columns} columns. Remove those that are not needed.`);
    return {
      line: index + 1,
      cells: Array.from(values, (cell) => cleanText(String(cell ?? '')).slice(0, CELL_LENGTH)),
      dates: values.flatMap((cell, column) => (cell instanceof Date ? column : [])),
    };
  });
}

/**
 * Repeats a merged cell's value in each of its rows. A number also repeats across columns.
 * Text does not, because text that spans columns is a heading.
 */
function unmerged({ rows, merges = [] }: Sheet): CellValue[][] {
  for (const { startRow, endRow, startCol, endCol } of merges) {
    const value = rows[startRow]?.[startCol] ?? null;
    const last = Math.min(LIMITS.columns, typeof value === 'number' ? endCol : startCol);
    for (const row of rows.slice(startRow, Math.min(endRow + 1, LIMITS.rows)))
      for (let column = startCol; column <= last; column++) row[column] = value;
  }
  return rows;
}

/** Hidden rows and columns are skipped, because players can read the catalogue. */
function worksheetOf(sheet: Sheet, isAlone: boolean): Worksheet {
  const all = rowsOf(unmerged(sheet));
  const isHiddenColumn = (column: number): boolean => sheet.columns?.[column]?.hidden === true;
  const shown = all.filter(({ line }) => !sheet.rowDefs?.get(line - 1)?.hidden);
  const hasHidden =
    shown.length < all.length || all.some(({ cells }) => cells.some((cell, column) => cell && isHiddenColumn(column)));
  const shownCells = ({ cells }: Row): string[] => cells.map((cell, column) => (isHiddenColumn(column) ? '' : cell));
  return {
    rows: shown.map((row) => ({ ...row, cells: shownCells(row) })),
    remarks: [
      ...(isAlone ? [] : [`Only the sheet ${quoted(sheet.name)} was read.`]),
      ...(hasHidden ? ['Hidden rows and columns were not read.'] : []),
    ],
  };
}

/** Removes trailing lines such as `,,,`. Spreadsheets write these lines for empty rows that have formatting. */
function withoutEmptyRowsAtEnd(text: string): string {
  const lines = text.split(/(?<=[\r\n])/);
  return lines.slice(0, lines.findLastIndex((line) => /[^\s,;]/.test(line.replaceAll('""', ''))) + 1).join('');
}

/** A refusal is returned, because the text may still be readable with another delimiter. */
function delimited(text: string, delimiter: string, remarks: string[]): Worksheet | Refusal {
  try {
    return { rows: rowsOf(parse(text, { ...CSV, delimiter, ltrim: delimiter !== '\t' })), remarks };
  } catch (error) {
    if (error instanceof Refusal) return error;
    if (!(error instanceof CsvError)) throw error;
    const { records } = error;
    return new Refusal(`A quotation mark on line ${Number(records) + 1} is never closed. Remove it, or close it.`);
  }
}

/**
 * Yields the readings of each visible worksheet. A text file has one reading for each possible separator.
 * A worksheet is read only when it is needed, so a fault in an unused one does not stop the import.
 */
export function* worksheetsIn(file: Uint8Array): Generator<(Worksheet | Refusal)[]> {
  const start = Buffer.from(file.subarray(0, 2)).toString('hex');
  if (start === 'd0cf') throw new Refusal(`That is an older .xls workbook, or a locked one. ${HOW_TO_SAVE}`);
  if (start === '504b') {
    const sheets = sheetsOf(file).filter(({ rows }) => rows.length > 0);
    for (const sheet of sheets.filter(({ hidden, veryHidden }) => !hidden && !veryHidden))
      yield [worksheetOf(sheet, sheets.length === 1)];
    return;
  }
  const { text, doubt } = readTextFile(file, HOW_TO_SAVE);
  const filled = withoutEmptyRowsAtEnd(text);
  const remarks = doubt ? [`${doubt} If that is wrong, press Undo and save the list as CSV UTF-8 or .xlsx.`] : [];
  yield [',', ';', '\t'].map((delimiter) => delimited(filled, delimiter, remarks));
}
