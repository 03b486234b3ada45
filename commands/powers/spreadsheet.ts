// Turns an uploaded file into rows of text, within limits.
import { isUtf8 } from 'node:buffer';
import { Console } from 'node:console';
import { createRequire } from 'node:module';
import { Writable } from 'node:stream';
import { runInNewContext } from 'node:vm';
import { inflateRawSync } from 'node:zlib';
import type * as SheetJs from '@e965/xlsx';
import { cleanText } from '../../src/text/markup.ts';
import { Refusal } from '../../src/text/refusal.ts';

export const LIMITS = {
  bytes: 256 * 1024,
  unpacked: 4 * 1024 * 1024,
  text: 2_000_000,
  rows: 10_000,
  columns: 256,
  ms: 1000,
};
/** Longer than any option, so what is cut was either too long or not read. */
const CELL_LENGTH = 1000;
const TOO_MUCH = 'Copy just the powers into a new file.';
export const HOW_TO_SAVE = 'Upload the workbook itself, or save its sheet as CSV.';

export interface Row {
  line: number;
  cells: string[];
  /** The columns in which a workbook holds a date, as Excel makes of 5/10/20. */
  dates: number[];
}

export interface Worksheet {
  name: string;
  /** No other sheet holds anything. */
  alone: boolean;
  rows: Row[];
}

/** SheetJS has no limit of its own on what a workbook unpacks to, but it can be lent a zlib that has. */
function limitedZlib(): object {
  let room = LIMITS.unpacked;
  class InflateRaw {
    bytesRead = 0;
    _processChunk(packed: Uint8Array): Buffer {
      const { buffer, engine } = Object(inflateRawSync(packed, { info: true, maxOutputLength: room + 1 }));
      room -= buffer.length;
      this.bytesRead = engine.bytesWritten;
      return buffer;
    }
  }
  return { InflateRaw };
}

function workbookIn(bytes: Buffer): SheetJs.WorkBook {
  // It is large, and only a worker ever needs it.
  const { read, CFB }: typeof SheetJs = createRequire(import.meta.url)('@e965/xlsx');
  CFB.utils.use_zlib(limitedZlib());
  // SheetJS follows a byte-order mark, but cannot tell Excel's plain CSV from unmarked UTF-8.
  const codepage = (bytes[0] ?? 0) >= 0xef ? undefined : isUtf8(bytes) ? 65001 : 1252;
  const parse = (): SheetJs.WorkBook =>
    read(bytes, { type: 'buffer', codepage, raw: true, dense: true, cellDates: true });
  // SheetJS prints what it finds damaged, which would end up among the log's or the terminal's JSON lines.
  const speaking = globalThis.console;
  globalThis.console = new Console(new Writable({ write: (_chunk, _encoding, done) => done() }));
  try {
    return runInNewContext('parse()', { parse }, { timeout: LIMITS.ms });
  } catch (error) {
    if (/^ERR_(BUFFER_TOO_LARGE|OUT_OF_RANGE|SCRIPT_EXECUTION_TIMEOUT)$/.test(Object(error).code))
      throw new Refusal(`That workbook holds too much: 4 MiB unpacked is the most. ${TOO_MUCH}`);
    throw new Refusal(`That file is damaged, locked or not a spreadsheet. ${HOW_TO_SAVE}`);
  } finally {
    globalThis.console = speaking;
  }
}

function textOf(cell: SheetJs.CellObject | undefined): string {
  return cell?.w ?? String(cell?.v ?? '');
}

function rowOf(stored: readonly (SheetJs.CellObject | undefined)[], index: number): Row {
  const line = index + 1;
  if (stored.length > LIMITS.columns)
    throw new Refusal(`Line ${line} has more than ${LIMITS.columns} columns. Remove those that are not needed.`);
  const texts = Array.from(stored, (cell) => textOf(cell));
  // An open quotation mark would silently take the rest of the file for one cell.
  if (texts.some((text) => text.startsWith('"') && text.split('"').length % 2 === 0))
    throw new Refusal(`A quotation mark on line ${line} is never closed. Remove it, or close it.`);
  const dates = stored.flatMap((cell, column) => (cell?.t === 'd' ? column : []));
  return { line, cells: texts.map((text) => text && cleanText(text).slice(0, CELL_LENGTH)), dates };
}

export const TOO_LARGE = `A power list is 256 KiB at most. ${TOO_MUCH}`;

/** A sheet's rows are read when they are asked for, so that a fault in one that holds no powers is no obstacle. */
export function* worksheetsIn(file: Uint8Array): Generator<Worksheet> {
  const sheets = Object.entries(workbookIn(Buffer.from(file)).Sheets).filter(([, sheet]) => sheet['!data']?.length);
  let room = LIMITS.text;
  for (const [name, sheet] of sheets) {
    const stored = sheet['!data'] ?? [];
    if (stored.length > LIMITS.rows) throw new Refusal(`A power list has ${LIMITS.rows} lines at most. ${TOO_MUCH}`);
    // A workbook can store one long text and show it in every cell.
    room -= stored.flat().reduce((sum, cell) => sum + textOf(cell).length, 0);
    if (room < 0) throw new Refusal(`A power list has two million characters at most. ${TOO_MUCH}`);
    yield { name, alone: sheets.length === 1, rows: stored.flatMap(rowOf) };
  }
}
