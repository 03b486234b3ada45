import { analyse } from 'chardet';
import iconv from 'iconv-lite';
import { Refusal } from '../../src/text/refusal.ts';

/** What Excel, Notepad and their like save. Windows-1252 holds all of ISO-8859-1's letters. */
const ENCODINGS: Record<string, string> = {
  ASCII: 'utf8',
  'UTF-8': 'utf8',
  'UTF-16LE': 'utf16le',
  'UTF-16BE': 'utf16be',
};

/** `advice` says what to do with a file that is not text. */
export function decodeText(bytes: Uint8Array, advice: string): string {
  const text = iconv.decode(
    Buffer.from(bytes),
    ENCODINGS[analyse(bytes).find(({ name, confidence }) => name in ENCODINGS && confidence >= 80)?.name ?? ''] ??
      'windows-1252',
  );
  if (/^%PDF|[^\P{Cc}\s]/u.test(text)) throw new Refusal(`That file is not plain text. ${advice}`);
  return text;
}
