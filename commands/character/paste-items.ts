// Cuts a sheet, as people write one, into its items.
import { Refusal } from '../../src/text/refusal.ts';

/** `WIL 12` has the label `WIL` and the value `12`. */
export interface Item {
  text: string;
  label: string;
  value?: string;
}

const HEADING =
  /^(?:attributes|abilities|stats|skills|(?:psionic )?(?:powers|skills)|psionics|weapons?|gear|equipment)\s*(?::|$)\s*/i;
/** A separator, unless it is inside brackets. */
const SEPARATOR = /[;,|•·](?![^();]*\))/;
const PAIR =
  /(\p{L}[^\d:=]{0,70}?)\s*[:=]?\s*[([]?(\+?\d{1,3}(?:\s*\/\s*\d{1,3}){0,3})[)\]]?(?:\s*\([^)]*\))?(?:[\s.]+|$)/guy;

function itemsOf(chunk: string): Item[] {
  const pairs = [...chunk.matchAll(PAIR)];
  if (pairs.length > 0 && pairs.map(([text]) => text).join('') === chunk)
    return pairs.map(([text, label = '', value]) => ({
      text: text.trim(),
      label: label.replace(/\s*[-–—]$/, ''),
      value,
    }));
  const [, label = chunk, value] = /^([^:=]+?)\s*[:=]\s*(.+)$/.exec(chunk) ?? [];
  return [{ text: chunk, label: label.replace(/\.$/, ''), value }];
}

export function itemsIn(pasted: string): Item[] {
  return pasted
    .split(SEPARATOR)
    .map((chunk) =>
      chunk
        .replace(/[*_`#]/g, '')
        .replace(/^[\s>-]+/, '')
        .trim()
        .replace(HEADING, ''),
    )
    .filter((chunk) => /[\p{L}\d]/u.test(chunk))
    .flatMap(itemsOf);
}

/** The first number of a value such as `13/6/3`, if it is within these bounds. */
export function numberIn({ value = '' }: Item, least: number, most: number): number {
  const number = /^\d[\d\s/]*$/.test(value) ? Number.parseInt(value, 10) : Number.NaN;
  if (number >= least && number <= most) return number;
  throw new Refusal(`it takes a number from ${least} to ${most}`);
}
