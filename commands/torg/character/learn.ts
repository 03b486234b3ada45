import type { Offer } from '#commands/act/panel';
import { COMMANDS } from '#commands/lib/declarations';
import { character, choice, flag, newName } from '#commands/lib/options';
import { plural, shift } from '#commands/lib/phrases';
import { catalogueOf, powerCard } from '#commands/lib/powers';
import { plain } from '#commands/lib/suggestions';
import { lesson } from '#commands/lib/verbs';
import { poolNamed } from '#rules/pools';
import { catalogueIn } from '#rules/powers';
import { ATTRIBUTES, standardName } from '#rules/torg/attributes';
import { skillsOf } from '#rules/torg/character/skills';
import { type Lesson, learn, type Terms } from '#rules/torg/learning';
import { GROUPS, type Power } from '#rules/torg/power';
import type { Torg, TorgScene } from '#rules/torg/scene';
import type { Sheet } from '#rules/torg/sheet';
import { actionCommand, actor, type Caller, type ChoicesOf, putFirst } from '#table';
import { capital, lookUp, named, Refusal, startingWith } from '#text';
import { attribute, standardSkills } from './gear.ts';

type Subject = { name: string; lesson: Lesson };

const PSIONIC_SKILLS = ['manipulation', 'resistance'] as const;
const isPsionicSkill = (name: string): boolean => PSIONIC_SKILLS.some((skill) => skill === name);

function subjects(catalogue: readonly Power[], freePower?: Power): Subject[] {
  return [
    ...PSIONIC_SKILLS.map((kind) => ({ name: kind, lesson: { kind } })),
    ...GROUPS.map((group): Subject => ({ name: group, lesson: { kind: 'group', group, freePower } })),
    ...catalogue.map((power): Subject => ({ name: power.name, lesson: { kind: 'power', power } })),
  ];
}

function ordinarySubjects(sheet: Sheet): Subject[] {
  const names = new Set([...sheet.skills, ...standardSkills].map(({ name }) => name));
  const skills = [...names].filter((name) => !isPsionicSkill(name));
  return [
    ...ATTRIBUTES.map((attribute): Subject => ({ name: capital(attribute), lesson: { kind: 'attribute', attribute } })),
    ...skills.map((name): Subject => ({ name, lesson: { kind: 'skill', name } })),
  ];
}

function powerNamed(catalogue: readonly Power[], name: string): Power {
  return startingWith(catalogue, name).length > 0 ? lookUp(catalogue, name, { what: 'power' }) : { name, groups: [] };
}

const options = {
  name: lesson,
  character,
  creation: flag('Pay the prices of character creation'),
  teacher: flag('With a teacher, which halves the price of a skill or a group'),
  pay: choice('At creation, what pays for a group or a power', ['skill-points', 'possibilities']),
  'free-power': newName('The power that comes free with a group'),
  specialization: flag('Buy a Type (for a group) or Trademark (for a power) specialization'),
  group: choice('The group of a power that the catalogue does not place', GROUPS),
  attribute,
  foreign: flag('A skill that is foreign to the home cosm, whose first add costs double'),
};
type Choices = ChoicesOf<typeof options>;

function termsIn({ creation, teacher, foreign, pay }: Choices): Terms {
  return { creation, teacher, foreign, pay };
}

function subjectOf(catalogue: readonly Power[], sheet: Sheet, choices: Choices): Subject {
  const { name, group, attribute, specialization, 'free-power': free } = choices;
  if (specialization) {
    const search = { what: 'known group or power to specialize in', advice: 'Learn it first.' };
    const found = lookUp([...plain(...sheet.groups), ...sheet.powers], name, search);
    return { name: `a specialization in ${found.name}`, lesson: { kind: 'specialization', name: found.name } };
  }
  if (attribute) return { name, lesson: { kind: 'skill', name: standardName(name), attribute } };
  if (group) {
    const power = named(catalogue, name) ?? { name, groups: [] };
    const groups = power.groups.length > 0 ? power.groups : [group];
    return { name: power.name, lesson: { kind: 'power', power: { ...power, groups } } };
  }
  const advice = 'For a power of your table’s own add group:, and for a skill attribute:.';
  const all = subjects(catalogue, free === undefined ? undefined : powerNamed(catalogue, free));
  const search = { what: 'skill, group or power', advice, otherwise: ordinarySubjects(sheet) };
  return lookUp(all, standardName(name.replace(/^psionic (?=[mr])/i, '')), search);
}

