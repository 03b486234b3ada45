import { DISCIPLINE_NAMES, HIGHEST_RANK } from '../../src/rules/alternity/disciplines.ts';
import { adjust, revise } from '../../src/rules/alternity/edit.ts';
import { HIGHEST_ABILITY, MOST_POINTS, PROFESSIONS, TITLES } from '../../src/rules/alternity/sheet.ts';
import { playable } from '../../src/table/characters.ts';
import { actionCommand, type ChoicesOf } from '../../src/table/input/command.ts';
import type { Form } from '../../src/table/reply/button.ts';
import { adjustingCharacter, adjustOptions, identityOptions, npcOptions, writingCharacter } from '../common/editing.ts';
import { choice, dice, flag, given, whole } from '../common/options.ts';
import { forActor } from '../common/suggestions.ts';
import { skillPoints, VERBS } from '../common/verbs.ts';
import type { Alternity } from './types.ts';

export const characterForm: Form = {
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
  will: whole('Will (default 10)', 1, HIGHEST_ABILITY),
  constitution: whole('Constitution (default 10)', 1, HIGHEST_ABILITY),
  intelligence: whole('Intelligence (default 10)', 1, HIGHEST_ABILITY),
  personality: whole('Personality (default 10)', 1, HIGHEST_ABILITY),
  profession: choice('Sets the energy pool (default mindwalker)', PROFESSIONS),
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
  ...npcOptions,
};

export const characterCommand = actionCommand({
  name: 'character alternity',
  description: 'Make an Alternity character, or change one',
  examples: [
    '/character alternity name:Quin will:12 personality:13 resolve-mental:2',
    '/character alternity name:Purser will:13 npc:true',
  ],
  edit: true,
  options: sheetOptions,
  suggest: { name: playable },
  ...writingCharacter<Alternity, ChoicesOf<typeof sheetOptions>>((sheet, options) => {
    const {
      name,
      npc,
      hidden,
      'resolve-mental': resolveMental,
      'resolve-physical': resolvePhysical,
      ...rest
    } = options;
    const { 'max-pp': maxPp, 'last-resort': lastResort, 'skill-points': skillPoints, ...fields } = rest;
    const changes = given({ ...fields, resolveMental, resolvePhysical, maxPp, lastResort, skillPoints });
    return revise(sheet, maxPp === -1 ? { ...changes, maxPp: undefined } : changes);
  }),
});

const drainOptions = {
  pp: whole('Set the energy points', 0, MOST_POINTS),
  fatigue: whole('Set the fatigue', 0, HIGHEST_ABILITY),
  ...adjustOptions,
  dice,
};

export const adjustCommand = actionCommand({
  ...VERBS.adjust,
  examples: ['/character adjust pp:4 fatigue:1 reason:Drained by the artefact'],
  options: drainOptions,
  suggest: forActor,
  ...adjustingCharacter<Alternity, ChoicesOf<typeof drainOptions>>((who, choices, scene) =>
    adjust(who.sheet, choices, scene.dice(who)),
  ),
});
