import type { Offer } from '#commands/act/panel';
import { COMMANDS } from '#commands/lib/declarations';
import { character, choice, flag, newName } from '#commands/lib/options';
import { plural, shift } from '#commands/lib/phrases';
import { catalogueOf, powerCard } from '#commands/lib/powers';
import { plain } from '#commands/lib/suggestions';
import { lesson } from '#commands/lib/verbs';
import type { TorgCaller, TorgScene } from '#commands/torg/types';
import { catalogueIn } from '#rules/powers';
import { ATTRIBUTES, attributeName, standardName } from '#rules/torg/attributes';
import { skillsOf } from '#rules/torg/character/skills';
import { type Lesson, learn, type Terms } from '#rules/torg/learning/learn';
import { GROUPS, type Power } from '#rules/torg/power';
import type { Sheet } from '#rules/torg/sheet';
import { actionCommand, actor, type ChoicesOf, putFirst } from '#table';
import { capital, lookUp, type Named, named, Refusal, startingWith } from '#text';
import { attribute, standardSkills } from './gear.ts';

interface Subject extends Named {
  lesson: Lesson;
}

function subjects(catalogue: readonly Power[], freePower?: Power): Subject[] {
  return [
    { name: 'manipulation', lesson: { kind: 'manipulation' } },
    { name: 'resistance', lesson: { kind: 'resistance' } },
    ...GROUPS.map((group): Subject => ({ name: group, lesson: { kind: 'group', group, freePower } })),
    ...catalogue.map((power): Subject => ({ name: power.name, lesson: { kind: 'power', power } })),
  ];
}

function isPsionicSkill(name: string): boolean {
  return name === 'manipulation' || name === 'resistance';
}

function ordinarySubjects(sheet: Sheet): Subject[] {
  const skills = new Set(
    [...sheet.skills, ...standardSkills].flatMap(({ name }) => (isPsionicSkill(name) ? [] : name)),
  );
  return [
    ...ATTRIBUTES.map(
      (attribute): Subject => ({ name: attributeName(attribute), lesson: { kind: 'attribute', attribute } }),
    ),
    ...[...skills].map((name): Subject => ({ name, lesson: { kind: 'skill', name } })),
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

function subjectOf(
  catalogue: readonly Power[],
  sheet: Sheet,
  { name, group, attribute, specialization, 'free-power': free }: Choices,
): Subject {
  if (specialization) {
    const found = lookUp([...plain(...sheet.groups), ...sheet.powers], name, {
      what: 'known group or power to specialize in',
      advice: 'Learn it first.',
    });
    return { name: `a specialization in ${found.name}`, lesson: { kind: 'specialization', name: found.name } };
  }
  if (attribute) return { name, lesson: { kind: 'skill', name: standardName(name), attribute } };
  if (group) {
    const power = named(catalogue, name) ?? { name, groups: [] };
    return {
      name: power.name,
      lesson: { kind: 'power', power: power.groups.length > 0 ? power : { ...power, groups: [group] } },
    };
  }
  const advice = 'For a power of your table’s own add group:, and for a skill attribute:.';
  const all = subjects(catalogue, free === undefined ? undefined : powerNamed(catalogue, free));
  return lookUp(all, standardName(name.replace(/^psionic (?=[mr])/i, '')), {
    what: 'skill, group or power',
    advice,
    otherwise: ordinarySubjects(sheet),
  });
}

/** Everything that might be bought. A group is listed once for each power that could come free with it. */
export function lessons(caller: TorgCaller, sheet: Sheet): Offer<Choices>[] {
  const catalogue = catalogueOf(caller);
  const psionic = [
    ...['manipulation', 'resistance'].map((name) => ({ name: `psionic ${name}`, options: { name } })),
    ...catalogue.flatMap(({ name, groups }) =>
      groups.some((group) => sheet.groups.includes(group))
        ? { name, options: { name } }
        : groups.map((group) => ({
            name: `${group} group, with ${name} free`,
            options: { name: group, 'free-power': name },
          })),
    ),
    ...[...plain(...sheet.groups), ...sheet.powers].map(({ name }) => ({
      name: `Specialize in ${name}`,
      options: { name, specialization: true },
    })),
  ];
  const ordinary = putFirst(ordinarySubjects(sheet), ({ lesson }) => lesson.kind === 'skill');
  return [
    ...psionic.map((one) => ({ ...one, isPsionic: true })),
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
    name: (caller: TorgCaller) => [...subjects(catalogueOf(caller)), ...ordinarySubjects(actor(caller).sheet)],
    'free-power': catalogueOf,
  },
  resolve(scene: TorgScene, { choices }) {
    const { actor: who } = scene;
    scene.put({ ...who, sheet: afterLearning(catalogueIn(scene), who.sheet, choices) });
  },
  tell(view) {
    const { choices } = view;
    const { name, sheet } = view.own.character;
    const { before } = view.own;
    const subject = subjectOf(catalogueOf({ view }), before, choices);
    const { lesson } = subject;
    const { price } = learn(before, subject.lesson, termsIn(choices));
    const paid =
      price.currency === 'possibilities'
        ? `Paid ${plural(price.amount, 'Possibility', 'Possibilities')}: ${shift(sheet.possibilities, before.possibilities)}.`
        : `Paid ${plural(price.amount, 'skill point')}: ${shift(sheet.skillPoints, before.skillPoints)}.`;
    const raised = skillsOf(sheet).filter(({ name, value }) => named(skillsOf(before), name)?.value !== value);
    const skill = [
      ...(lesson.kind === 'attribute' ? [`${subject.name} is now ${sheet[lesson.attribute]}.`] : []),
      ...raised.map(
        ({ name, value }) => `${isPsionicSkill(name) ? `Psionic ${name}` : capital(name)} is now ${value}.`,
      ),
    ];
    const gained = sheet.powers.length > before.powers.length ? sheet.powers.at(-1)?.name : undefined;
    const verb = lesson.kind === 'attribute' || named(skillsOf(before), subject.name) ? 'raises' : 'learns';
    return powerCard(view, `${name} ${verb} ${subject.name}`, gained, [paid, ...skill]);
  },
});
