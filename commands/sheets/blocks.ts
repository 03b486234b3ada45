import { capital, quoted } from '#text';
import { type Block, type Piece, piece, refuse } from './pieces.ts';
import { spellingsOf, type Vocabulary } from './vocabulary.ts';

// Divides a paste among its characters. A stat block is a name, perhaps a heading line, and then attributes.

/** Each word of a name has a capital, apart from a few small ones. Failing that, a name has two words. */
const NAME = /^(?:(?:[^\p{Ll} ]\S*|of|the|de|la|al|v[ao]n|der|ibn)(?: |$))+$/u;
export const TWO_BLOCKS =
  'Nothing was saved. If so, give each block its name and then its attributes. If not, remove what is extra.';

function refuseAt(one: Piece<unknown> | undefined): void {
  if (one) refuse(`It is unclear whether another character starts at ${quoted(one.text)}. ${TWO_BLOCKS}`);
}

/** Whether the piece could be a name, such as `Bosun Pike`, `Guard 2` or `Kell (a weren)`. */
function mayBeName({ rule, row: { name, count, leads, cells } }: Piece<unknown>): unknown {
  const isPlain = cells.length < 2 && cells.every(({ kind, signed }) => /remark|number|detail/.test(kind) && !signed);
  return (!rule || rule.kind === 'guess') && /\p{L}/u.test(name) && !count && leads && isPlain;
}

function isName(one: Piece<unknown>): unknown {
  const name = one.row.written;
  return mayBeName(one) && (NAME.test(name) || /^\p{Lu}\S* \S+$/u.test(name)) && !/ (skill|power|weapon)s$/i.test(name);
}

function isStat(one: Piece<unknown>): boolean {
  return one.rule?.read !== undefined && one.rule.kind !== 'trait' && !mayBeName(one);
}

/** Outside a list or a table, a name that leads to skills is more likely a character than a title. */
function standsApart({ rule, row }: Piece<unknown>, before: Piece<unknown> | undefined): boolean {
  const followsList = before?.rule?.kind === 'title' || !before?.row.after[0];
  const isListed = (/gear|prose|powers/.test(row.section ?? '') && followsList) || row.columns.length > 0;
  return !isListed && !rule?.names && !row.hasColon && NAME.test(row.name);
}

/**
 * The next block starts at a label for a second name, or at the last heading before an attribute comes again. That
 * heading must lead to an attribute, or to the row that this block opened with, and is then the `cut`. Any other
 * heading is a `suspect`. A `repeated` figure with no heading above it may start a block that has no name.
 */
function endOfBlock(pieces: readonly Piece<unknown>[], from: number, attributes: number): number {
  const values = new Map<string, number | undefined>();
  let [given, gapStart, isNamed, hasSkills] = [0, from, false, false];
  let [cut, suspect, repeated]: (Piece<unknown> | undefined)[] = [];
  for (let index = from, one = pieces[from]; one; one = pieces[++index]) {
    if (one.rule?.kind === 'name' && isNamed && values.size > 0) return index;
    isNamed ||= one.rule?.kind === 'name' || (values.size === 0 && Boolean(isName(one)));
    if (!isStat(one)) continue;
    refuseAt(repeated);
    const gap = values.size > 0 ? pieces.slice(gapStart, index) : [];
    const heading = gap.find((other) => isName(other) || other.rule?.kind === 'name');
    const { name, cells } = one.row;
    const isAttribute = one.rule?.kind === 'attribute';
    if (heading && (isAttribute || name === values.keys().next().value)) cut = gap[0];
    else if (heading?.row.cells.length === 0 && one.rule?.stage !== 'gear') {
      const leadsToSkills = one.rule?.stage === 'skills' && (heading === gap.at(-1) || hasSkills);
      if (leadsToSkills && standsApart(heading, pieces[pieces.lastIndexOf(heading, index) - 1])) refuseAt(heading);
      suspect = Object.assign(heading, { passed: false });
    }
    if (isAttribute && values.has(name) && cut) return pieces.indexOf(cut, from);
    if (isAttribute && values.has(name)) refuseAt(suspect);
    else if (isAttribute) given++;
    const value = isAttribute || one.rule?.stage === 'derived' ? cells[0]?.numbers[0] : undefined;
    if (!cut && value !== undefined && (values.get(name) ?? value) !== value) repeated = one;
    values.set(name, value);
    hasSkills ||= one.rule?.stage === 'skills';
    gapStart = index + 1;
  }
  // Words between attributes are only a title if the attributes make up one whole sheet.
  if (given > 1 && given < attributes && cut && isName(cut) && !cut.row.cells[0]) refuseAt(cut);
  return pieces.length;
}

