import { type Cell, optionsInFacts, type Read, type Rule, refuse, within } from '#commands/sheets/pieces';
import { Reader } from '#commands/sheets/reader';
import { HIGHEST_AXIOM } from '#commands/torg/character/sheet';
import { buildPower, columns } from '#commands/torg/psionics/power';
import { MOST_HELD } from '#rules/pools';
import { attributeNamed, SKILL_SPELLINGS, standardSkill } from '#rules/torg/attributes';
import { attributeOf, ownSkill, withSkill } from '#rules/torg/character/skills';
import { GROUPS, HIGHEST_VALUE, type Power } from '#rules/torg/power';
import type { Sheet } from '#rules/torg/sheet';
import { revise, writePower } from '#rules/torg/sheet-edits';
import { LONGEST_DURATION, periodOf, ROUND_SECONDS, ROUND_VALUE } from '#rules/torg/time';
import { given } from '#table';
import { capital, clip, fold, NAME_LIMIT, named, secondsIn } from '#text';
import { GEAR_CELLS, GEAR_RULES } from './gear-words.ts';

// What the rows of a pasted Torg sheet mean.

const ATTRIBUTES =
  'dexterity=dex, strength=str, toughness=tou=tgh=tough, perception=per, mind=min, charisma=cha, spirit=spi';
