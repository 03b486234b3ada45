import { STAGES } from '#commands/sheets/common-words';
import { FIGURES, GAP, leftOut } from '#commands/sheets/figures';
import { type Piece, within } from '#commands/sheets/pieces';
import { type Rule, spelt } from '#commands/sheets/scan';
import { actionScoreOf, actionsOf } from '#rules/alternity/character/action-check';
import { DISCIPLINE_NAMES, type Power } from '#rules/alternity/disciplines';
import { resistanceOf } from '#rules/alternity/psionics/target';
import { type Edition, editionIn } from '#rules/alternity/settings';
import {
  HIGHEST_ABILITY,
  MOST_ACTIONS,
  MOST_POINTS,
  maxPpOf,
  PROFESSIONS,
  ratingsOf,
  type Sheet,
  TITLES,
} from '#rules/alternity/sheet';
import { asPsionic, revise } from '#rules/alternity/sheet-edits';
import { ABILITIES, abilityName, abilityNamed, HIGHEST_SCORE } from '#rules/alternity/skills';
import { differs } from '#rules/differs';
import { MOST_HELD } from '#rules/pools';
import type { Options } from '#rules/state';
import { capital } from '#text/names';
import { GEAR_RULES } from './gear-words.ts';
import { professionName } from './profile.ts';
import { powerRules, SKILL_RULES } from './skill-words.ts';

// Parsing rules for a pasted Alternity stat block: a hero's, a supporting character's or a creature's.

type AlternityRule = Rule<Sheet>;

const PROFESSION_NAMES: (readonly [string, Sheet['profession']])[] = [
  ...PROFESSIONS.filter((name) => name !== 'none').map((name) => [name, name] as const),
  ...['no profession', 'no psionic profession', 'nonprofessional'].map((name) => [name, 'none'] as const),
];

export function revised(sheet: Sheet, changes: Partial<Sheet>): Sheet {
  return revise(sheet, changes).sheet;
}

function withoutMindwalker(sheet: Sheet): Sheet {
  return sheet.profession === 'mindwalker' ? revised(sheet, { profession: 'none' }) : sheet;
}

const abilities: AlternityRule = {
  kind: 'attribute',
  names: ABILITIES.flatMap((name) => [name, name.slice(0, 3)].map((spelling) => [spelling, name] as const)),
  pattern: FIGURES,
  read(sheet, { name, figures }) {
    const ability = abilityNamed(name) ?? 'will';
    const [first, ...rest] = figures.filter(({ words, numbers }) => numbers.length > 0 || !abilityNamed(words));
    const score = within(first?.signed ? undefined : first?.numbers[0], 1, HIGHEST_ABILITY);
    // A sheet often lists the resistance and the untrained score too. psibot works both out, so it can ignore them.
    const derived = rest.filter(
      ({ numbers: [number], words }) => !words && (number === resistanceOf(score) || number === Math.floor(score / 2)),
    );
    const base = rest.some(({ words }) => words === 'animal') ? withoutMindwalker(sheet) : sheet;
    return {
      sheet: revised(base, { [ability]: score }),
      as: `${abilityName(ability)} ${score}`,
      sets: ability,
      note: leftOut(rest, ...derived),
    };
  },
};

function setting(
  rule: AlternityRule,
  read: (sheet: Sheet, name: string) => Partial<Sheet>,
  sets?: string,
): AlternityRule {
  return {
    ...rule,
    stage: STAGES.kind,
    read: (sheet, { name }) => ({
      sheet: revised(sheet, read(sheet, name)),
      as: name.split('-').map(capital).join(' '),
      sets,
    }),
  };
}

const KINDS: AlternityRule[] = [
  { kind: 'heading', names: spelt('profession', 'species', 'title'), pattern: String.raw`\s?:` },
  {
    names: spelt('talent'),
    stage: STAGES.skills,
    read: (sheet) => ({
      sheet: revised(sheet, sheet.profession === 'mindwalker' ? { profession: 'talent' } : { talent: true }),
      as: 'Talent',
    }),
  },
  setting(
    { names: PROFESSION_NAMES },
    (_, name) => ({ profession: PROFESSIONS.find((one) => one === name) ?? 'none' }),
    'profession',
  ),
  setting({ names: spelt('fraal', 'human') }, (_, name) => ({ fraal: name === 'fraal' }), 'species'),
  setting(
    { names: spelt(...TITLES.slice(1)) },
    (_, name) => ({ title: TITLES.find((one) => one === name) ?? 'none' }),
    'title',
  ),
  setting(
    { names: DISCIPLINE_NAMES.map((name) => [`${name} focus`, `${name} focus`] as const) },
    (_, name) => ({ focus: DISCIPLINE_NAMES.find((one) => name.startsWith(one)) ?? 'none' }),
    'focus',
  ),
  {
    pattern: String.raw`(?:no psionics|non-?psionic|not psionic|(?:psionics|psionic (?:skills|powers)|profession)\s?:${GAP}(?:none|no|n/a))(?!\p{L})`,
    stage: STAGES.skills,
    read: (sheet) => ({ sheet: revised(withoutMindwalker(sheet), { talent: undefined }), as: 'no psionics' }),
  },
  {
    pattern: String.raw`profession\s?:\s?(?!${PROFESSIONS.join('|').replaceAll('-', '[ ;-]?')})(?<label>\p{L}[\p{L} ]{0,30})`,
    stage: STAGES.kind,
    read: (sheet) => ({ sheet: withoutMindwalker(sheet), as: 'no psionic profession', guess: true }),
  },
  { names: spelt('mechalus', 'sesheyan', 't’sa', 'weren') },
  {
    pattern: String.raw`[+-]?\d${GAP}resistance${GAP}mod(?:ifier)?[^;]{0,40}|Pays upkeep down to \d+ PP|Recovers only when resting|as above`,
  },
];

