import { buildPower, columns } from '#commands/alternity/psionics/power';
import { optionsInFacts, type Reading, type Row, type Rule, type Take, within } from '#commands/sheets/pieces';
import { MERGED_SKILLS } from '#rules/alternity/book-skills';
import { broadSkill, DISCIPLINE_NAMES, DISCIPLINES, isBroadSkill, type Power } from '#rules/alternity/disciplines';
import type { Edition } from '#rules/alternity/edition';
import { freeSkills, heldSkill, skillScore, withBroadSkill, withRank, withScore } from '#rules/alternity/held-skills';
import type { Sheet } from '#rules/alternity/sheet';
import { asPsionic, writePower } from '#rules/alternity/sheet-edits';
import {
  abilityNamed,
  HIGHEST_RANK,
  HIGHEST_SCORE,
  isBroad,
  listedSkill,
  SKILL_SPELLINGS,
  STANDARD_SKILLS,
  sameSkill,
  standardOf,
} from '#rules/alternity/skills';
import { merged } from '#rules/powers';
import { given } from '#table';
import { clip, fold, NAME_LIMIT, named, sameWord } from '#text';

// How an Alternity sheet gives a skill or a power: by its rank, by its score, or by both.

/** A table's own power as /character show prints it: `rank 2, 14/7/3 · 1 PP · ESP · extended`. */
const FACTS = {
  discipline: new RegExp(`· (${DISCIPLINE_NAMES.join('|')})`),
  cost: /· (?!1 PP)(\d+) PP/,
  price: /· price (\d+)/,
  extended: /· extended/,
  visual: /· visual/,
  trained: /· trained only/,
  damage: /· ([\dd+swmf-]+\/\S+[swmf])/,
  type: /[swmf] (LI|HI|En|mind)\b/,
  range: /· ([\d/]+) m\b/,
  restore: /· restores (\S+)/,
  modifier: /· (\S+) on /,
  on: /· \S+ on ([^·]+)/,
  armour: /· armour (\S+)/,
};

/** The books shorten a broad skill to its first word, as in `Vehicle [11]-land [12]`. */
const FIRST_WORDS = STANDARD_SKILLS.filter(isBroad).map(({ name }) => [name.replace(/ .*/, ''), name] as const);

/** The books put a score in brackets when it includes ranks. */
type Figures = { rank?: number; score?: number; bracket?: string; note?: string | false };

/** `base` is the ability, or 0 if that is unknown. A plain number is a rank if it is below `scoresFrom`. */
function figuresOf({ cells }: Row, take: Take, base: number, scoresFrom: number): Figures {
  // No score is less than half the ability, so a lone number below that is a rank.
  const [lone, another] = cells.flatMap(({ numbers }) => numbers);
  const isLow = another === undefined && Number(lone) < base / 2;
  const marked = take(
    ({ kind, signed, words }) => kind === 'number' && (signed || (words ? /rank$/.test(words) : isLow)),
  );
  const scored =
    take(({ numbers }) => numbers.length > 1) ??
    take(({ kind, bracket, words }) => kind === 'number' && (words ? /^(score|value)$/.test(words) : bracket));
  const [rank] = (marked ?? take(({ numbers, words }) => numbers.length === 1 && !words))?.numbers ?? [];
  const [score] = (scored ?? take(({ numbers }) => numbers[0] === base + Number(rank)))?.numbers ?? [];
  if (score !== undefined && rank !== undefined)
    return base + rank === score ? { rank } : { score, note: 'the rank does not fit the score, which was taken' };
  const isLowScore = scored?.numbers.length === 1 && !scored.words && Number(score) < base;
  const note = isLowScore && 'below the ability, and still taken as a score';
  if (rank === undefined || marked) return { rank, score, bracket: scored?.bracket, note };
  if (base === 0 || rank > HIGHEST_RANK) return { score: rank };
  return rank < scoresFrom ? { rank, note: 'taken as a rank' } : { score: rank, note: 'taken as a score' };
}

/** A sheet lists a broad skill before its specialties. So after `Vehicle Operation`, `space` means space vehicle. */
function nameInItsPlace({ name, written, after, dashed, columns, cells }: Row): string {
  const earlier = after.map(standardOf);
  const above = [earlier.find(({ broad }) => broad), earlier.find(isBroad)].flatMap((one) => one?.broad ?? []);
  const [own] = above.flatMap((broad) => listedSkill(`${broad} ${written}`) ?? []);
  // A broad skill's name is a specialty's only if it follows a dash. In a table, a row with no rank is a broad skill.
  if (own && own.name !== standardOf(name).name && (dashed || !isBroad(standardOf(name)))) return own.name;
  if (listedSkill(name)) return sameSkill(written, name) ? written : name;
  const isUnranked = columns.includes('rank') && cells[0]?.numbers.length !== 1;
  return above[0] && !standardOf(name).broad && !isUnranked ? `${above[0]}-${written}` : written;
}

