import { withFigures } from './figures.ts';
import { withWords } from './lookup.ts';
import { fold, type Named, named, sameName } from './names.ts';

export const SELF = /^(me|myself|self)$/i;
const PARTY = /^(the )?(party|players|heroes)$/i;

/** These words can stand for the whole party as actors. They are not accepted as targets, where they are ambiguous. */
export const EVERYONE = /^(all|everyone|everybody)$/i;

export function meansParty(name: string): boolean {
  return PARTY.test(name) || EVERYONE.test(name);
}

const PREPARED = /^(?:the )?prepared (.+)$/i;

/** `Guard 2` is in the group `Guard`. */
export function groupOf(name: string): string | undefined {
  return /^(.+) \d+$/.exec(name)?.[1];
}

/** A character who is in no group counts as a group of one. */
export function groupWith<One extends Named>(all: readonly One[], one: One): One[] {
  const group = groupOf(one.name);
  return group ? all.filter(({ name }) => groupOf(name) === group) : [one];
}

function readingsOf(typed: string): string[] {
  const spoken = withFigures(typed).replace(/^(all (of )?)?(the )?/i, '');
  return [typed, spoken, spoken.replace(/s( \d+)?$/i, '$1'), spoken.replace(/es$/i, '')];
}

/** Finds a character by exact name. `prepared Thug` also finds `Thug`. */
export function namedOrPrepared<One extends Named>(known: readonly One[], typed: string): One | undefined {
  return named(known, typed) ?? named(known, PREPARED.exec(typed)?.[1] ?? '');
}

/**
 * Finds a character by exact name, or a group's members by the group's name, in the singular or the plural.
 * If only some of the group are in the fight, returns only those.
 */
export function membersOf<One extends Named>(
  known: readonly One[],
  typed: string,
  inFight: (one: One) => boolean = () => false,
): One[] {
  const prepared = !named(known, typed) && namedOrPrepared(known, typed);
  if (prepared) return [prepared];
  for (const name of readingsOf(typed).filter(fold)) {
    const exact = named(known, name);
    const members = known.filter((one) => sameName(groupOf(one.name) ?? '', name));
    if (exact && members.length === 0) return [exact];
    if (exact && inFight(exact) && (name === typed || !members.some(inFight))) return [exact];
    if (members.some(inFight)) return members.filter(inFight);
    if (exact && name === typed) return [exact];
    if (members.length > 0) return members;
  }
  return [];
}

/**
 * Detects an ambiguous name: `Thug` may mean the prepared NPC or its copies, `Thug 1` and `Thug 2`.
 * The name is not ambiguous if only the NPC, or only its copies, are in the fight.
 */
export function preparedAndCopies<One extends Named>(
  known: readonly One[],
  typed: string,
  inFight: (one: One) => boolean,
): { prepared: One; copies: One[] } | undefined {
  const prepared = named(known, typed);
  const copies = prepared ? known.filter(({ name }) => sameName(groupOf(name) ?? '', typed)) : [];
  return prepared && copies.length > 0 && inFight(prepared) === copies.some(inFight) ? { prepared, copies } : undefined;
}

/** Like `membersOf`, but also accepts a partial name such as `Gua`, if it matches only one group. */
function membersMeant<One extends Named>(known: readonly One[], typed: string, inFight?: (one: One) => boolean): One[] {
  const whole = membersOf(known, typed, inFight);
  if (whole.length > 0) return whole;
  const matches = readingsOf(typed).map((name) => withWords(known, name));
  const alike = matches.find(({ length }) => length > 0) ?? [];
  const groups = new Set(alike.map(({ name }) => groupOf(name)));
  return groups.size === 1 && !groups.has(undefined) ? alike : [];
}

/** Turns `Guard 1–3` into `Guard 1/2/3`. */
function spelledOut(part: string): string {
  return part.replace(/(?<= )(\d{1,2}) ?[-–] ?(\d{1,2})\s*$/, (range, first, last) => {
    const numbers = Array.from({ length: last - first + 1 }, (_, index) => Number(first) + index);
    return numbers.join('/') || range;
  });
}

const SEPARATOR = /([,;，、]|(?<=^|\s)(?:and|&)(?=\s))/i;

/** Splits a list at its separators, but keeps a known name such as `Salt and Pepper` whole. The longest name wins. */
function itemsIn(known: readonly Named[], typed: string): string[] {
  const pieces = typed.split(SEPARATOR);
  const items: string[] = [];
  for (let start = 0; start < pieces.length; ) {
    const run = (end: number): string => pieces.slice(start, end + 1).join('');
    let end = pieces.length - 1;
    while (end > start && membersOf(known, run(end).trim()).length === 0) end -= 2;
    items.push(run(end));
    start = end + 2;
  }
  return items;
}

/** The names in a typed list. A bare number takes the group of the name before it, as in `Guard 1 and 2`. */
export function namesIn(known: readonly Named[], typed: string): string[] {
  const split = (item: string): string[] => (named(known, item) ? [item] : spelledOut(item).split(/(?<=\d)\/(?=\d)/));
  let group: string | undefined;
  const parts = itemsIn(known, typed).flatMap(split).filter(fold);
  const names = parts.map((part) => {
    const name = group && /^\s*\d+\s*$/.test(part) && !named(known, part) ? `${group} ${part.trim()}` : part.trim();
    group = groupOf(name);
    return name;
  });
  return names.length > 0 ? names : [typed];
}

/** Resolves a typed list of characters. Any name that is not recognised here is passed to `find`. */
export function namedAmong<One extends Named & { owner: string | null }>(
  among: readonly One[],
  typed: string,
  find: (name: string) => One,
  inFight?: (one: One) => boolean,
): One[] {
  const found = namesIn(among, typed).flatMap((name) => {
    const isPartyOrSelf = !named(among, name) && (PARTY.test(name) || SELF.test(name));
    const members = isPartyOrSelf
      ? among.filter((one) => PARTY.test(name) && one.owner !== null)
      : membersMeant(among, name, inFight);
    return members.length > 0 ? members : find(name);
  });
  return [...new Set(found)];
}
