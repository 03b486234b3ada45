import { execFileSync } from 'node:child_process';
import { fileURLToPath } from 'node:url';
import { deserialize } from 'node:v8';
import { unzipSync } from 'fflate';
import type { Sheet } from 'hucre';
import { Refusal } from '../../src/text/refusal.ts';

export const TOO_MUCH = 'Copy just the powers into a new file.';
export const HOW_TO_SAVE = 'Save it as an .xlsx workbook or as CSV.';
const MIB = 1024 * 1024;
const LIMITS = { unpackedBytes: 4 * MIB, cellBytes: 8 * MIB, heapMiB: 128, ms: 10_000 };

/** The library is asynchronous, and a small file can ask it for much memory. So it runs as a process of its own, with limits. */
const READER = `
import { readFileSync } from 'node:fs';
import { serialize } from 'node:v8';
import { readXlsx } from 'hucre/xlsx';
const { sheets } = await readXlsx(readFileSync(0));
process.stdout.write(serialize(sheets.map(({ cells, images, ...sheet }) => sheet)));`;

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
    const output = execFileSync(
      process.execPath,
      [`--max-old-space-size=${LIMITS.heapMiB}`, '--input-type=module', '--eval', READER],
      {
        cwd: fileURLToPath(new URL('.', import.meta.url)),
        env: {},
        input: file,
        stdio: ['pipe', 'pipe', 'ignore'],
        maxBuffer: LIMITS.cellBytes,
        timeout: LIMITS.ms,
      },
    );
    return deserialize(output);
  } catch (error) {
    if (error instanceof Refusal) throw error;
    if (Object(error).signal) throw new Refusal(`That workbook has too many cells. ${TOO_MUCH}`);
    throw new Refusal(`That file is damaged, locked or not a spreadsheet. ${HOW_TO_SAVE}`);
  }
}
