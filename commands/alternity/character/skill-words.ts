import { buildPower } from '#commands/alternity/psionics/power';
import { STAGES } from '#commands/sheets/common-words';
import { FIGURES, type Figure, leftOut } from '#commands/sheets/figures';
import { type Reading, within } from '#commands/sheets/pieces';
import { type Found, LABEL, type Rule } from '#commands/sheets/scan';
import { MERGED_SKILLS } from '#rules/alternity/book-skills';
import { broadSkill, DISCIPLINE_NAMES, DISCIPLINES, isBroadSkill, type Power } from '#rules/alternity/disciplines';
import { DAMAGE_TYPES } from '#rules/alternity/gear';
import { freeSkills, heldSkill, skillScore, withBroadSkill, withRank, withScore } from '#rules/alternity/held-skills';
import type { Sheet } from '#rules/alternity/sheet';
import { asPsionic, writePower } from '#rules/alternity/sheet-edits';
import {
  type Ability,
  abilityName,
  abilityNamed,
  HIGHEST_COST,
  HIGHEST_RANK,
  HIGHEST_SCORE,
  isBroad,
  listedSkill,
  SKILL_SPELLINGS,
  sameSkill,
  standardOf,
} from '#rules/alternity/skills';
import { merged } from '#rules/powers';
import { clip } from '#text/markup';
import { fold, NAME_LIMIT, named, sameWord } from '#text/names';
import { Refusal } from '#text/refusal';

// How an Alternity sheet gives a skill or a power: by its rank, by its score, or by both.

interface Numbers {
  rank?: number;
  score?: number;
  /** The score was in brackets. The books use brackets when a score includes ranks. */
  bracketed?: boolean;
  notes: (string | false | undefined)[];
}

/** Finds the rank and the score. A number that could be either is a rank if it is below `scoresFrom`. */
function numbersOf(
  figures: readonly Figure[],
  ability: Ability | undefined,
  base: number,
  scoresFrom: number,
): Numbers {
  const numeric = figures.filter(
    ({ numbers, words }) => numbers.length > 0 && /^(score|value|(\p{L}+ )?rank|)$/u.test(words),
  );
  const isRank = ({ words, signed }: Figure): boolean => signed || words.endsWith('rank');
  // No score is less than `base / 2`, the untrained score. So a lone number below that is a rank.
  const isLow = ({ numbers: [number = 0], words }: Figure): boolean =>
    numeric.length === 1 && !words && number < base / 2;
  const score =
    numeric.find((one) => one.numbers.length > 1) ??
    numeric.find((one) => !isRank(one) && !isLow(one) && (one.bracketed || one.words));
  const rank =
    numeric.find(isRank) ??
    numeric.find((one) => one !== score && (!one.bracketed || isLow(one)) && !one.words && one.numbers.length === 1);
  const unused = leftOut(
    figures.filter(({ words }) => !/^(broad|score|broad score)$/.test(words)),
    score,
    rank,
  );
  const ranks = rank?.numbers[0];
  const points = score?.numbers[0];
  if (points !== undefined && ranks !== undefined)
    return base + ranks === points
      ? { rank: ranks, notes: [unused] }
      : { score: points, notes: [`rank ${ranks} would score ${base + ranks}, and the score was taken`, unused] };
  const below = ability && `below ${abilityName(ability)} ${base}`;
  if (!rank || isRank(rank) || ranks === undefined) {
    const isLowScore = score?.numbers.length === 1 && !score.words && Number(points) < base;
    const notes = [below && isLowScore && `${below}, and still taken as a score`, unused];
    return { rank: ranks, score: points, bracketed: score?.bracketed, notes };
  }
  const couldBeRank = ability !== undefined && ranks <= HIGHEST_RANK;
  if (couldBeRank && ranks < scoresFrom) {
    const note = ranks >= base ? 'taken as a rank, and not a score' : `${below}, so taken as a rank`;
    return { rank: ranks, notes: [note, unused] };
  }
  return { score: ranks, notes: [couldBeRank && 'taken as a score, and not a rank', unused] };
}

