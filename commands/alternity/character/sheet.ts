import { COMMANDS } from '#commands/lib/declarations';
import { adjustingSheet, adjustOptions, identityOptions, npcOptions, writingCharacter } from '#commands/lib/editing';
import { choice, dice, type FieldsOf, flag, text, whole } from '#commands/lib/options';
import { plain } from '#commands/lib/suggestions';
import { skillPoints } from '#commands/lib/verbs';
import { numbersIn } from '#rules/alternity/amounts';
import { likelyPicks, type PickField, pickNamed, pickRow } from '#rules/alternity/benefits';
import { ARMOURS } from '#rules/alternity/catalogue/gear';
import { DISCIPLINE_NAMES } from '#rules/alternity/disciplines';
import { requireLastResortsFit } from '#rules/alternity/pools';
import { type Alternity, contextOf, editionOf } from '#rules/alternity/scene';
import { MOST, PROFESSIONS, type Sheet, SPECIES, TITLES } from '#rules/alternity/sheet';
import { adjust, revise } from '#rules/alternity/sheet-edits';
import { HIGHEST_RANK, HIGHEST_SCORE } from '#rules/alternity/skills';
import { catalogueIn } from '#rules/powers';
import { actionCommand, actor, type Caller, type ChoicesOf, type Form, given, playable, sheetCommandOf } from '#table';
import { type Named, quoted, Refusal, sameWord } from '#text';
import { PICK_FIELDS, PICK_OPTIONS } from './benefits.ts';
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
  strength: whole('Strength (default 10)', 1, MOST.ability),
  dexterity: whole('Dexterity (default 10)', 1, MOST.ability),
  will: whole('Will (default 10)', 1, MOST.ability),
  constitution: whole('Constitution (default 10)', 1, MOST.ability),
  intelligence: whole('Intelligence (default 10)', 1, MOST.ability),
  personality: whole('Personality (default 10)', 1, MOST.ability),
  profession: choice('Sets the action check, the energy pool and some benefits (default mindwalker)', PROFESSIONS),
  talent: flag('A psionic talent, beside another profession'),
  fraal: flag('A Fraal, with a larger pool. /character adjust species: has the other species'),
  title: choice('Stretches each point of upkeep. In the fan revision, awards earn it', TITLES),
  focus: choice('A mindwalker’s favoured discipline, at −1 step', [...DISCIPLINE_NAMES, 'none']),
  'resolve-mental': whole('Rank in Resolve-mental', 0, HIGHEST_RANK),
  'resolve-physical': whole('Rank in Resolve-physical', 0, HIGHEST_RANK),
  perception: whole('Rank in Awareness-perception', 0, HIGHEST_RANK),
  intuition: whole('Rank in Awareness-intuition', 0, HIGHEST_RANK),
  'max-pp': whole('A pool of its own size, or -1 for the usual one', -1, MOST.points),
  'last-resort': whole('Last Resort points in hand', 0, MOST.lastResorts),
  'skill-points': skillPoints,
  armour: text('A listed armour, its ratings as d4-1/d4-1/d6-3, or none'),
  'action-check': whole('An action check score of its own, or -1 for the usual one', -1, HIGHEST_SCORE),
  actions: whole('Its own number of actions a round, or -1 for the usual one', -1, MOST.actions),
  durability: text('Tracks of its own, as stun/wound/mortal/fatigue, or usual'),
  ...npcOptions,
};

function durabilityIn(typed: string): Sheet['durability'] {
  if (sameWord(typed, 'usual')) return undefined;
  const [stun = 0, wounds = 0, mortal = 0, fatigue = mortal, ...more] = numbersIn(typed) ?? [];
  if (more.length === 0 && [stun, wounds, mortal, fatigue].every((rating) => rating > 0 && rating <= MOST.points))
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
  ...writingCharacter<Alternity, ChoicesOf<typeof sheetOptions>>((sheet, options, scene) => {
    const { name, npc, hidden, fraal, armour, durability, 'action-check': actionCheck, actions, ...stats } = options;
    const { 'resolve-mental': resolveMental, 'resolve-physical': resolvePhysical, ...rest } = stats;
    const { 'max-pp': maxPp, 'last-resort': lastResort, 'skill-points': skillPoints, ...fields } = rest;
    const numbers = { resolveMental, resolvePhysical, lastResort, skillPoints, maxPp, actionCheck, actions };
    const changes: Partial<Sheet> = given({ ...(fields satisfies FieldsOf<Sheet, typeof fields>), ...numbers });
    for (const field of ['maxPp', 'actionCheck', 'actions'] as const)
      if (changes[field] === -1) changes[field] = undefined;
    if (fields.talent && (fields.profession ?? sheet.profession) === 'mindwalker')
      throw new Refusal('A mindwalker is no talent. Give another profession: too, or leave out talent:.');
    if (armour) changes.armour = armourNamed(armour);
    if (durability) changes.durability = durabilityIn(durability);
    if (fraal !== undefined && fraal !== (sheet.species === 'fraal')) changes.species = fraal ? 'fraal' : 'human';
    const result = revise(sheet, changes);
    // A change of edition can leave a sheet with a point too many, which must not stop other edits.
    if (lastResort || fields.personality || fields.profession) requireLastResortsFit(result.sheet, editionOf(scene));
    return result;
  }),
});

const adjustments = {
  pp: whole('Set the energy points', 0, MOST.points),
  fatigue: whole('Set the fatigue', 0, MOST.points),
  stun: whole('Set the stun', 0, MOST.points),
  wounds: whole('Set the wounds', 0, MOST.points),
  mortal: whole('Set the mortal damage', 0, MOST.points),
  'first-aid': flag('The dying character has had first aid, and so rolls daily'),
  species: choice('The species (default human)', SPECIES),
  'species-pick': text('The specialty or power that a human or a Fraal is better at, or none'),
  'profession-pick': text('The specialty, ability or science that the profession favours, or none'),
  ...adjustOptions,
  dice,
};

function suggestPicks(field: PickField): (caller: Caller<Alternity>) => Named[] {
  return (caller) => {
    const { sheet } = actor(caller);
    const row = pickRow(sheet, field);
    return [...(row ? likelyPicks(sheet, row.pick) : []), ...plain('none')];
  };
}

export const adjustCommand = actionCommand({
  ...COMMANDS.adjust,
  examples: ['/character adjust pp:4 fatigue:1 reason:Drained by the artefact', '/character adjust species:weren'],
  options: adjustments,
  suggest: { 'species-pick': suggestPicks('speciesPick'), 'profession-pick': suggestPicks('professionPick') },
  ...adjustingSheet<Alternity, ChoicesOf<typeof adjustments>>((who, choices, scene) => {
    const { pp, fatigue, stun, wounds, mortal, 'first-aid': firstAid, species } = choices;
    const sheet = species ? revise(who.sheet, { species }).sheet : { ...who.sheet };
    for (const field of PICK_FIELDS) {
      const typed = choices[PICK_OPTIONS[field]];
      if (typed !== undefined) sheet[field] = pickNamed(sheet, field, typed, catalogueIn(scene));
    }
    return adjust(sheet, given({ pp, fatigue, stun, wounds, mortal, firstAid }), contextOf(scene, who));
  }),
});
