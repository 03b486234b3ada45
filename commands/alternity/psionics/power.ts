import { damageType } from '#commands/alternity/options';
import { powerCommandOf } from '#commands/lib/declarations';
import { character, choice, type FieldsOf, flag, newName, text, whole } from '#commands/lib/options';
import { powerMeant, writtenCard } from '#commands/lib/powers';
import { plain } from '#commands/lib/suggestions';
import { powerText } from '#commands/lib/verbs';
import { importCommand } from '#commands/powers/import';
import { numbersIn, parseDamages, ratingsIn } from '#rules/alternity/amounts';
import { ON } from '#rules/alternity/bonuses';
import { broadSkill, CATALOGUE, DISCIPLINE_NAMES, isOwnPower, type Power } from '#rules/alternity/disciplines';
import { parseRange } from '#rules/alternity/gear';
import type { Alternity, AlternityScene } from '#rules/alternity/scene';
import { writePower } from '#rules/alternity/sheet-edits';
import { ABILITY_NAMES, abilityNamed, HIGHEST_COST, HIGHEST_RANK, STANDARD_SKILLS } from '#rules/alternity/skills';
import { REMOVABLE, REVISABLE } from '#rules/alternity/use';
import { MOST_MODIFIER } from '#rules/effects';
import { catalogueIn } from '#rules/powers';
import { actionCommand, type ChoicesOf, type Form, given } from '#table';
import { named, quoted, Refusal, resembling, sameWord, speltAs } from '#text';
import { allSkills } from './attempt-options.ts';

export const columns = {
  name: newName('A power, or a discipline for its broad skill. The catalogue fills in the rest').unwrap(),
  rank: whole('The rank (default 1); 0 to try it through the broad skill', 0, HIGHEST_RANK),
  discipline: choice('The discipline of a power of your own', DISCIPLINE_NAMES),
  extended: flag('It keeps running after a success'),
  visual: flag('It needs a line of sight'),
  trained: flag('It cannot be tried without a rank'),
  cost: whole('Energy points for an attempt (default 1)', 1, HIGHEST_COST),
  price: whole('Skill points for its first rank, for /learn', 1, HIGHEST_COST),
  damage: text('Damage by degree, such as d4s/d6s/d4w, or none'),
  type: damageType,
  range: text('Short/medium/long in metres, such as 5/10/20, or none'),
  restore: text('What it heals by degree, such as 1w/2w/3w, or none'),
  modifier: text('Steps by degree while it lasts, such as -1/-2/-3, or none'),
  on: newName('What the modifier is on: a skill, an ability, attacks or action checks (default: all checks)'),
  armour: text('Armour against LI/HI/En while it lasts, such as d4/d4/d6, or none'),
  text: powerText,
};

export const powerForm: Form<keyof typeof columns> = {
  title: 'An Alternity power',
  fields: [
    { name: 'name', label: 'Power or discipline', hint: 'Contact', required: true },
    { name: 'rank', label: 'Rank', hint: '1' },
    { name: 'discipline', label: 'Discipline, for a power of your own', hint: DISCIPLINE_NAMES.join(', ') },
  ],
};

/** The book writes a specialty as Telepathy-contact. */
const UNDER_DISCIPLINE = new RegExp(`^(${DISCIPLINE_NAMES.join('|')})\\s*[-–—:]`, 'i');

const MODIFIABLE = [...plain(ON.checks, ON.attacks, ON.actionChecks, ON.social), ...ABILITY_NAMES, ...STANDARD_SKILLS];

function parseSteps(typed: string): Power['modifier'] {
  const numbers = numbersIn(typed) ?? [];
  const [ordinary = 0, good = ordinary, amazing = good] = numbers;
  if ([1, 3].includes(numbers.length) && numbers.every((steps) => Math.abs(steps) <= MOST_MODIFIER))
    return [ordinary, good, amazing];
  throw new Refusal(`${quoted(typed)} is not a modifier. Write steps for Ordinary/Good/Amazing, such as -1/-2/-3.`);
}

function parseRatings(typed: string): string {
  const ratings = ratingsIn(typed);
  if (ratings) return ratings;
  throw new Refusal(`${quoted(typed)} is not armour. Write its ratings against LI/HI/En, such as d4/d4/d6.`);
}

/** A modifier can apply to a kind of check or to an ability. Any other text is taken as a skill's name. */
function parseModified(typed: string): string {
  const spellings = [typed, `${typed}s`, `all ${typed}`];
  const kind = Object.values(ON).find((one) => spellings.some((spelling) => sameWord(one, spelling)));
  return kind ?? abilityNamed(typed) ?? typed;
}

