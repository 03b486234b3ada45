import { STAGES } from '#commands/sheets/common-words';
import { FIGURES, GAP, leftOut } from '#commands/sheets/figures';
import { type Reading, within } from '#commands/sheets/pieces';
import { type Found, LABEL, type Rule, spelt } from '#commands/sheets/scan';
import { MOST_HELD } from '#rules/pools';
import { ATTRIBUTES, attributeName, attributeNamed, SKILL_SPELLINGS, standardSkill } from '#rules/torg/attributes';
import { attributeOf, ownSkill, withSkill } from '#rules/torg/character/skills';
import {
  GROUPS,
  HIGHEST_VALUE,
  LONGEST_DURATION,
  type Power,
  parseStrain,
  powerSchema,
  UNITS,
} from '#rules/torg/power';
import type { Sheet } from '#rules/torg/sheet';
import { revise, writePower } from '#rules/torg/sheet-edits';
import { periodOf, ROUND_SECONDS, ROUND_VALUE } from '#rules/torg/time';
import { given } from '#table';
import { clip } from '#text/markup';
import { fold, NAME_LIMIT, named } from '#text/names';
import { Refusal } from '#text/refusal';
import { secondsIn } from '#text/span';
import { GEAR_RULES } from './gear-words.ts';
import { HIGHEST_AXIOM } from './sheet.ts';

type TorgRule = Rule<Sheet>;

const COUNTS = {
  possibilities: { most: MOST_HELD, label: 'Possibilities' },
  skillPoints: { most: MOST_HELD, label: 'Skill points' },
  social: { most: HIGHEST_AXIOM, label: 'Social' },
  tech: { most: HIGHEST_AXIOM, label: 'Tech' },
};
/** The skills that take a field of study, such as `scholar (history)`. */
const WITH_FIELDS = ['scholar', 'science', 'artist', 'language', 'faith'];

function revised(sheet: Sheet, changes: Partial<Sheet>): Sheet {
  return revise(sheet, changes).sheet;
}

const attributes: TorgRule = {
  kind: 'attribute',
  names: ATTRIBUTES.flatMap((name) => {
    const spellings = [name, name.slice(0, 3), ...(name === 'toughness' ? ['tgh', 'tough'] : [])];
    return spellings.map((spelling) => [spelling, name] as const);
  }),
  pattern: FIGURES,
  read(sheet, { name, figures }) {
    const attribute = attributeNamed(name) ?? 'mind';
    const own = figures.filter(({ words, numbers }) => numbers.length > 0 || !attributeNamed(words));
    const [first, second] = own;
    const value = within(first?.signed ? undefined : first?.numbers[0], 1, HIGHEST_VALUE);
    const showsArmour = attribute === 'toughness' && second?.bracketed && !second.signed;
    const [armoured = 0] = showsArmour ? second.numbers : [];
    const armour = armoured > value ? within(armoured - value, 1, HIGHEST_VALUE) : undefined;
    const note = armour ? `${armoured} is with armour, of +${armour}` : leftOut(own, first);
    return {
      sheet: revised(sheet, { [attribute]: value, ...(armour && { armour }) }),
      as: `${attributeName(attribute)} ${value}`,
      sets: attribute,
      note,
    };
  },
};

/** The number follows one of the `spellings`. If none are given, the number comes first, as in `3 skill points`. */
function count(field: keyof typeof COUNTS, ...spellings: string[]): TorgRule {
  const { most, label } = COUNTS[field];
  return {
    ...(spellings.length > 0
      ? { names: spelt(...spellings), pattern: FIGURES }
      : { pattern: String.raw`(?<figures>\d{1,4}) ${label}?\b` }),
    stage: STAGES.kind,
    read(sheet, { figures }) {
      const value = within(figures[0]?.numbers[0], 0, most);
      const rated = field === 'possibilities' && value > 0 && { ord: false };
      return {
        sheet: revised(sheet, { [field]: value, ...rated }),
        as: `${label} ${value}`,
        sets: field,
        note: leftOut(figures, figures[0]),
      };
    },
  };
}

function setting(rule: TorgRule, changes: (found: Found) => Partial<Sheet>, as: string): TorgRule {
  return { ...rule, stage: STAGES.kind, read: (sheet, found) => ({ sheet: revised(sheet, changes(found)), as }) };
}