/** Finds a species, a profession and the like in a heading line, in any order. The name is what comes before them. */
function headingLine<Sheet>(text: string, vocabulary: Vocabulary<Sheet>): { name: string; traits: Piece<Sheet>[] } {
  const traits: Piece<Sheet>[] = [];
  let [nameEnd, readTo] = [text.length, 0];
  for (const { index } of text.matchAll(/(?<![\p{L}\d'])\p{L}/gu)) {
    if (index < readTo) continue;
    const trait = vocabulary.namesAt(text, index).find(({ rule }) => rule.kind === 'trait');
    nameEnd = trait ? Math.min(nameEnd, index) : text.length;
    readTo = trait?.end ?? index;
    if (trait) traits.push(piece(text.slice(index, readTo), trait.rule, { name: trait.name }));
  }
  return { name: text.slice(0, nameEnd).replace(/[ ,-]{0,3}(\(.*)?$/, '') || text, traits };
}

export function blocksIn<Sheet>(all: readonly Piece<Sheet>[], vocabulary: Vocabulary<Sheet>): Block<Sheet>[] {
  const spellings = spellingsOf(vocabulary.rules.find(({ kind }) => kind === 'attribute') ?? {});
  const attributes = [...new Set(spellings.map(([, name]) => name))];
  const cuts = [0];
  do cuts.push(endOfBlock(all, cuts.at(-1) ?? 0, attributes.length));
  while (cuts.at(-1) !== all.length);
  const headings = cuts.slice(1).map((end, index) => {
    const block = all.slice(cuts[index], end);
    return block.slice(0, block.some(isStat) ? block.findIndex(isStat) : undefined);
  });
  const candidates = headings.map((heading) => {
    // `Uzi 17` is a name only if no other stands between it and the figures.
    const possible = heading.filter(isName);
    const names = possible.filter((one) => !one.rule || one === possible.at(-1) || one.row.cells[0]?.bracket);
    const likely = names.filter(({ row }) => !row.hasColon && NAME.test(row.written));
    return likely[0] ? likely : names;
  });
  // Under a page's title or a list of gear, a name is as many lines above its figures as in the plainest block.
  const depth = Math.max(1, Math.min(...candidates.map(({ length }) => length)));
  const names = headings.map((heading, index) => {
    const own = candidates[index] ?? [];
    const labelled = all.slice(cuts[index], cuts[index + 1]).find(({ rule }) => rule?.kind === 'name');
    const isFirst = index > 0 && !own[0]?.row.section?.startsWith('gear');
    const name = labelled ?? own.at(isFirst ? 0 : -depth) ?? heading.slice(0, 1).find(mayBeName);
    // What stands above a name belongs to the block before, unless it is a heading line as in the first block.
    const above = name && index > 0 ? heading.slice(0, Math.max(0, heading.indexOf(name))) : [];
    const trait = above.find(({ rule }) => rule?.kind === 'trait');
    if (!headings[0]?.[0]?.rule) refuseAt(trait);
    cuts[index] = (cuts[index] ?? 0) + (trait ? above.indexOf(trait) : above.length);
    for (const other of own) other.passed = false;
    return name;
  });
  return names.map((candidate, index) => {
    const own = all.slice(cuts[index], cuts[index + 1]);
    const given = new Set(own.flatMap(({ rule, row }) => (rule?.kind === 'attribute' ? row.name : [])));
    // With no attributes after it, `Whittling 12` is a skill.
    const name = candidate?.rule?.read && given.size === 0 && candidate.row.cells[0] ? undefined : candidate;
    const pieces = own.flatMap((one) => {
      if (one.rule?.kind === 'name' || (one.rule?.kind === 'title' && !one.row.value)) return [];
      const isHeading = one === name || (!one.rule && one.row.name && headings[index]?.includes(one));
      const { traits } = headingLine(isHeading ? one.text : '', vocabulary);
      return one === name ? traits : [...traits, { ...one, passed: traits.length > 0 || one.passed }];
    });
    const isWhole = given.size > attributes.length / 2;
    const notes = ['not found, and so left as usual'];
    const missing = (isWhole ? attributes : []).map((sets) =>
      piece<Sheet>(capital(sets), { stage: 'unsaid', read: (sheet) => ({ sheet, as: '', sets, notes }) }),
    );
    const written = name?.row.value ?? (name ? headingLine(name.text, vocabulary).name : '');
    const defaults = vocabulary.rules.flatMap((rule) => (rule.stage === 'unsaid' ? piece('', rule) : []));
    return { name: written, pieces: [...pieces, ...missing, ...defaults], isWhole };
  });
}