/** A stat that equals its calculated value is not stored, so it updates when the abilities change. */
function unlessUsual<Value>(printed: Value, usual: Value): Value | undefined {
  return differs(printed, usual) ? printed : undefined;
}

function derivedRules(edition: Edition): AlternityRule[] {
  const rule = (
    names: string[],
    as: string,
    read: (sheet: Sheet, numbers: number[], text: string) => Partial<Sheet>,
    ...others: string[]
  ): AlternityRule[] =>
    [{ names: spelt(...names), pattern: FIGURES }, ...others.map((pattern) => ({ pattern }))].map((start) => ({
      ...start,
      stage: STAGES.derived,
      read(sheet, { figures }) {
        const [{ numbers = [], text = '' } = {}] = figures;
        const changes = read(sheet, numbers, text);
        const single = as === 'Action check' ? actionScoreIn(numbers, text) : numbers[0];
        return {
          sheet: revised(sheet, changes),
          as: `${as} ${(as === 'Durability' ? numbers : [single]).join('/')}`,
          sets: as,
          note: leftOut(figures, figures[0]),
        };
      },
    }));
  return [
    ...rule(
      ['action check', 'action check score'],
      'Action check',
      (sheet, numbers, text) => ({
        actionCheck: unlessUsual(
          within(actionScoreIn(numbers, text), 0, HIGHEST_SCORE),
          actionScoreOf({ ...sheet, actionCheck: undefined }),
        ),
      }),
      String.raw`action check(?: score)?:?${GAP}marginal ordinary good amazing${GAP}\d{1,2}\+? (?<figures>\d{1,2}) \d{1,2} \d{1,2}`,
    ),
    {
      pattern: ['stun', 'wounds?', 'mortal', 'fatigue']
        .map((track, index) => String.raw`${track}\s?:?${GAP}(?<track${index}>\d{1,3})`)
        .join('[\\s,;|/]{1,3}'),
      stage: STAGES.derived,
      read(sheet, { parts }) {
        const rating = (index: number): number => within(Number(parts[`track${index}`]), 1, MOST_POINTS);
        const durability: Sheet['durability'] = [rating(0), rating(1), rating(2), rating(3)];
        return {
          sheet: revised(sheet, withDurability(sheet, durability)),
          as: `Durability ${durability.join('/')}`,
          sets: 'Durability',
        };
      },
    },
    ...rule(
      ['actions', 'actions per round', 'number of actions'],
      'Actions',
      (sheet, [actions]) => ({
        actions: unlessUsual(within(actions, 0, MOST_ACTIONS), actionsOf({ ...sheet, actions: undefined }, edition)),
      }),
      String.raw`(?<figures>\d) actions?\b`,
    ),
    ...rule(['durability'], 'Durability', (sheet, [stun, wounds, mortal, fatigue = mortal]) => {
      const rating = (number: number | undefined): number => within(number, 1, MOST_POINTS);
      return withDurability(sheet, [rating(stun), rating(wounds), rating(mortal), rating(fatigue)]);
    }),
    ...rule(['last resort', 'last resorts', 'last resort points'], 'Last Resort points', (_, [points]) => ({
      lastResort: within(points, 0, 4),
    })),
    ...rule(
      ['skill points'],
      'Skill points',
      (_, [points]) => ({ skillPoints: within(points, 0, MOST_HELD) }),
      String.raw`(?<figures>\d{1,4}) skill points?\b`,
    ),
    ...rule(
      ['pp', 'pep', 'max pp', 'energy', 'energy points', 'psionic energy', 'psionic energy points', 'psionic points'],
      'Energy pool',
      (sheet, numbers) => withPool(sheet, within(numbers.at(-1), 0, MOST_POINTS)),
      String.raw`PP [▰▱]*\s?\d+ of (?<figures>\d+)`,
    ),
  ];
}

/** In `13+/12/6/3` the action score is 12. The first number is the Marginal result. */
function actionScoreIn(numbers: readonly number[], text: string): number | undefined {
  return numbers.length === 4 || /\d\+\s?\//.test(text) ? numbers[1] : numbers[0];
}

export function withDurability(sheet: Sheet, durability: NonNullable<Sheet['durability']>): Partial<Sheet> {
  const { stun, wounds, mortal, fatigue } = ratingsOf({ ...sheet, durability: undefined });
  return { durability: unlessUsual(durability, [stun, wounds, mortal, fatigue]) };
}

function withPool(sheet: Sheet, points: number): Partial<Sheet> {
  const { profession, talent } = points > 0 ? asPsionic(sheet) : withoutMindwalker(sheet);
  const usual = maxPpOf({ ...sheet, profession, talent, maxPp: undefined });
  return { profession, talent, maxPp: unlessUsual(points, usual) };
}

/**
 * A new sheet defaults to a mindwalker. A pasted character is made non-psionic instead
 * if the text lists skills or weapons, but no profession and no power.
 */
export const NO_PROFESSION: Piece<Sheet> = {
  text: 'no profession',
  stage: STAGES.unsaid,
  unless: ['profession'],
  read: (sheet) =>
    sheet.powers.length > 0 || sheet.profession !== 'mindwalker' || sheet.skills.length + sheet.weapons.length === 0
      ? { sheet, as: professionName(sheet) }
      : { sheet: withoutMindwalker(sheet), as: 'no psionics', note: 'it names no power either' },
};

export function alternityRules(powers: readonly Power[], settings: Options): AlternityRule[] {
  return [
    abilities,
    ...KINDS,
    ...derivedRules(editionIn(settings)),
    ...powerRules(powers),
    ...GEAR_RULES,
    ...SKILL_RULES,
  ];
}