const NONE = /^(none|-|–)$/i;

/** Converts the options to a power's fields. Typing `none` removes a field. */
function effectIn(fields: Omit<ChoicesOf<typeof columns>, 'name'>): Partial<Power> {
  const { damage, range, restore, modifier, armour, on, ...rest } = fields;
  const read = <Value>(field: string, typed: string | undefined, parse: (typed: string) => Value): object =>
    typed === undefined ? {} : { [field]: NONE.test(typed) ? undefined : parse(typed) };
  return {
    ...given(rest satisfies FieldsOf<Power, typeof rest>),
    ...read('damage', damage, parseDamages),
    ...read('range', range, parseRange),
    ...read('restore', restore, parseDamages),
    ...read('modifier', modifier, parseSteps),
    ...read('armour', armour, parseRatings),
    ...read('on', on, parseModified),
  };
}

export function buildPower({ name, ...fields }: ChoicesOf<typeof columns>, known: readonly Power[]): Power {
  const broad = named(DISCIPLINE_NAMES.map(broadSkill), name);
  if (broad && Object.keys(given(fields)).length > 0)
    throw new Refusal(`${broad.name} is a broad skill, which has no rank or other options. Give only name:.`);
  const base = broad ?? speltAs(known, name) ?? speltAs(known, name.replace(UNDER_DISCIPLINE, ''));
  const discipline = fields.discipline ?? base?.discipline;
  if (!discipline) {
    const [nearest] = resembling(known, name);
    const hint = nearest ? ` Nearest: ${nearest.name}. A power of your own` : ' It';
    const choices = DISCIPLINE_NAMES.join(', ');
    throw new Refusal(`${name} is not in the catalogue.${hint} needs discipline:, one of ${choices}.`);
  }
  const isOwn = !broad && isOwnPower({ name: base?.name ?? name, discipline });
  const inherited = isOwn && base && CATALOGUE.includes(base) ? undefined : base;
  const listed = isOwn ? undefined : base?.listed;
  const removed = REMOVABLE.filter((field) => {
    const typed = fields[field];
    return typed === undefined ? base?.removed?.includes(field) : NONE.test(typed);
  });
  const own = REVISABLE.filter((field) => fields[field] !== undefined || base?.own?.includes(field));
  return {
    name,
    ...inherited,
    ...effectIn(fields),
    discipline,
    listed,
    own: listed && own.length > 0 ? own : undefined,
    removed: listed && removed.length > 0 ? removed : undefined,
  };
}

export const powerCommand = actionCommand({
  ...powerCommandOf('alternity'),
  description: 'Write an Alternity skill onto a sheet, free, or change one',
  examples: [
    '/power alternity name:Levitation rank:2',
    '/power alternity name:Ember discipline:Telekinesis damage:d4s/d6s/d4w type:En range:5/10/20',
    '/power alternity name:Dream Walk discipline:Telepathy extended:true',
  ],
  edit: true,
  options: { ...columns, character },
  suggest: { name: allSkills, on: () => MODIFIABLE },
  resolve(scene: AlternityScene, { choices: { character, ...fields } }) {
    const { actor: who } = scene;
    const known = [...who.sheet.powers, ...catalogueIn(scene)];
    const isNew = fields.discipline !== undefined;
    const meant = powerMeant([...DISCIPLINE_NAMES.map(broadSkill), ...known], fields.name, isNew);
    const power = buildPower({ ...fields, name: meant?.name ?? fields.name }, known);
    scene.put({ ...who, sheet: writePower(who.sheet, { rank: 1, ...power }) });
  },
  tell: writtenCard,
});

export const importPowers = importCommand<Alternity, typeof columns>(columns, buildPower, {
  synonyms: {
    discipline: ['broad skill', 'category', 'group'],
    extended: ['extended duration'],
    visual: ['visual range', 'line of sight'],
    trained: ['trained only'],
    cost: ['energy', 'energy points', 'energy cost', 'PP', 'PP cost', 'PEP'],
    price: ['skill points', 'skill cost', 'SP', 'SP cost', 'skill point cost', 'list price'],
    text: ['description', 'effect', 'what it does', 'summary'],
    type: ['damage type'],
    restore: ['heals', 'healing'],
    armour: ['armor'],
  },
  headings: { column: 'discipline', names: DISCIPLINE_NAMES, are: 'a broad skill' },
  flagWords: { extended: { column: 'duration', words: ['extended'] } },
  doubts: {
    cost: {
      unless: 'price',
      remark: 'was read as energy points for an attempt. If it is skill points, head it Price and import again.',
    },
  },
});