/** Everything that might be bought. A group is listed once for each power that could come free with it. */
export function lessons(caller: Caller<Torg>, sheet: Sheet): Offer<Choices>[] {
  const offer = (name: string, options: Choices): Offer<Choices> => ({ name, options, isPsionic: true });
  const withGroup = (group: string, power: string): Offer<Choices> =>
    offer(`${group} group, with ${power} free`, { name: group, 'free-power': power });
  const powers = catalogueOf(caller).flatMap(({ name, groups }) =>
    groups.some((group) => sheet.groups.includes(group))
      ? offer(name, { name })
      : groups.map((group) => withGroup(group, name)),
  );
  const known = [...plain(...sheet.groups), ...sheet.powers];
  const ordinary = putFirst(ordinarySubjects(sheet), ({ lesson }) => lesson.kind === 'skill');
  return [
    ...PSIONIC_SKILLS.map((name) => offer(`psionic ${name}`, { name })),
    ...powers,
    ...known.map(({ name }) => offer(`Specialize in ${name}`, { name, specialization: true })),
    ...ordinary.map(({ name }) => ({ name, options: { name } })),
  ];
}

export function afterLearning(catalogue: readonly Power[], sheet: Sheet, choices: Choices): Sheet {
  const { lesson } = subjectOf(catalogue, sheet, choices);
  if (choices['free-power'] && lesson.kind !== 'group')
    throw new Refusal('Only a group comes with a free power. Leave out free-power:.');
  return learn(sheet, lesson, termsIn(choices)).sheet;
}

export const learnCommand = actionCommand({
  ...COMMANDS.learn,
  examples: [
    '/learn name:Mental Anchor',
    '/learn name:dodge teacher:true',
    '/learn name:Body Control free-power:Accelerate Healing teacher:true',
  ],
  options,
  suggest: {
    name: (caller: Caller<Torg>) => [...subjects(catalogueOf(caller)), ...ordinarySubjects(actor(caller).sheet)],
    'free-power': catalogueOf,
  },
  resolve(scene: TorgScene, { choices }) {
    const { actor: who } = scene;
    scene.put({ ...who, sheet: afterLearning(catalogueIn(scene), who.sheet, choices) });
  },
  tell(view) {
    const { own, choices } = view;
    const { before } = own;
    const { name, sheet } = own.character;
    const subject = subjectOf(catalogueOf({ view }), before, choices);
    const { lesson } = subject;
    const { price } = learn(before, lesson, termsIn(choices));
    const pool = poolNamed(view.system.mechanics.pools, price.currency);
    const paid = `Paid ${plural(price.amount, pool.one, pool.many)}: ${shift(pool.of(sheet), pool.of(before))}.`;
    const raised = skillsOf(sheet).filter(({ name, value }) => named(skillsOf(before), name)?.value !== value);
    const ofAttribute = lesson.kind === 'attribute' ? [`${subject.name} is now ${sheet[lesson.attribute]}.`] : [];
    const title = (skill: string): string => (isPsionicSkill(skill) ? `Psionic ${skill}` : capital(skill));
    const ofSkills = raised.map((skill) => `${title(skill.name)} is now ${skill.value}.`);
    const gained = sheet.powers.length > before.powers.length ? sheet.powers.at(-1)?.name : undefined;
    const verb = lesson.kind === 'attribute' || named(skillsOf(before), subject.name) ? 'raises' : 'learns';
    return powerCard(view, `${name} ${verb} ${subject.name}`, gained, [paid, ...ofAttribute, ...ofSkills]);
  },
});