/** A signed number, or a number below the attribute, is read as adds. Any other number is the skill's value. */
function readSkill(sheet: Sheet, { name: stem, figures }: Found): Reading<Sheet> {
  const field =
    figures[0]?.numbers.length === 0 && (WITH_FIELDS.includes(stem) || !standardSkill(stem)) ? figures[0] : undefined;
  const name = clip(field ? `${stem} ${field.text.replaceAll(';', ' ')}` : stem, NAME_LIMIT);
  const given = figures.map(({ words }) => attributeNamed(words)).find(Boolean);
  const attribute = given ?? attributeOf(ownSkill(sheet, name) ?? { name });
  const numeric = figures.filter(
    ({ numbers, words }) => numbers.length === 1 && (/^(adds?|value|)$/.test(words) || attributeNamed(words)),
  );
  const [low, high] = numeric.map(({ numbers: [number = 0] }) => number);
  // A sheet laid out in columns gives the adds and then the value, with no sign on either.
  const isPair = attribute !== undefined && Number(high) - Number(low) === sheet[attribute];
  const adds =
    numeric.find(({ signed, words }) => signed || words.startsWith('add')) ?? (isPair ? numeric[0] : undefined);
  const whole = numeric.find((one) => one !== adds && !one.signed && !one.words.startsWith('add'));
  if (!adds && !whole) throw new Refusal('it has no skill value, and no damage value');
  const marks = figures.filter(({ words }) => words === 'value' || attributeNamed(words));
  const base = attribute ? sheet[attribute] : 0;
  const number = within((whole ?? adds)?.numbers[0], 1, HIGHEST_VALUE);
  const isLow = !adds && marks.length === 0 && number < base;
  const value = whole && !isLow ? number : base + number;
  if (!whole && !attribute) throw new Refusal('its attribute is unknown, so give its whole value');
  const byAdds = attribute !== undefined && (isLow || value - base === adds?.numbers[0]);
  const notes = [
    isLow && attribute && `below ${attributeName(attribute)} ${base}, so taken as adds`,
    leftOut(figures, field, whole, byAdds ? adds : undefined, ...marks),
  ];
  return {
    sheet: revised(sheet, withSkill(sheet, { name, value, attribute: given }, byAdds)),
    as: `${name} ${value}`,
    sets: `skill ${fold(name)}`,
    note: notes.filter(Boolean).join('; ') || undefined,
    guess: !standardSkill(name) && !ownSkill(sheet, name),
  };
}

// A power as /character show prints it: `DN 15 (listed 16) · strain 12 (effect+3) every 1m · mental stun 14`.
const FACTS = String.raw`:?\s?(?<facts>DN (?:\d|not set)[^;]{0,250})`;

const DURATIONS = Array.from({ length: LONGEST_DURATION - ROUND_VALUE + 1 }, (_, index) => ROUND_VALUE + index);

function periodIn(facts: string): number | undefined {
  const every = /every ([^·]+)/.exec(facts)?.[1];
  if (every) return secondsIn(every, ROUND_SECONDS) / ROUND_SECONDS;
  return /a round\b/.test(facts) ? 1 : undefined;
}

function factsIn(power: Power, facts: string): Power {
  const [, personal, listed = personal] = /^DN (\d+)(?: \(listed (\d+))?/i.exec(facts) ?? [];
  const [, rating, formula = rating] = /strain (\d+|(?:effect|range)(?:[+-]\d+)?)(?: \(([^)]+)\))?/i.exec(facts) ?? [];
  const strain = formula ? parseStrain(formula) : power.strain;
  const [, kind, harm, amount] = /(physical|mental) (stun|damage) (\d+)?/.exec(facts) ?? [];
  const impliedEffect = strain?.basis && formula !== rating ? Number(rating) - strain.plus : power.effect;
  const effect = amount ?? /effect (\d+)/.exec(facts)?.[1] ?? impliedEffect;
  const period = periodIn(facts);
  const durations = [power.duration, ...DURATIONS];
  const groups = GROUPS.filter((group) => facts.includes(group));
  const axiom = /axiom (\d+)/.exec(facts)?.[1];
  const read = powerSchema.safeParse({
    ...power,
    ...given({
      difficulty: listed && Number(listed),
      strain,
      effect: effect === undefined ? effect : Number(effect),
      duration: period && durations.find((duration) => periodOf(duration ?? ROUND_VALUE) === period),
      damage: kind,
      axiom: axiom && Number(axiom),
      unit: UNITS.findLast((unit) => facts.includes(`in ${unit}`)),
    }),
    ...(groups.length > 0 && { groups }),
    ...(harm === 'stun' && { stun: true }),
    ...(facts.includes('instant') && { instant: true }),
    ...(facts.includes('house numbers') && { house: true }),
  });
  if (!read.success) throw new Refusal('its numbers are out of range');
  return read.data;
}