function noted({ notes }: Numbers): string | undefined {
  return notes.filter(Boolean).join('; ') || undefined;
}

/** Guesses a specialty's broad skill from the names before it, since a sheet lists the broad skill first. */
function broadSkillsAbove({ after }: Found): string[] {
  const all = after.map(standardOf);
  return [all.find(({ broad }) => broad), all.find(isBroad)].flatMap((one) => one?.broad ?? []);
}

/** The preceding broad skill decides an ambiguous name. After `Vehicle Operation`, `space` means space vehicle. */
function inItsPlace(found: Found): Found {
  // A broad skill's name is read as a specialty only if it follows a dash.
  if (isBroad(standardOf(found.name)) && !found.dashed) return found;
  const [own] = broadSkillsAbove(found).flatMap((broad) => listedSkill(`${broad} ${found.written}`) ?? []);
  return own && own.name !== standardOf(found.name).name ? { ...found, name: own.name, written: own.name } : found;
}

function readSkill(sheet: Sheet, found: Found): Reading<Sheet> {
  const { name: listed, written, figures: all } = inItsPlace(found);
  const field = all[0]?.numbers.length === 0 && all.length > 1 ? all[0] : undefined;
  const figures = all.filter((one) => one !== field);
  const above = listedSkill(listed) || standardOf(listed).broad ? undefined : broadSkillsAbove(found)[0];
  const spelling = listedSkill(written) || !listedSkill(listed) ? written : listed;
  const typed = clip(`${above ? `${above}-` : ''}${spelling}${field ? ` ${field.text}` : ''}`, NAME_LIMIT);
  const standard = standardOf(typed);
  const own = figures.map(({ words }) => abilityNamed(words.replace(/ rank$/, ''))).find(Boolean);
  const ability = own ?? standard.ability;
  const base = ability ? sheet[ability] : 0;
  const numbers = numbersOf(figures, ability, base, base);
  const { score, bracketed } = numbers;
  const impliesRank = bracketed && ability && score && score > base && score - base <= HIGHEST_RANK;
  const rank = numbers.rank ?? (impliesRank ? score - base : undefined);
  const marks = figures.map(({ words }) => words);
  const isSneak = rank !== undefined && score === undefined && sameSkill(typed, 'Stealth');

  let next: Sheet;
  if (isBroad(standard) && !isSneak) {
    const isFixed = score !== undefined && (score !== base || marks.some((words) => words.endsWith('score')));
    if (isFixed) next = withScore(sheet, typed, within(score, 1, HIGHEST_SCORE), !marks.includes('score'));
    else next = freeSkills(sheet).includes(standard.name) ? sheet : withBroadSkill(sheet, typed);
    if (score === undefined && rank !== undefined) numbers.notes = ['a broad skill has no ranks'];
  } else if (rank === 0) throw new Refusal('a rank of 0 is no skill');
  else if (rank !== undefined) next = withRank(sheet, typed, within(rank, 1, HIGHEST_RANK), { ability: own });
  else next = withScore(sheet, typed, within(score, 1, HIGHEST_SCORE), marks.includes('broad score') || undefined);

  const skill = heldSkill(next, isSneak ? 'sneak' : typed) ?? { name: typed };
  const isMerged = MERGED_SKILLS.some((merged) => sameWord(merged, typed));
  return {
    sheet: next,
    as: `${standardOf(skill.name).name} ${skillScore(next, skill)}${skill.rank ? ` (rank ${skill.rank})` : ''}`,
    sets: isMerged || skill.rankFrom ? undefined : `skill ${fold(standardOf(skill.name).name)}`,
    note: noted(numbers),
    guess: !listedSkill(listed) && !heldSkill(sheet, typed),
  };
}

const BROAD_SPELLINGS = SKILL_SPELLINGS.filter(([, name]) => isBroad(standardOf(name)));

/** The opening bracket of a list of specialties, as in `Interaction (charm 3, taunt 1)`. */
const SPECIALTIES = String.raw`\s?\((?=(?!(?:\p{L}+ )?(?:rank|score|value)\b)\p{L}[\p{L} -]{0,30} \[?\d)`;
const SCORE = String.raw`\[?\d{1,2}\]?`;

