import { readFileSync, statSync, writeFileSync } from 'node:fs';
import { LIMITS, MIB } from '#table/archive/archive';
import type { Attachment } from '#table/card/card';
import { quoted, Refusal } from '#text';

export function readUpload(path: string, most: number = LIMITS.unpackedBytes): Buffer {
  try {
    const stats = statSync(path);
    if (stats.size > most) throw new Refusal(`That file is over the limit of ${most / MIB} MiB. Use a smaller one.`);
    if (stats.isFile()) return readFileSync(path);
  } catch (error) {
    if (error instanceof Refusal) throw error;
  }
  throw new Refusal(`${quoted(path)} is not a file that can be read. Check the path.`);
}

/** Never overwrites a file: a taken name gets a number. Returns the name used, or undefined on failure. */
export function saveDownload({ name, bytes }: Attachment): string | undefined {
  for (let copy = 1; ; copy++) {
    const free = copy === 1 ? name : name.replace('.', `-${copy}.`);
    try {
      writeFileSync(free, bytes, { flag: 'wx' });
      return free;
    } catch (error) {
      if (Object(error).code !== 'EEXIST') return undefined;
    }
  }
}
