import { z } from 'zod';
import { powerCommandOf } from '#commands/lib/declarations';
import { character, choice, type FieldsOf, flag, newName, text, whole } from '#commands/lib/options';
import { catalogueOf, powerMeant, writtenCard } from '#commands/lib/powers';
import { plain } from '#commands/lib/suggestions';
import { powerText } from '#commands/lib/verbs';
import { importCommand } from '#commands/powers/import';
import type { Cells } from '#commands/powers/read-list';
import { effect } from '#commands/torg/options';
import { catalogueIn } from '#rules/powers';
import { DAMAGE_KINDS, GROUPS, type Group, HIGHEST_VALUE, type Power, parseStrain, UNITS } from '#rules/torg/power';
import { CATALOGUE, isGroup, isOwnPower } from '#rules/torg/psionics/catalogue';
import type { Torg, TorgScene } from '#rules/torg/scene';
import { writePower } from '#rules/torg/sheet-edits';
import { LONGEST_DURATION, ROUND_SECONDS, valueOfMeasure } from '#rules/torg/time';
import { actionCommand, type Form, given } from '#table';
import { LONGEST_SPAN, lookUp, quoted, Refusal, secondsIn, speltAs } from '#text';

/** Accepts a number on Torg's value chart, a duration or both: `8`, `40 seconds` or `8 (40 seconds)`. */
function asTimeValue(given: unknown): unknown {
  if (typeof given !== 'string') return given;
  const [, before = given, inside = ''] = /^(.*?) ?\((.*)\)$/.exec(given) ?? [];
  const value = [before, inside].find((part) => /^\d+$/.test(part));
  if (value) return Number(value);
  const seconds = secondsIn(before.replace(/^(every|each|per) /i, '').replace(/^[a-z]+$/i, '1 $&'), ROUND_SECONDS);
  if (seconds > 0 && seconds <= LONGEST_SPAN) return valueOfMeasure(seconds);
  const advice = 'Give the time between strain checks, as 1 round or 40 seconds, or its time value.';
  throw new Refusal(`${quoted(given)} is not a duration. ${advice}`);
}

const DURATION = 'Time between strain checks, as a value: 5 a round (default), 9 a minute, 18 an hour';

export const columns = {
  name: newName('The power. The catalogue fills in what you leave out').unwrap(),
  difficulty: whole('The activation DN', 0, HIGHEST_VALUE),
  strain: text('The strain rating: 12, effect, effect+3 or range+2'),
  duration: z.preprocess(asTimeValue, whole(DURATION, 0, LONGEST_DURATION)).optional(),
  group: text('Its power group, or several with commas', 100),
  axiom: whole('Its axiom: Tech for Kinesis, otherwise Social', 0, HIGHEST_VALUE),
  effect,
  damage: choice('Its use is a hit of this kind, with its effect as the damage value', [...DAMAGE_KINDS, 'none']),
  stun: flag('Its damage is stun'),
  instant: flag('It ends in the round in which it is used'),
  unit: choice('What its effect value measures', UNITS),
  text: powerText,
};

export const powerForm: Form<keyof typeof columns> = {
  title: 'A Torg power',
  fields: [
    { name: 'name', label: 'Name', hint: 'Cloud Mind', required: true },
    { name: 'difficulty', label: 'Activation DN', hint: 'Empty to use the catalogue' },
    { name: 'strain', label: 'Strain rating', hint: '12, effect, effect+3 or range+2' },
    { name: 'duration', label: 'Duration', hint: '1 minute, or a time value: 5 a round, 9 a minute' },
  ],
};

function parseGroups(text: string): Group[] {
  const groups = GROUPS.map((name) => ({ name }));
  const parts = text.replace(/defence/gi, 'defense').split(/[,;/&]| and /i);
  const words = parts.filter((word) => word.trim());
  return [...new Set(words.map((word) => lookUp(groups, word, { what: 'power group' }).name))];
}

export function buildPower(fields: z.output<z.ZodObject<typeof columns>>, known: readonly Power[]): Power {
  const { name, strain, group, damage, ...numbers } = fields;
  if (isGroup(name)) throw new Refusal(`${name} is a power group. Name a power, and give the group with group:.`);
  const rating = strain === undefined ? undefined : parseStrain(strain);
  const groups = group === undefined ? undefined : parseGroups(group);
  numbers satisfies FieldsOf<Power, typeof numbers>;
  const base = speltAs(known, name);
  const isOwn = isOwnPower({ name: base?.name ?? name, groups: groups ?? [] });
  const inherited = isOwn && base && CATALOGUE.includes(base) ? undefined : base;
  const power: Power = { name, groups: [], ...inherited, ...given({ ...numbers, strain: rating, groups }) };
  if (damage) power.damage = damage === 'none' ? undefined : damage;
  if (isOwn) power.listed = undefined;
  if (numbers.difficulty !== undefined && strain) power.house = undefined;
  return power;
}

export const powerCommand = actionCommand({
  ...powerCommandOf('torg'),
  description: 'Write a Torg power onto a sheet, free, or change one',
  examples: [
    '/power torg name:Empathy difficulty:12 strain:10 duration:8',
    '/power torg name:Lance difficulty:13 strain:effect effect:15 damage:mental instant:true',
  ],
  edit: true,
  options: { ...columns, character },
  suggest: { name: catalogueOf, group: () => plain(...GROUPS) },
  resolve(scene: TorgScene, { choices: { character, ...fields } }) {
    const { actor: who } = scene;
    const known = [...who.sheet.powers, ...catalogueIn(scene)];
    const meant = powerMeant(known, fields.name, fields.difficulty !== undefined || fields.strain !== undefined);
    const name = isGroup(fields.name) ? fields.name : (meant?.name ?? fields.name);
    scene.put({ ...who, sheet: writePower(who.sheet, buildPower({ ...fields, name }, known)) });
  },
  tell: writtenCard,
});

/** A cell may give two axioms, as in `Social 20, Tech 25`. A Kinesis power takes Tech, and the others take Social. */
function withOneAxiom(options: Cells<keyof typeof columns>): Cells<keyof typeof columns> {
  const printed = [...String(options.axiom ?? '').matchAll(/(social|tech)\w*\W{0,3}(\d+)/gi)];
  const wanted = /kinesis/i.test(String(options.group)) ? /tech/i : /social/i;
  const axiom = (printed.find(([, kind = '']) => wanted.test(kind)) ?? printed[0])?.[2];
  return axiom ? { ...options, axiom } : options;
}

export const importPowers = importCommand<Torg, typeof columns>(columns, buildPower, {
  synonyms: {
    difficulty: ['DN', 'activation DN', 'activation difficulty', 'difficulty number', 'diff', 'activation'],
    strain: ['psi strain', 'psi strain rating', 'strain rating', 'strain value', 'SR'],
    duration: ['base duration', 'duration value', 'time', 'lasts'],
    group: ['power group', 'groups', 'power groups', 'category'],
    axiom: ['axioms', 'axiom levels', 'axiom level', 'social axiom', 'social'],
    effect: ['effect value', 'base effect', 'base effect value'],
  },
  tidy: withOneAxiom,
  headings: { column: 'group', names: GROUPS, are: 'a power group' },
  flagWords: { instant: { column: 'duration', words: ['instant', 'instantaneous'] } },
});