function powerRules(powers: readonly Power[]): TorgRule[] {
  const names = spelt(...powers.map(({ name }) => name));
  const read: TorgRule['read'] = (sheet, { name, parts: { facts }, figures }) => {
    const known = named(powers, name);
    const [effect] = figures.filter(({ numbers, words }) => numbers.length === 1 && /^(effect|)$/.test(words));
    const base = known ?? { name: clip(name, NAME_LIMIT), groups: [] };
    let power = base;
    if (facts) power = factsIn(base, facts);
    else if (effect) power = { ...base, effect: within(effect.numbers[0], 0, HIGHEST_VALUE) };
    const notes = [effect && `${effect.numbers[0]} was taken as its effect value`, leftOut(figures, effect)];
    const note = notes.filter(Boolean).join('; ');
    return { sheet: writePower(sheet, power), as: `the power ${power.name}`, note: note || undefined, guess: !known };
  };
  return [{ names, pattern: FACTS }, { names, pattern: FIGURES }, { names }, { pattern: LABEL + FACTS }].map(
    (rule) => ({ ...rule, stage: STAGES.powers, read }),
  );
}

export function torgRules(powers: readonly Power[]): TorgRule[] {
  return [
    attributes,
    count('possibilities', 'possibilities', 'possibility', 'possibility points'),
    count('skillPoints', 'skill points'),
    count('skillPoints'),
    count('social', 'social', 'social axiom'),
    count('tech', 'tech', 'tech axiom', 'technological'),
    setting({ names: spelt('ord') }, () => ({ ord: true, possibilities: 0 }), 'an Ord'),
    setting(
      {
        pattern: String.raw`possibilit(?:ies\s?:?${GAP}none|y${GAP}potential\s?:?${GAP}\p{L}{0,12}\s?(?:\(\d+\)|\d+)?)`,
      },
      () => ({ ord: true, possibilities: 0 }),
      'an Ord',
    ),
    setting({ names: spelt('possibility-rated') }, () => ({ ord: false }), 'Possibility-rated'),
    setting({ names: spelt('meditation'), pattern: `(?:${FIGURES})?` }, () => ({ meditation: true }), 'meditation'),
    setting(
      { pattern: 'from a (?<origin>culture|reality) without psionics' },
      ({ parts: { origin } }) => ({ origin: origin === 'culture' ? 'culture' : 'reality' }),
      'no native psionics',
    ),
    setting(
      { pattern: String.raw`(?:Type \(\+1\)|Trademark \(\+2\)): (?<label>[^;]{1,60})` },
      ({ name }) => ({ specialization: name }),
      'a specialization',
    ),
    { names: spelt('manipulation', 'resistance'), pattern: ' none' },
    { names: spelt('magic', 'magic axiom', 'spiritual', 'spiritual axiom', 'shock', 'wounds'), pattern: FIGURES },
    {
      names: spelt(...GROUPS),
      stage: STAGES.skills,
      read: (sheet, { name }) => ({
        sheet: { ...sheet, groups: [...new Set([...sheet.groups, ...GROUPS.filter((group) => group === name)])] },
        as: `the group ${name}`,
      }),
    },
    { names: SKILL_SPELLINGS, pattern: FIGURES, stage: STAGES.skills, read: readSkill },
    ...powerRules(powers),
    ...GEAR_RULES,
    { kind: 'guess', pattern: LABEL + FIGURES, stage: STAGES.skills, read: readSkill },
  ];
}
