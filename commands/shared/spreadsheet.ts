import { CsvError, parse } from 'csv-parse/sync';
import { Refusal } from '../../src/rules/refusal.ts';
import { sameWord } from '../../src/table/input/options.ts';
import { cleanText } from '../../src/table/reply/markup.ts';

/** Ample for a full catalogue, and parsed in a few milliseconds. */
const SIZE_LIMIT = 256 * 1024;
const MOST_COLUMNS = 256;
const LONGEST_LINE = 20_000;
const ROWS_ABOVE_HEADER = 20;
const SEPARATORS = [',', ';', '\t'];
/** Such a line is emptied before parsing, so that it is skipped like any empty row and counts towards no limit. */
const DIVIDER = /^(?:[-–—=_*`~ ,;\t]|"[-–—=_*`~ ]*")+$/gm;
const TOTAL = /^(grand |sub-?)?totals?:?$/i;
/** What the cards call a column. */
const ALIASES: Record<string, string> = { difficulty: 'DN' };
const HOW_TO_SAVE = 'In Excel use Save As, “CSV UTF-8”; in Google Sheets or LibreOffice, save as CSV.';

export interface Row {
  line: number;
  cells: string[];
}

export interface Spreadsheet {
  /** The header as written, and the known column that each of its cells names. */
  header: Row;
  columns: (string | undefined)[];
  rows: Row[];
}

function decode(bytes: Uint8Array): string {
  if (bytes.length > SIZE_LIMIT)
    throw new Refusal('A power list is 256 KiB at most. Remove the columns and rows that are not powers.');
  try {
    return new TextDecoder('utf-8', { fatal: true }).decode(bytes);
  } catch {
    throw new Refusal(`That file is not UTF-8 text. ${HOW_TO_SAVE}`);
  }
}

/** Up to `most` rows that hold anything. */
function rowsOf(text: string, delimiter: string, most: number, lenient: boolean): Row[] {
  const rows: Row[] = [];
  try {
    parse(text.replace(/\r\n?/g, '\n'), {
      delimiter,
      to: most,
      trim: true,
      relax_quotes: true,
      relax_column_count: true,
      skip_empty_lines: true,
      skip_records_with_empty_values: true,
      skip_records_with_error: lenient,
      on_record: (cells, { lines }) => {
        if (cells.length > MOST_COLUMNS)
          throw new Refusal(`Line ${lines} has more than ${MOST_COLUMNS} columns. Remove those that are not needed.`);
        rows.push({ line: lines, cells: cells.map(cleanText) });
        return cells;
      },
    });
  } catch (error) {
    if (!(error instanceof CsvError)) throw error;
    throw new Refusal(
      `A quotation mark is out of place after line ${rows.at(-1)?.line ?? 0}. Nothing was imported. ${HOW_TO_SAVE}`,
    );
  }
  return rows;
}

/** The header is the early row, under whichever separator, that names the most columns. It must name the first. */
export function readSpreadsheet(bytes: Uint8Array, known: readonly string[], mostRows: number): Spreadsheet {
  const whole = decode(bytes);
  const long = whole.split(/\r\n?|\n/).findIndex(({ length }) => length > LONGEST_LINE);
  if (long >= 0)
    throw new Refusal(
      `Line ${long + 1} has more than ${LONGEST_LINE} characters. Remove the columns that are not needed.`,
    );
  const text = whole.replace(DIVIDER, '');
  const headers = SEPARATORS.flatMap((delimiter) =>
    rowsOf(text, delimiter, ROWS_ABOVE_HEADER + 1, true).map((header) => {
      const columns = header.cells.map((cell) =>
        known.find((name) => sameWord(name, cell) || sameWord(ALIASES[name] ?? name, cell)),
      );
      return { delimiter, header, columns, score: columns.includes(known[0]) ? columns.filter(Boolean).length : 0 };
    }),
  );
  const [best] = headers
    .filter(({ score }) => score > 0)
    .sort((a, b) => b.score - a.score || b.columns.length - a.columns.length);
  if (!best)
    throw new Refusal(`No header row has a “${known[0]}” column. The columns are ${known.join(', ')}. ${HOW_TO_SAVE}`);
  const { delimiter, header, columns } = best;
  const twice = columns.find((column, index) => column && columns.indexOf(column) !== index);
  if (twice) throw new Refusal(`Line ${header.line} has two “${twice}” columns. Remove one.`);
  const rows = rowsOf(text, delimiter, ROWS_ABOVE_HEADER + mostRows + 2, false).filter(
    ({ line }) => line > header.line,
  );
  const total = rows.find(({ cells }) => TOTAL.test(cells.find(Boolean) ?? ''));
  if (total) throw new Refusal(`Line ${total.line} looks like a row of totals. Nothing was imported. Remove that row.`);
  return { header, columns, rows };
}
