import { readFileSync, statSync, writeFileSync } from 'node:fs';
import { Refusal } from '../rules/refusal.ts';
import { LIMITS, MIB } from '../table/archive/archive.ts';
import type { Attachment } from '../table/reply/content.ts';
import { quoted } from '../table/reply/markup.ts';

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

/** Saves into the current folder, and returns what to tell the user. */
export function saveDownload({ name, bytes }: Attachment): string {
  try {
    writeFileSync(name, bytes);
    return `Saved as ${name}`;
  } catch {
    return `${name} could not be written. Run psibot from a folder that you can write to.`;
  }
}
