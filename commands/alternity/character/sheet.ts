import type { Alternity } from '#commands/alternity/types';
import { COMMANDS } from '#commands/lib/declarations';
import { adjustingSheet, adjustOptions, identityOptions, npcOptions, writingCharacter } from '#commands/lib/editing';
import { choice, dice, type FieldsOf, flag, text, whole } from '#commands/lib/options';
import { plain } from '#commands/lib/suggestions';
import { skillPoints } from '#commands/lib/verbs';
import { numbersIn } from '#rules/alternity/amounts';
import { ARMOURS } from '#rules/alternity/catalogue/gear';
import { DISCIPLINE_NAMES } from '#rules/alternity/disciplines';
import { contextOf } from '#rules/alternity/scene';
import { HIGHEST_ABILITY, MOST_ACTIONS, MOST_POINTS, PROFESSIONS, type Sheet, TITLES } from '#rules/alternity/sheet';
import { adjust, revise } from '#rules/alternity/sheet-edits';
import { HIGHEST_RANK, HIGHEST_SCORE } from '#rules/alternity/skills';
import { actionCommand, type ChoicesOf, type Form, given, playable, sheetCommandOf } from '#table';
import { quoted } from '#text/markup';
import { sameWord } from '#text/names';
import { Refusal } from '#text/refusal';
import { armourNamed } from './gear.ts';

export const characterForm: Form<keyof typeof sheetOptions> = {
  title: 'An Alternity mindwalker',
  fields: [
    { name: 'name', label: 'Name', required: true },
    { name: 'will', label: 'Will', hint: '10' },
    { name: 'constitution', label: 'Constitution', hint: '10' },
    { name: 'intelligence', label: 'Intelligence', hint: '10' },
    { name: 'personality', label: 'Personality', hint: '10' },
  ],
};

const sheetOptions = {
  ...identityOptions,
  strength: whole('Strength (default 10)', 1, HIGHEST_ABILITY),
  dexterity: whole('Dexterity (default 10)', 1, HIGHEST_ABILITY),
  will: whole('Will (default 10)', 1, HIGHEST_ABILITY),
  constitution: whole('Constitution (default 10)', 1, HIGHEST_ABILITY),
  intelligence: whole('Intelligence (default 10)', 1, HIGHEST_ABILITY),
  personality: whole('Personality (default 10)', 1, HIGHEST_ABILITY),
  profession: choice('Sets the action check and the energy pool (default mindwalker)', PROFESSIONS),
  talent: flag('A psionic talent, beside another profession'),
  fraal: flag('A Fraal, with a larger pool'),
  title: choice('Stretches each point of upkeep', TITLES),
  focus: choice('A mindwalker’s favoured discipline, at −1 step', [...DISCIPLINE_NAMES, 'none']),
  'resolve-mental': whole('Rank in Resolve-mental', 0, HIGHEST_RANK),
  'resolve-physical': whole('Rank in Resolve-physical', 0, HIGHEST_RANK),
  perception: whole('Rank in Awareness-perception', 0, HIGHEST_RANK),
  intuition: whole('Rank in Awareness-intuition', 0, HIGHEST_RANK),
  'max-pp': whole('A pool of its own size, or -1 for the usual one', -1, MOST_POINTS),
  'last-resort': whole('Last Resort points in hand', 0, 4),
  'skill-points': skillPoints,
  armour: text('A listed armour, its ratings as d4-1/d4-1/d6-3, or none'),
  'action-check': whole('An action check score of its own, or -1 for the usual one', -1, HIGHEST_SCORE),
  actions: whole('Its own number of actions a round, or -1 for the usual one', -1, MOST_ACTIONS),
  durability: text('Tracks of its own, as stun/wound/mortal/fatigue, or usual'),
  ...npcOptions,
};

function durabilityIn(typed: string): Sheet['durability'] {
  if (sameWord(typed, 'usual')) return undefined;
  const [stun = 0, wounds = 0, mortal = 0, fatigue = mortal, ...more] = numbersIn(typed) ?? [];
  if (more.length === 0 && [stun, wounds, mortal, fatigue].every((rating) => rating > 0 && rating <= MOST_POINTS))
    return [stun, wounds, mortal, fatigue];
  throw new Refusal(`${quoted(typed)} is not a durability. Write stun/wound/mortal/fatigue, such as 15/15/8/8.`);
}

export const characterCommand = actionCommand({
  ...sheetCommandOf('alternity'),
  description: 'Make an Alternity character, or change one',
  examples: [
    '/character alternity name:Quin will:12 personality:13 resolve-mental:2',
    '/character alternity name:Purser will:13 npc:true',
  ],
  edit: true,
  options: sheetOptions,
  suggest: { name: playable, armour: () => [...ARMOURS, ...plain('none')] },
  ...writingCharacter<Alternity, ChoicesOf<typeof sheetOptions>>((sheet, options) => {
    const { name, npc, hidden, armour, durability, 'action-check': actionCheck, actions, ...stats } = options;
    const { 'resolve-mental': resolveMental, 'resolve-physical': resolvePhysical, ...rest } = stats;
    const { 'max-pp': maxPp, 'last-resort': lastResort, 'skill-points': skillPoints, ...fields } = rest;
    const changes: Partial<Sheet> = given({
      ...(fields satisfies FieldsOf<Sheet, typeof fields>),
      resolveMental,
      resolvePhysical,
      lastResort,
      skillPoints,
      maxPp,
      actionCheck,
      actions,
    });
    for (const field of ['maxPp', 'actionCheck', 'actions'] as const)
      if (changes[field] === -1) changes[field] = undefined;
    if (fields.talent && (fields.profession ?? sheet.profession) === 'mindwalker')
      throw new Refusal('A mindwalker is no talent. Give another profession: too, or leave out talent:.');
    if (armour) changes.armour = armourNamed(armour);
    if (durability) changes.durability = durabilityIn(durability);
    return revise(sheet, changes);
  }),
});

const drainOptions = {
  pp: whole('Set the energy points', 0, MOST_POINTS),
  fatigue: whole('Set the fatigue', 0, MOST_POINTS),
  stun: whole('Set the stun', 0, MOST_POINTS),
  wounds: whole('Set the wounds', 0, MOST_POINTS),
  mortal: whole('Set the mortal damage', 0, MOST_POINTS),
  'first-aid': flag('The dying character has had first aid, and so rolls daily'),
  ...adjustOptions,
  dice,
};

export const adjustCommand = actionCommand({
  ...COMMANDS.adjust,
  examples: ['/character adjust pp:4 fatigue:1 reason:Drained by the artefact'],
  options: drainOptions,
  ...adjustingSheet<Alternity, ChoicesOf<typeof drainOptions>>((who, choices, scene) => {
    const { pp, fatigue, stun, wounds, mortal, 'first-aid': firstAid } = choices;
    return adjust(who.sheet, given({ pp, fatigue, stun, wounds, mortal, firstAid }), contextOf(scene, who));
  }),
});
