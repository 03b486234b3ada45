import type { z } from 'zod';
import {
  broadSkill,
  DISCIPLINE_NAMES,
  HIGHEST_COST,
  HIGHEST_RANK,
  isBroadSkill,
  type Power,
} from '../../src/rules/alternity/disciplines.ts';
import { writePower } from '../../src/rules/alternity/edit.ts';
import { named } from '../../src/rules/names.ts';
import { Refusal } from '../../src/rules/refusal.ts';
import { actionCommand } from '../../src/table/input/command.ts';
import { resembling } from '../../src/table/input/lookup.ts';
import type { Form } from '../../src/table/reply/button.ts';
import { character, choice, flag, given, newName, whole } from '../common/options.ts';
import { catalogueIn, writtenCard } from '../common/powers.ts';
import { forActor } from '../common/suggestions.ts';
import { importCommand } from '../shared/power-import.ts';
import { allSkills } from './attempt.ts';
import type { Alternity, AlternityScene } from './types.ts';

const columns = {
  name: newName('A power, or a discipline for its broad skill. The catalogue fills in the rest').unwrap(),
  rank: whole('The rank (default 1); 0 to try it through the broad skill', 0, HIGHEST_RANK),
  discipline: choice('The discipline of a power of your own', DISCIPLINE_NAMES),
  extended: flag('It keeps running after a success'),
  visual: flag('It needs a line of sight'),
  trained: flag('It cannot be tried without a rank'),
  cost: whole('Energy points for an attempt (default 1)', 1, HIGHEST_COST),
  price: whole('Skill points for its first rank, for /learn', 1, HIGHEST_COST),
};

export const powerForm: Form = {
  title: 'An Alternity power',
  fields: [
    { name: 'name', label: 'Power or discipline', hint: 'Contact', required: true },
    { name: 'rank', label: 'Rank', hint: '1' },
    { name: 'discipline', label: 'Discipline, for a power of your own', hint: DISCIPLINE_NAMES.join(', ') },
  ],
};

function build({ name, ...fields }: z.output<z.ZodObject<typeof columns>>, known: readonly Power[]): Power {
  const broad = named(DISCIPLINE_NAMES.map(broadSkill), name);
  if (broad && Object.keys(given(fields)).length > 0)
    throw new Refusal(`${broad.name} is a broad skill, which has no rank or other options. Give only name:.`);
  const base = broad ?? named(known, name);
  const discipline = fields.discipline ?? base?.discipline;
  if (!discipline) {
    const [nearest] = resembling(known, name);
    const hint = nearest ? ` Nearest: ${nearest.name}. A power of your own` : ' It';
    throw new Refusal(
      `${name} is not in the catalogue.${hint} needs discipline:, one of ${DISCIPLINE_NAMES.join(', ')}.`,
    );
  }
  return { name, ...base, ...given(fields), discipline };
}

export const powerCommand = actionCommand({
  name: 'power alternity',
  description: 'Write an Alternity skill onto a sheet, free, or change one',
  examples: [
    '/power alternity name:Levitation rank:2',
    '/power alternity name:Dream Walk discipline:Telepathy extended:true',
  ],
  edit: true,
  options: { ...columns, character },
  suggest: { ...forActor, name: allSkills },
  resolve(scene: AlternityScene, { choices: { character, ...fields } }) {
    const { actor: who } = scene;
    const power = build(fields, [...who.sheet.powers, ...catalogueIn(scene)]);
    scene.put({ ...who, sheet: writePower(who.sheet, { rank: 1, ...power }) });
  },
  tell: writtenCard,
});

export const importPowers = importCommand<Alternity, typeof columns>(columns, (options, known) => {
  const power = build(options, known);
  if (isBroadSkill(power))
    throw new Refusal(`${power.name} is a discipline, which every game already has. Remove the line.`);
  return power;
});
