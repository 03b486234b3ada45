import { execFileSync } from 'node:child_process';
import { fileURLToPath } from 'node:url';
import { deserialize } from 'node:v8';
import { unzipSync, zipSync } from 'fflate';
import type { Sheet } from 'hucre';
import { Refusal } from '#text';

export const TOO_MUCH = 'Copy just the powers into a new file.';
export const HOW_TO_SAVE = 'Save it as an .xlsx workbook or as CSV.';
export const GRID = { rows: 10_000, columns: 256 };
const FIRST_COLUMN_BEYOND_GRID = 'IW';
const MIB = 1024 * 1024;
const LIMITS = { unpackedBytes: 4 * MIB, cellBytes: 8 * MIB, heapMiB: 128, ms: 10_000 };

/** This script runs in a child process, which caps its memory and lets a command wait for it. */
const READER = `
  import { readFileSync } from 'node:fs';
  import { serialize } from 'node:v8';
  import { readXlsx } from 'hucre/xlsx';
  const { sheets } = await readXlsx(readFileSync(0));
  const upToLast = (list, isFilled) => list.slice(0, list.findLastIndex(isFilled) + 1);
  const trimmed = (rows) =>
    upToLast(rows.map((row) => upToLast(row, (cell) => cell !== null && cell !== '')), (row) => row.length > 0);
  process.stdout.write(serialize(sheets.map(({ cells, images, rows, ...sheet }) => ({ ...sheet, rows: trimmed(rows) }))));`;

/** Matches an empty cell, unless the next cell has no address and so would shift left in its place. */
const EMPTY_CELL = /<(?:\w+:)?c\s[^<>]*(?:\/>|><\/(?:\w+:)?c>)(?!\s*<(?:\w+:)?c(?=[\s/>])(?![^<>]*\sr=))/g;
const ADDRESS = /(<(?:\w+:)?(?:c|row)(?:\s[^<>]*?)?\sr=["'])([A-Z]{0,3})(\d{1,7})(?=["'])/g;

/**
 * Removes empty cells and pulls distant cells in to the edge of `GRID`, since the library allocates every cell between.
 * A distant cell stays just past that edge, so the file is still refused as too large.
 */
function withinGrid(sheetXml: string): string {
  return sheetXml.replace(EMPTY_CELL, '').replace(ADDRESS, (_, start: string, letters: string, line: string) => {
    const column = letters.padStart(3) > FIRST_COLUMN_BEYOND_GRID.padStart(3) ? FIRST_COLUMN_BEYOND_GRID : letters;
    return `${start}${column}${Math.min(Number(line), GRID.rows + 1)}`;
  });
}

function withSheetsWithinGrid(file: Uint8Array): Uint8Array {
  const parts = unzipSync(file);
  for (const [name, bytes] of Object.entries(parts))
    if (/worksheets\/[^/]+\.xml$/.test(name))
      parts[name] = Buffer.from(withinGrid(Buffer.from(bytes).toString('latin1')), 'latin1');
  return zipSync(parts, { level: 0 });
}

function namesIn(file: Uint8Array): string[] {
  const names: string[] = [];
  let size = 0;
  unzipSync(file, {
    filter({ name, originalSize }) {
      names.push(name);
      size += originalSize;
      return false;
    },
  });
  if (size > LIMITS.unpackedBytes)
    throw new Refusal(`That workbook holds too much: 4 MiB unpacked is the most. ${TOO_MUCH}`);
  return names;
}

export function sheetsOf(file: Uint8Array): Sheet[] {
  try {
    if (namesIn(file).includes('content.xml'))
      throw new Refusal(`That is an OpenDocument file, whose hidden rows the bot cannot tell. ${HOW_TO_SAVE}`);
    const args = [`--max-old-space-size=${LIMITS.heapMiB}`, '--input-type=module', '--eval', READER];
    const output = execFileSync(process.execPath, args, {
      cwd: fileURLToPath(new URL('.', import.meta.url)),
      env: {},
      input: withSheetsWithinGrid(file),
      stdio: ['pipe', 'pipe', 'ignore'],
      maxBuffer: LIMITS.cellBytes,
      timeout: LIMITS.ms,
    });
    return deserialize(output);
  } catch (error) {
    if (error instanceof Refusal) throw error;
    if (Object(error).signal) throw new Refusal(`That workbook has too many cells. ${TOO_MUCH}`);
    throw new Refusal(`That file is damaged, locked or not a spreadsheet. ${HOW_TO_SAVE}`);
  }
}
