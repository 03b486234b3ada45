import { legacyHookDecode } from '@exodus/bytes/encoding.js';
import { chardet } from 'jschardet';
import { quoted } from '#text/markup';
import { Refusal } from '#text/refusal';

/** What Excel and Notepad save in Europe and the Americas. Each further code page makes a short list likelier to be misread. */
const ENCODINGS = ['ascii', 'utf-8', 'utf-16', 'windows-1252', 'windows-1250', 'windows-1251'];
/** The detector holds all code pages equally likely, and so reads a Western “Déjà Vu” as Cyrillic. These two are rarer. */
const LIKELIHOOD: Record<string, number> = { 'Windows-1250': 0.8, 'Windows-1251': 0.25 };
/** Windows' code pages agree on ASCII, and on quotes and dashes. */
const DIFFERS_BY_CODE_PAGE = /[^\p{ASCII}\u2010-\u2026]/u;

export interface TextFile {
  text: string;
  /** A file that is not Unicode does not name its code page, and a few letters can fit several. */
  doubt?: string;
}

function likeliestEncoding(bytes: Uint8Array): string | null | undefined {
  const options = { includeEncodings: ENCODINGS, maxBytes: bytes.length + 1, ignoreThreshold: true };
  const guesses = chardet
    .detectAll(bytes, options)
    .map(({ encoding, confidence }) => ({ encoding, weight: confidence * (LIKELIHOOD[encoding ?? ''] ?? 1) }));
  return guesses.toSorted((one, other) => other.weight - one.weight)[0]?.encoding;
}

/** `advice` says what to do with a file that is not text. */
export function readTextFile(bytes: Uint8Array, advice: string): TextFile {
  const notText = new Refusal(`That file is not plain text. ${advice}`);
  const encoding = likeliestEncoding(bytes);
  if (!encoding) throw notText;
  const text = legacyHookDecode(bytes, encoding);
  if (/^%PDF|[^\P{Cc}\s]/u.test(text)) throw notText;
  const word = /^utf/i.test(encoding) ? undefined : text.split(/[\s,;"]/).find((one) => DIFFERS_BY_CODE_PAGE.test(one));
  return {
    text,
    doubt: word && `The file is not Unicode, so its letters are a best guess: ${encoding} gives ${quoted(word)}.`,
  };
}

/** For a sheet, whose preview shows every letter before anything is saved. */
export function decodeText(bytes: Uint8Array, advice: string): string {
  return readTextFile(bytes, advice).text;
}
