import { COMMANDS } from '#commands/lib/declarations';
import { adjustingSheet, adjustOptions, identityOptions, npcOptions, writingCharacter } from '#commands/lib/editing';
import { choice, type FieldsOf, flag, newName, whole } from '#commands/lib/options';
import { catalogueOf } from '#commands/lib/powers';
import { plain } from '#commands/lib/suggestions';
import { skillPoints } from '#commands/lib/verbs';
import { catalogueIn } from '#rules/powers';
import { MENTAL_SKILLS } from '#rules/torg/attributes';
import { GROUPS, HIGHEST_VALUE } from '#rules/torg/power';
import type { Torg } from '#rules/torg/scene';
import { MOST_WOUNDS, ORIGINS, type Sheet } from '#rules/torg/sheet';
import { adjust, revise } from '#rules/torg/sheet-edits';
import { actionCommand, type Caller, type ChoicesOf, type Form, given, playable, sheetCommandOf } from '#table';
import { named, sameName } from '#text';

export const HIGHEST_AXIOM = 33;

export const characterForm: Form<keyof typeof sheetOptions> = {
  title: 'A Torg psychic',
  fields: [
    { name: 'name', label: 'Name', required: true },
    { name: 'mind', label: 'Mind', hint: '8' },
    { name: 'manipulation', label: 'Psionic manipulation (skill value)', hint: '14', required: true },
    { name: 'resistance', label: 'Psionic resistance (skill value)', hint: 'Empty without the skill' },
    { name: 'possibilities', label: 'Possibilities', hint: '0' },
  ],
};

/** A user types 0 to remove a skill, and `none` to remove the specialization. */
function removals(options: Partial<Sheet>): Partial<Sheet> {
  const removed: Partial<Sheet> = {};
  for (const skill of MENTAL_SKILLS) if (options[skill] === 0) removed[skill] = undefined;
  if (sameName(options.specialization ?? '', 'none')) removed.specialization = undefined;
  return removed;
}

const sheetOptions = {
  ...identityOptions,
  dexterity: whole('Dexterity (default 8)', 1, HIGHEST_VALUE),
  strength: whole('Strength (default 8)', 1, HIGHEST_VALUE),
  toughness: whole('Toughness (default 8)', 1, HIGHEST_VALUE),
  perception: whole('Perception (default 8)', 1, HIGHEST_VALUE),
  mind: whole('Mind (default 8)', 1, HIGHEST_VALUE),
  charisma: whole('Charisma (default 8)', 1, HIGHEST_VALUE),
  spirit: whole('Spirit (default 8)', 1, HIGHEST_VALUE),
  armour: whole('The armour’s adds', 0, HIGHEST_VALUE),
  'armour-max': whole('The most that Toughness and armour come to; 0 for no limit', 0, HIGHEST_VALUE),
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
};

export const characterCommand = actionCommand({
  ...sheetCommandOf('torg'),
  description: 'Make a Torg character, or change one',
  examples: [
    '/character torg name:Quin mind:10 manipulation:14 resistance:13 possibilities:5',
    '/character torg name:Sentry mind:9 npc:true',
  ],
  edit: true,
  options: sheetOptions,
  suggest: {
    name: playable,
    specialization: (caller: Caller<Torg>) => [...plain('none', ...GROUPS), ...catalogueOf(caller)],
  },
  ...writingCharacter<Torg, ChoicesOf<typeof sheetOptions>>((sheet, choices, scene) => {
    const { name, npc, hidden, specialization: typed, ...rest } = choices;
    const { 'skill-points': skillPoints, 'armour-max': armourMax, ...fields } = rest;
    const specialization =
      typed && (named([...plain(...GROUPS), ...sheet.powers, ...catalogueIn(scene)], typed)?.name ?? typed);
    const changes = given({ ...(fields satisfies FieldsOf<Sheet, typeof fields>), skillPoints, specialization });
    const limit = armourMax !== undefined && { armourMax: armourMax || undefined };
    return revise(sheet, { ...changes, ...removals(changes), ...limit });
  }),
});

const damageOptions = {
  penalty: whole('Set the strain penalty, as 0 or more', 0, 999),
  shock: whole('Set the mental shock', 0, 999),
  'physical-shock': whole('Set the physical shock', 0, 999),
  k: flag('Set the K'),
  o: flag('Set the O'),
  wounds: whole('Set the wounds', 0, MOST_WOUNDS),
  ...adjustOptions,
};

export const adjustCommand = actionCommand({
  ...COMMANDS.adjust,
  examples: ['/character adjust shock:3 k:true reason:Hit by a stun bolt', '/character adjust away:true'],
  options: damageOptions,
  ...adjustingSheet<Torg, ChoicesOf<typeof damageOptions>>(
    ({ sheet }, { penalty, shock, 'physical-shock': physicalShock, k, o, wounds }) =>
      adjust(sheet, given({ penalty, shock, physicalShock, k, o, wounds })),
  ),
});