export const SKILL_RULES: Rule<Sheet>[] = [
  { names: SKILL_SPELLINGS.filter((one) => !BROAD_SPELLINGS.includes(one)), pattern: FIGURES },
  { names: BROAD_SPELLINGS, pattern: `(?!(?: ?${SCORE})?${SPECIALTIES})${FIGURES}` },
  { names: BROAD_SPELLINGS, pattern: `(?: ?(?<figures>${SCORE}))?${SPECIALTIES}` },
  { names: BROAD_SPELLINGS },
  { kind: 'guess' as const, pattern: LABEL + FIGURES },
].map((rule) => ({ ...rule, stage: STAGES.skills, read: readSkill }));

// A power as /character show prints it: `rank 2, 14/7/3 · 1 PP · extended`.
const FACTS = String.raw` (?<figures>rank \d{1,2}|broad skill), \d+/\d+/\d+(?<facts> · \d+ PP[^;]{0,250})`;

/** Rebuilds a homemade power from its line in /character show. */
function ownPower(name: string, facts: string): Power {
  const fact = (pattern: string): string | undefined => new RegExp(` · ${pattern}(?= ·|$)`).exec(facts)?.[1];
  const cost = Number(fact('(\\d+) PP'));
  const fields = {
    name: clip(name, NAME_LIMIT),
    discipline: DISCIPLINE_NAMES.find((one) => fact(`(${one})`)),
    cost: cost > 1 ? within(cost, 1, HIGHEST_COST) : undefined,
    price: fact('price (\\d+)') ? within(Number(fact('price (\\d+)')), 1, HIGHEST_COST) : undefined,
    extended: fact('(extended)') ? true : undefined,
    visual: fact('(visual)') ? true : undefined,
    trained: fact('(trained only)') ? true : undefined,
    damage: fact('([\\dd+swmf-]+/\\S+[swmf])(?: \\w+)?'),
    type: DAMAGE_TYPES.find((one) => fact(`\\S+ (${one})`)),
    range: fact('([\\d/]+) m'),
    restore: fact('restores (\\S+)'),
    modifier: fact('(\\S+) on [^·]+?'),
    on: fact('\\S+ on ([^·]{1,60}?)'),
    armour: fact('armour (\\S+)'),
  };
  return buildPower(fields, []);
}

export function powerRules(powers: readonly Power[]): Rule<Sheet>[] {
  const all = merged(DISCIPLINE_NAMES.map(broadSkill), powers);
  const names = [
    ...all.flatMap(({ name, discipline }) =>
      [name, `${discipline} ${name}`].map((spelling) => [spelling, name] as const),
    ),
    ['pyrokinesis', 'Pyrokinetics'] as const,
  ];
  const read: Rule<Sheet>['read'] = (before, { name, figures, parts: { facts = '' } }) => {
    const sheet = asPsionic(before);
    const known = named(all, name);
    const power = known ?? ownPower(name, facts);
    if (isBroadSkill(power)) return { sheet: writePower(sheet, power), as: `the discipline ${name}` };
    const { ability } = DISCIPLINES[power.discipline];
    const base = sheet[ability];
    const numbers = numbersOf(figures, ability, base, Infinity);
    const rankOfScore = (score: number): number => within(score, base, base + HIGHEST_RANK) - base;
    const rank = numbers.rank ?? (numbers.score === undefined ? (power.rank ?? 1) : rankOfScore(numbers.score));

    return {
      sheet: writePower(sheet, { ...power, rank: within(rank, 0, HIGHEST_RANK) }),
      as: `${power.name} ${base + rank} (rank ${rank})`,
      sets: `power ${fold(name)}`,
      note: noted(numbers),
      guess: !known,
    };
  };
  return [{ names, pattern: FACTS }, { names, pattern: FIGURES }, { names }, { pattern: LABEL + FACTS }].map(
    (rule) => ({ ...rule, stage: STAGES.powers, read }),
  );
}