const TAKES_A_FIELD = /^(scholar|science|artist|language|faith)$/;
const RESISTED = /^(charm|intimidation|maneuver|persuasion|taunt|test of wills|trick)$/;
const ORD = { ord: true, possibilities: 0 };
const DURATIONS = Array.from({ length: LONGEST_DURATION - ROUND_VALUE + 1 }, (_, index) => ROUND_VALUE + index);
/** A power as /character show prints it: `DN 15 (listed 16) · strain 12 (effect+3) every 1m · mental stun 14`. */
const FACTS = {
  difficulty: /^DN (?:\d+ \(listed )?(\d+)/,
  strain: /strain (?:\d+ \()?(?!not)([\w+-]+)/,
  effect: /(?:effect|stun|damage) (\d+)/,
  damage: /(physical|mental)/,
  stun: /stun/,
  instant: /instant/,
  group: new RegExp(`((?:(?:${GROUPS.join('|')})(?:, )?)+)`),
  axiom: /axiom (\d+)/,
  unit: /· in (\S+)/,
};

const readAttribute: Read<Sheet> = (sheet, { name }, take) => {
  const attribute = attributeNamed(name) ?? 'mind';
  const value = within(take(({ kind, signed }) => kind === 'number' && !signed)?.numbers[0], 1, HIGHEST_VALUE);
  const armoured =
    name === 'toughness' && take((cell) => cell.bracket && !cell.signed && Number(cell.numbers[0]) > value);
  const armour = armoured ? within(Number(armoured.numbers[0]) - value, 1, HIGHEST_VALUE) : undefined;
  const next = revise(sheet, { [attribute]: value, ...given({ armour }) }).sheet;
  const notes = [armour && `armour of +${armour}, unless other armour is listed`];
  return { sheet: next, as: `${capital(attribute)} ${value}`, sets: name, notes };
};

function count(field: keyof Sheet, names: string, most: number, more?: Rule<Sheet>): Rule<Sheet> {
  const read: Read<Sheet> = (sheet, row, take) => {
    const value = within(take('number')?.numbers[0] ?? row.count, 0, most);
    const rated = field === 'possibilities' && value > 0 && { ord: false };
    return { sheet: revise(sheet, { [field]: value, ...rated }).sheet, as: `${row.name} ${value}`, sets: field };
  };
  return { names, fits: (row) => row.cells[0] ?? row.count, stage: 'kind', read, ...more };
}

function trait(names: string, changes: (value?: string) => Partial<Sheet>, more?: Rule<Sheet>): Rule<Sheet> {
  const read: Read<Sheet> = (sheet, { name, value }) => ({ sheet: revise(sheet, changes(value)).sheet, as: name });
  return { names, stage: 'kind', read, ...more };
}

/** A signed number, or a number below the attribute, is read as adds. Any other number is the skill's value. */
const readSkill: Read<Sheet> = (sheet, { name: stem, cells, columns }, take) => {
  const isValue = take(({ kind, words }) => kind === 'remark' && words === 'value');
  const field = (TAKES_A_FIELD.test(stem) || !standardSkill(stem)) && cells[0]?.kind === 'remark' && take('remark');
  const name = clip(field ? `${stem} (${field.text})` : stem, NAME_LIMIT);
  const usual = standardSkill(name)?.attribute;
  const own = cells.map(({ words }) => attributeNamed(words)).find((one) => one && one !== usual);
  const attribute = own ?? attributeOf(ownSkill(sheet, name) ?? { name });
  const base = attribute ? sheet[attribute] : 0;
  // A table gives the adds, perhaps the attribute, and then the value, with no sign on any.
  const isPlain = ({ numbers, signed, words }: Cell): boolean =>
    numbers.length === 1 && !signed && /^(value|)$/.test(words);
  if (cells.filter(({ kind }) => kind === 'number').length === 3)
    take((cell) => isPlain(cell) && cell.numbers[0] === base);
  const isAdds = ({ numbers: [number = 0] }: Cell): boolean => base > 0 && cells.at(-1)?.numbers[0] === base + number;
  const marked = take(({ numbers, signed, words }) => numbers.length === 1 && (signed || /^adds?$/.test(words)));
  const [adds] = (marked ?? take((cell) => cell !== cells.at(-1) && isPlain(cell) && isAdds(cell)))?.numbers ?? [];
  const whole = take(isPlain);
  const number = whole?.numbers[0] ?? adds;
  if (adds === 0 || number === 0 || (columns.includes('adds') && !adds && (number ?? base) === base)) return undefined;
  if (number === undefined || !(whole || attribute)) refuse('it has no skill value');
  const isLow = !adds && !isValue && !whole?.words && number < base;
  const value = within(number, 1, HIGHEST_VALUE) + (whole && !isLow ? 0 : base);
  const byAdds = attribute && (isLow || value - base === adds);
  const resistsOnly = (RESISTED.test(name) && !adds && !isLow && whole?.bracket === '(') || undefined;
  return {
    sheet: revise(sheet, withSkill(sheet, { name, value, attribute: own, resistsOnly }, byAdds)).sheet,
    as: resistsOnly ? `${name} (${value})` : `${name} ${value}`,
    sets: `skill ${fold(name)}`,
    notes: [
      isLow && 'below the attribute, and so taken as adds',
      resistsOnly && 'in brackets, and so used only to resist',
      attribute && adds && !byAdds && 'the adds do not fit the value, which was taken',
    ],
    guess: !standardSkill(name) && !ownSkill(sheet, name),
  };
};

function withFacts(name: string, known: Power | undefined, facts: string): Power {
  const power = buildPower(optionsInFacts(columns, FACTS, name, facts), known ? [known] : []);
  const [, every] = /every ([^·]+)/.exec(facts) ?? [];
  const period = every ? secondsIn(every, ROUND_SECONDS) / ROUND_SECONDS : / a round/.test(facts) && 1;
  const duration = [power.duration, ...DURATIONS].find((one) => !period || periodOf(one ?? ROUND_VALUE) === period);
  const [, rating] = /strain (\d+) \(/.exec(facts) ?? [];
  const effect = rating ? within(Number(rating) - (power.strain?.plus ?? 0), 0, HIGHEST_VALUE) : undefined;
  const house = facts.includes('house') || undefined;
  return { ...power, ...given({ duration, effect, house }) };
}

export function torgReader(catalogue: readonly Power[]): Reader<Sheet> {
  const readPower: Read<Sheet> = (sheet, { name }, take) => {
    const known = named(sheet.powers, name) ?? named(catalogue, name);
    const facts = take('facts')?.text;
    const power = facts ? withFacts(name, known, facts) : known;
    if (!power) refuse('the game has no such power, so see /rules');
    const [effect] = take(({ numbers, words }) => numbers.length === 1 && /^(effect|)$/.test(words))?.numbers ?? [];
    const typed = given({ effect: effect && within(effect, 0, HIGHEST_VALUE), text: take('text')?.text });
    const notes = [effect && 'the number was taken as an effect value'];
    return { sheet: writePower(sheet, { ...power, ...typed }), as: `the power ${power.name}`, notes };
  };
  const readGroup: Read<Sheet> = (sheet, { name }) => {
    const groups = [...new Set([...sheet.groups, ...GROUPS.filter((group) => group === name)])];
    return { sheet: { ...sheet, groups }, as: `the group ${name}` };
  };
  const power: Rule<Sheet> = { stage: 'powers', read: readPower };
  const skill: Rule<Sheet> = { stage: 'skills', read: readSkill };
  const axiom = { kind: 'track', opens: 'axioms' } as const;
  const rules: Rule<Sheet>[] = [
    { names: 'spirit', in: /axioms/, fits: ({ written }) => written !== 'SPIRIT' },
    { names: 'magic, magical, magic axiom, spiritual, spiritual axiom', needs: 'number', ...axiom },
    { kind: 'attribute', names: ATTRIBUTES, needs: 'number', read: readAttribute },
    { names: 'manipulation none, resistance none' },
    { names: 'shock, wounds', needs: 'number' },
    count('possibilities', 'Possibilities=possibility=possibility points=poss', MOST_HELD),
    count('skillPoints', 'Skill points=skill point', MOST_HELD),
    count('social', 'Social=social axiom', HIGHEST_AXIOM, axiom),
    count('tech', 'Tech=tech axiom=technological', HIGHEST_AXIOM, axiom),
    trait('Ord', () => ORD, { kind: 'trait' }),
    trait('Ord=possibilities none', () => ORD),
    trait('Ord=possibility potential', () => ORD, { prose: 'item' }),
    trait('Possibility-rated', () => ({ ord: false }), { kind: 'trait' }),
    trait('meditation', () => ({ meditation: true })),
    trait('from a culture without psionics', () => ({ origin: 'culture' })),
    trait('from a reality without psionics', () => ({ origin: 'reality' })),
    trait('Type (+1), Trademark (+2)', (value) => ({ specialization: value ? clip(value, NAME_LIMIT) : undefined }), {
      prose: 'line',
    }),
    { names: GROUPS.join(', '), opens: 'powers', stage: 'skills', read: readGroup },
    { names: [...SKILL_SPELLINGS, ['test', 'test of wills']], needs: 'number', opens: 'skills', ...skill },
    { names: SKILL_SPELLINGS, kind: 'guess', in: /^(?!gear|prose)/, ...skill },
    { names: catalogue.map(({ name }) => [name, name]), ...power },
    { needs: 'facts', ...power },
    { kind: 'column', names: 'tech, short, medium, long, base' },
    ...GEAR_RULES,
    { kind: 'guess', needs: 'number', in: /^(?!gear|prose|movement)/, fits: ({ count }) => !count, ...skill },
    { kind: 'guess', in: /powers/, fits: (row) => !row.hasColon, ...power },
  ];
  const unkeptState =
    /(?:physical |mental |all )?shock \d+ of \d+|Penalty -\d+|Marked [KO](?: and O| \([^)]{1,30}\))?/i;
  return new Reader(rules, { facts: /DN (?:\d|not set)[^;]{0,250}(?=;|$)/, unkeptState, ...GEAR_CELLS });
}