function readSkill(sheet: Sheet, row: Row, take: Take, edition: Edition): Reading<Sheet> | undefined {
  const mark = take(({ kind, words }) => kind === 'remark' && /^(broad|score|broad score)$/.test(words))?.words;
  const field = row.cells[0]?.kind === 'remark' && row.cells[1] && take('remark');
  const stem = nameInItsPlace(row);
  const typed = clip(field ? `${stem} (${field.text})` : stem, NAME_LIMIT);
  const standard = standardOf(typed);
  const abilities = row.cells.map(({ words }) => abilityNamed(words.replace(/ rank$/, '')));
  const own = abilities.find((one) => one && one !== standard.ability);
  const ability = own ?? standard.ability;
  const base = ability ? sheet[ability] : 0;
  const { score, bracket, note, rank: printed } = figuresOf(row, take, base, base);
  const rank =
    printed ?? (bracket && ability && score && score > base && score - base <= HIGHEST_RANK ? score - base : undefined);
  const isSneak = Boolean(rank) && score === undefined && sameSkill(typed, 'Stealth');
  const isBroadOnly = isBroad(standard) && !isSneak;
  // A printed form lists every skill, and gives those that the hero lacks a rank of 0 or an untrained score.
  const isUntrained =
    row.columns.includes('rank') && !printed && !note && Number(score) <= (isBroadOnly ? base / 2 : base);
  if (isUntrained || (rank === 0 && !isBroadOnly)) return undefined;

  const rollsAsBroad = isBroadOnly ? mark !== 'score' : mark === 'broad score' || undefined;
  let next = sheet;
  if (!isBroadOnly && rank !== undefined)
    next = withRank(sheet, typed, within(rank, 1, HIGHEST_RANK), edition, { ability: own });
  else if (!isBroadOnly || (score !== undefined && (score !== base || mark?.endsWith('score'))))
    next = withScore(sheet, typed, within(score, 1, HIGHEST_SCORE), rollsAsBroad);
  else if (!freeSkills(sheet, edition).includes(standard.name)) next = withBroadSkill(sheet, typed);
  const skill = heldSkill(next, isSneak ? 'sneak' : typed, edition) ?? { name: typed };
  const { name } = standardOf(skill.name);
  return {
    sheet: next,
    as: `${name} ${skillScore(next, skill)}${skill.rank ? ` (rank ${skill.rank})` : ''}`,
    sets: skill.rankFrom || MERGED_SKILLS.some((one) => sameWord(one, typed)) ? undefined : `skill ${fold(name)}`,
    notes: [isBroadOnly && score === undefined && rank ? 'a broad skill has no ranks' : note],
    guess: !listedSkill(isBroad(standardOf(stem)) ? typed : stem) && !heldSkill(sheet, typed, edition),
  };
}

/** A broad skill needs no figure, unless it is among gear or is a mere adjective. `Weapons:` is a title, and no skill. */
function isSkill({ name, written, cells, section, hasColon }: Row): boolean {
  if (cells.some(({ kind }) => kind === 'number')) return !(hasColon && /^(weapons|defenses)$/i.test(written));
  return isBroad(standardOf(name)) && !section?.startsWith('gear') && !/^(heavy|modern|primitive)$/i.test(written);
}

export function skillRules(catalogue: readonly Power[], edition: Edition): Rule<Sheet>[] {
  const all = merged(DISCIPLINE_NAMES.map(broadSkill), catalogue);
  const names = all.flatMap(({ name, discipline }) =>
    [name, `${discipline} ${name}`].map((one) => [one, name] as const),
  );
  const readPower = (before: Sheet, row: Row, take: Take): Reading<Sheet> => {
    const sheet = asPsionic(before);
    const facts = take('facts')?.text ?? '';
    const known =
      named([...sheet.powers, ...all], row.name) ?? buildPower(optionsInFacts(columns, FACTS, row.name, facts), all);
    const base = sheet[DISCIPLINES[known.discipline].ability];
    const { score, note, rank: printed = /^rank (\d+)/.exec(facts)?.[1] } = figuresOf(row, take, base, Infinity);
    if (isBroadSkill(known)) return { sheet: writePower(sheet, known), as: `the discipline ${known.name}` };
    const ranks = score ? within(score, base, base + HIGHEST_RANK) - base : Number(printed ?? known.rank ?? 1);
    const power = { ...known, rank: within(ranks, 0, HIGHEST_RANK), ...given({ text: take('text')?.text }) };
    const as = `${known.name} ${base + ranks} (rank ${ranks})`;
    return { sheet: writePower(sheet, power), as, sets: `power ${fold(known.name)}`, notes: [note] };
  };
  const readUnknown = (sheet: Sheet, row: Row, take: Take): Reading<Sheet> | undefined =>
    named(sheet.powers, row.name) ? readPower(sheet, row, take) : readSkill(sheet, row, take, edition);
  const power: Rule<Sheet> = { stage: 'powers', read: readPower };
  const skill: Rule<Sheet> = { stage: 'skills', read: readUnknown };
  const isShort = ({ count, cells }: Row): boolean => !count && cells.filter(({ numbers }) => numbers[0]).length < 3;
  const isPower = ({ cells, section = '' }: Row): boolean => cells.length > 0 || !section.startsWith('gear');
  const isScored = (row: Row): boolean => row.cells[0]?.bracket === '[' && !row.dashed && /^[A-Z]/.test(row.written);
  return [
    { names: [...names, ['pyrokinesis', 'Pyrokinetics']], fits: isPower, opens: 'powers', ...power },
    { needs: 'facts', ...power },
    { names: FIRST_WORDS, fits: isScored, ...skill },
    { names: SKILL_SPELLINGS, fits: isSkill, opens: 'skills', ...skill },
    { kind: 'guess', in: /powers/, fits: (row) => !row.hasColon, ...power },
    { kind: 'guess', needs: 'number', in: /^(?!gear|prose|movement)/, fits: isShort, ...skill },
  ];
}
