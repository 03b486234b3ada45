import { legacyHookDecode } from '@exodus/bytes/encoding.js';
import { chardet } from 'jschardet';
import { quoted, Refusal } from '#text';

/** The encodings that Excel and Notepad use in Europe and the Americas. Adding more would cause more wrong guesses. */
const ENCODINGS = ['ascii', 'utf-8', 'utf-16', 'windows-1252', 'windows-1250', 'windows-1251'];
/** Weights for the rarer code pages. Without the weights, the detector reads a Western “Déjà Vu” as Cyrillic. */
const LIKELIHOOD: Record<string, number> = { 'Windows-1250': 0.8, 'Windows-1251': 0.25 };
/** Matches any character except ASCII, quotes and dashes, which are the same in every Windows code page. */
const DIFFERS_BY_CODE_PAGE = /[^\p{ASCII}\u2010-\u2026]/u;

function likeliestEncoding(bytes: Uint8Array): string | null | undefined {
  const options = { includeEncodings: ENCODINGS, maxBytes: bytes.length + 1, ignoreThreshold: true };
  const weightOf = (guess: { encoding: string | null; confidence: number }): number =>
    guess.confidence * (LIKELIHOOD[guess.encoding ?? ''] ?? 1);
  return chardet.detectAll(bytes, options).toSorted((one, other) => weightOf(other) - weightOf(one))[0]?.encoding;
}

/** `doubt` warns that the encoding was guessed. A non-Unicode file does not say which code page it uses. */
export function readTextFile(bytes: Uint8Array, advice: string): { text: string; doubt?: string } {
  const notText = new Refusal(`That file is not plain text. ${advice}`);
  const encoding = likeliestEncoding(bytes);
  if (!encoding) throw notText;
  const text = legacyHookDecode(bytes, encoding);
  if (/^%PDF|[^\P{Cc}\s]/u.test(text)) throw notText;
  const word = /^utf/i.test(encoding) ? undefined : text.split(/[\s,;"]/).find((one) => DIFFERS_BY_CODE_PAGE.test(one));
  const doubt = word && `The file is not Unicode, so its letters are a best guess: ${encoding} gives ${quoted(word)}.`;
  return { text, doubt };
}
