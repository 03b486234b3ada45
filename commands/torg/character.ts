import { named, sameName } from '../../src/rules/names.ts';
import { CATALOGUE } from '../../src/rules/torg/catalogue.ts';
import { adjust, revise, writePower } from '../../src/rules/torg/edit.ts';
import { GROUPS, HIGHEST_VALUE } from '../../src/rules/torg/power.ts';
import { blankSheet, MOST_WOUNDS, ORIGINS, type Sheet } from '../../src/rules/torg/sheet.ts';
import { playable } from '../../src/table/characters.ts';
import { gameCommand } from '../../src/table/input/command.ts';
import type { Form } from '../../src/table/reply/button.ts';
import { adjustCharacter, adjustOptions, identityOptions, npcOptions, writeCharacter } from '../common/editing.ts';
import { choice, flag, given, newName, whole } from '../common/options.ts';
import { catalogueOf } from '../common/powers.ts';
import { forActor, plain } from '../common/suggestions.ts';
import { skillPoints, VERBS } from '../common/verbs.ts';
import type { TorgTurn } from './types.ts';

const HIGHEST_AXIOM = 33;

export const characterForm: Form = {
  title: 'A Torg psychic',
  fields: [
    { name: 'name', label: 'Name', required: true },
    { name: 'mind', label: 'Mind', hint: '8' },
    { name: 'manipulation', label: 'Psionic manipulation (skill value)', hint: '14', required: true },
    { name: 'resistance', label: 'Psionic resistance (skill value)', hint: 'Empty without the skill' },
    { name: 'possibilities', label: 'Possibilities', hint: '0' },
  ],
};

const SAMPLE_EFFECTS = { Awareness: 10, 'Cloud Mind': 12, Levitation: 8 };

export function sample(time: number): Sheet {
  const psychic: Sheet = {
    ...blankSheet(time),
    perception: 12,
    mind: 11,
    manipulation: 16,
    resistance: 14,
    willpower: 12,
    possibilities: 5,
  };
  const powers = Object.entries(SAMPLE_EFFECTS).flatMap(([name, effect]) =>
    CATALOGUE.filter((power) => power.name === name).map((power) => ({ ...power, effect })),
  );
  return powers.reduce(writePower, psychic);
}

/** A skill value of 0 takes the skill away, and so does `none` for a specialization. */
function removals(
  options: Partial<Pick<Sheet, 'manipulation' | 'resistance' | 'willpower' | 'specialization'>>,
): Partial<Sheet> {
  const removed: Partial<Sheet> = {};
  for (const skill of ['manipulation', 'resistance', 'willpower'] as const)
    if (options[skill] === 0) removed[skill] = undefined;
  if (sameName(options.specialization ?? '', 'none')) removed.specialization = undefined;
  return removed;
}

export const characterCommand = gameCommand({
  name: 'character torg',
  description: 'Make a Torg character, or change one',
  examples: [
    '/character torg name:Quin mind:10 manipulation:14 resistance:13 possibilities:5',
    '/character torg name:Sentry mind:9 npc:true',
  ],
  edit: true,
  options: {
    ...identityOptions,
    perception: whole('Perception (default 8)', 1, HIGHEST_VALUE),
    mind: whole('Mind (default 8)', 1, HIGHEST_VALUE),
    manipulation: whole('Psionic manipulation, as a skill value; 0 for none', 0, HIGHEST_VALUE),
    resistance: whole('Psionic resistance, as a skill value; 0 for none', 0, HIGHEST_VALUE),
    willpower: whole('Willpower, as a skill value; 0 for none', 0, HIGHEST_VALUE),
    meditation: flag('Has the meditation skill'),
    possibilities: whole('Possibilities in hand', 0, 999),
    'skill-points': skillPoints,
    ord: flag('An Ord, not Possibility-rated'),
    origin: choice('Native to psionics, or from a culture or a reality without them', ORIGINS),
    social: whole('Social axiom (default 21)', 0, HIGHEST_AXIOM),
    tech: whole('Tech axiom (default 23)', 0, HIGHEST_AXIOM),
    specialization: newName('A group (Type, +1) or a power (Trademark, +2), or none'),
    ...npcOptions,
  },
  suggest: { name: playable, specialization: (turn: TorgTurn) => [...plain('none', ...GROUPS), ...catalogueOf(turn)] },
  run(turn: TorgTurn, { name, npc, hidden, 'skill-points': skillPoints, specialization: typed, ...fields }) {
    return writeCharacter(turn, { name, npc, hidden }, (sheet) => {
      const specialization =
        typed && (named([...plain(...GROUPS), ...sheet.powers, ...catalogueOf(turn)], typed)?.name ?? typed);
      const changes = given({ ...fields, skillPoints, specialization });
      return revise(sheet, { ...changes, ...removals(changes) });
    });
  },
});

export const adjustCommand = gameCommand({
  ...VERBS.adjust,
  examples: ['/character adjust shock:3 k:true reason:Hit by a stun bolt', '/character adjust away:true'],
  options: {
    penalty: whole('Set the strain penalty, as 0 or more', 0, 999),
    shock: whole('Set the shock', 0, 999),
    k: flag('Set the K'),
    o: flag('Set the O'),
    wounds: whole('Set the wounds', 0, MOST_WOUNDS),
    ...adjustOptions,
  },
  suggest: forActor,
  run(turn: TorgTurn, options) {
    const { penalty, shock, k, o, wounds } = options;
    return adjustCharacter(turn, options, ({ sheet }) => adjust(sheet, given({ penalty, shock, k, o, wounds })));
  },
});
