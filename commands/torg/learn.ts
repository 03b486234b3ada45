import { type Named, named } from '../../src/rules/names.ts';
import { Refusal } from '../../src/rules/refusal.ts';
import { type Lesson, learn } from '../../src/rules/torg/learn.ts';
import { GROUPS, type Group, type Power } from '../../src/rules/torg/power.ts';
import type { Sheet } from '../../src/rules/torg/sheet.ts';
import { actor } from '../../src/table/characters.ts';
import { gameCommand } from '../../src/table/input/command.ts';
import { lookUp, startingWith } from '../../src/table/input/lookup.ts';
import { character, choice, flag, newName } from '../common/options.ts';
import { plural, shift } from '../common/phrases.ts';
import { catalogueOf, tellPower } from '../common/powers.ts';
import { forActor, plain } from '../common/suggestions.ts';
import { lesson, VERBS } from '../common/verbs.ts';
import type { TorgTurn } from './types.ts';

interface Subject extends Named {
  lesson: Lesson;
}

function subjects(turn: TorgTurn, freePower?: Power): Subject[] {
  return [
    { name: 'manipulation', lesson: { kind: 'manipulation' } },
    { name: 'resistance', lesson: { kind: 'resistance' } },
    ...GROUPS.map((group): Subject => ({ name: group, lesson: { kind: 'group', group, freePower } })),
    ...catalogueOf(turn).map((power): Subject => ({ name: power.name, lesson: { kind: 'power', power } })),
  ];
}

/** A name that starts none in the catalogue is one of the table's own powers. */
function powerNamed(turn: TorgTurn, name: string): Power {
  const catalogue = catalogueOf(turn);
  return startingWith(catalogue, name).length > 0 ? lookUp(catalogue, name, { what: 'power' }) : { name, groups: [] };
}

interface Wish {
  name: string;
  group?: Group;
  specialization?: boolean;
  'free-power'?: string;
}

function subjectOf(turn: TorgTurn, sheet: Sheet, { name, group, specialization, 'free-power': free }: Wish): Subject {
  if (specialization) {
    const found = lookUp([...plain(...sheet.groups), ...sheet.powers], name, {
      what: 'known group or power to specialize in',
      advice: 'Learn it first.',
    });
    return { name: `a specialization in ${found.name}`, lesson: { kind: 'specialization', name: found.name } };
  }
  if (group) {
    const power = named(catalogueOf(turn), name) ?? { name, groups: [] };
    return {
      name: power.name,
      lesson: { kind: 'power', power: power.groups.length > 0 ? power : { ...power, groups: [group] } },
    };
  }
  const advice = 'For a power of your table’s own, add group:.';
  const all = subjects(turn, free === undefined ? undefined : powerNamed(turn, free));
  return lookUp(all, name.replace(/^psionic (?=[mr])/i, ''), { what: 'skill, group or power', advice });
}

export const learnCommand = gameCommand({
  ...VERBS.learn,
  examples: ['/learn name:Mental Anchor', '/learn name:Body Control free-power:Accelerate Healing teacher:true'],
  options: {
    name: lesson,
    character,
    creation: flag('Pay the prices of character creation'),
    teacher: flag('With a teacher, which halves the price of a skill or a group'),
    pay: choice('At creation, what pays for a group or a power', ['skill-points', 'possibilities']),
    'free-power': newName('The power that comes free with a group'),
    specialization: flag('Buy a Type (for a group) or Trademark (for a power) specialization'),
    group: choice('The group of a power that the catalogue does not place', GROUPS),
  },
  suggest: { ...forActor, name: (turn: TorgTurn) => subjects(turn), 'free-power': catalogueOf },
  run(turn: TorgTurn, options) {
    const who = actor(turn, options.character);
    const subject = subjectOf(turn, who.sheet, options);
    const { kind } = subject.lesson;
    if (options['free-power'] && kind !== 'group')
      throw new Refusal('Only a group comes with a free power. Leave out free-power:.');
    const { sheet, price } = learn(who.sheet, subject.lesson, options);
    const paid =
      price.currency === 'possibilities'
        ? `Paid ${plural(price.amount, 'Possibility', 'Possibilities')}: ${shift(sheet.possibilities, who.sheet.possibilities)}.`
        : `Paid ${plural(price.amount, 'skill point')}: ${shift(sheet.skillPoints, who.sheet.skillPoints)}.`;
    const skill = kind === 'manipulation' || kind === 'resistance' ? [`Psionic ${kind} is now ${sheet[kind]}.`] : [];
    const gained = sheet.powers.length > who.sheet.powers.length ? sheet.powers.at(-1)?.name : undefined;
    return tellPower(turn, { ...who, sheet }, `${who.name} learns ${subject.name}`, gained, [paid, ...skill]);
  },
});
