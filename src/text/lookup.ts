import { matchSorter } from 'match-sorter';
import { quoted } from './markup.ts';
import { fold, type Named, named } from './names.ts';
import { Refusal } from './refusal.ts';

const NAMES_LISTED = 8;

/** Best match first. */
export function resembling<Item extends Named>(items: readonly Item[], typed: string): Item[] {
  if (!typed.trim()) return [...items];
  return matchSorter(items, fold(typed), { keys: [({ name }) => fold(name)], baseSort: (a, b) => a.index - b.index });
}

export function listNames(items: readonly Named[], most = NAMES_LISTED): string {
  const names = items.slice(0, most).map(({ name }) => name);
  return [...names, ...(items.length > most ? [`and ${items.length - most} more`] : [])].join(', ');
}

/** A prefix may not end inside a number, so `Guard 1` does not match `Guard 10`. */
function begins(whole: string, start: string): boolean {
  return start !== '' && whole.startsWith(start) && !/\d\d/.test(whole.slice(start.length - 1, start.length + 1));
}

export function startingWith<Item extends Named>(items: readonly Item[], typed: string): Item[] {
  return items.filter(({ name }) => begins(fold(name), fold(typed)));
}

/** Treats ø as o, which Unicode normalisation does not. */
const LETTERS = new Intl.Collator('en', { sensitivity: 'base' });

function wordsIn(name: string): string[] {
  return name
    .replace(/['’]/g, '')
    .replaceAll('&', ' and ')
    .split(/[^\p{L}\p{M}\p{N}]+|(?<=\p{L})(?=\d)/u)
    .map(fold)
    .filter(Boolean);
}

function startsWord(word: string, start: string): boolean {
  const head = word.slice(0, start.length);
  return LETTERS.compare(head, start) === 0 && begins(word, head);
}

/** Each typed word must start a word of the item's name. Accents, emoji and punctuation are ignored. */
export function withWords<Item extends Named>(items: readonly Item[], typed: string): Item[] {
  const wanted = wordsIn(typed);
  if (wanted.length === 0) return [];
  return items.filter(({ name }) => wanted.every((start) => wordsIn(name).some((word) => startsWord(word, start))));
}

/** A search that finds nothing is tried again without these titles, so `Doctor Vance` matches `Dr Vance`. */
const TITLES =
  /\b(the|dr|doctor|mr|mrs|ms|miss|sir|lady|lord|prof|professor|capt|captain|lt|lieutenant|sgt|sergeant|agent|father|sister)\b/gi;

function withWordsBesideTitles<Item extends Named>(items: readonly Item[], typed: string): Item[] {
  const withoutThe = withWords(items, typed.replace(/^the /i, ''));
  return withoutThe.length > 0 ? withoutThe : withWords(items, typed.replace(TITLES, ''));
}

/** Prefers an exact name, and then ignores accents, emoji and punctuation. An ambiguous name finds nothing. */
export function speltAs<Item extends Named>(items: readonly Item[], typed: string): Item | undefined {
  const exact = named(items, typed);
  if (exact) return exact;
  const wanted = wordsIn(typed).join('');
  const alike = items.filter(({ name }) => wanted && LETTERS.compare(wordsIn(name).join(''), wanted) === 0);
  return alike.every(({ name }) => name === alike[0]?.name) ? alike[0] : undefined;
}

interface Search<Item> {
  /** The noun in the refusal, such as `power` in "There is no power named…". */
  what: string;
  /** The refusal's last sentence when nothing matches. */
  advice?: string;
  /** Extra items to search. An equally good match in the main list wins. */
  otherwise?: readonly Item[];
}

/** Tries the full name, then the start of a name, then single words. Refuses unless exactly one item matches. */
export function lookUp<Item extends Named>(items: readonly Item[], typed: string, search: Search<Item>): Item {
  const { what, advice, otherwise = [] } = search;
  const exact = named(items, typed) ?? named(otherwise, typed);
  if (exact) return exact;
  const matchers = [startingWith, withWords, withWordsBesideTitles];
  const lists = matchers.flatMap((match) => [match(items, typed), match(otherwise, typed)]);
  const matches = lists.find((list) => list.length > 0) ?? [];
  if (matches.length > 1) throw new Refusal(`${quoted(typed)} could be ${listNames(matches)}. Type more of the name.`);
  if (matches[0]) return matches[0];
  const alike = resembling([...items, ...otherwise], typed);
  const nearest = new Set([...alike, ...startingWith(items, typed.slice(0, 2)), ...items]);
  const listed = nearest.size > 0 ? `Nearest: ${listNames([...nearest])}.` : undefined;
  throw new Refusal([`There is no ${what} named ${quoted(typed)}.`, listed, advice].filter(Boolean).join(' '));
}
