import type { Power } from '../../../src/rules/alternity/disciplines.ts';
import { heldSkill } from '../../../src/rules/alternity/held-skills.ts';
import type { Learnt } from '../../../src/rules/alternity/learn.ts';
import { learnPower, learnSkill } from '../../../src/rules/alternity/learn.ts';
import type { AlternityScene } from '../../../src/rules/alternity/scene.ts';
import { editionIn } from '../../../src/rules/alternity/settings.ts';
import type { Sheet } from '../../../src/rules/alternity/sheet.ts';
import { skillsOf } from '../../../src/rules/alternity/sheet.ts';
import { HIGHEST_COST, STANDARD_SKILLS, standardOf } from '../../../src/rules/alternity/skills.ts';
import { catalogueIn } from '../../../src/rules/powers.ts';
import type { Options } from '../../../src/rules/state.ts';
import { sum } from '../../../src/rules/working.ts';
import type { ChoicesOf } from '../../../src/table/index.ts';
import { actionCommand } from '../../../src/table/index.ts';
import { lookUp } from '../../../src/text/lookup.ts';
import type { Named } from '../../../src/text/names.ts';
import { named } from '../../../src/text/names.ts';
import { Refusal } from '../../../src/text/refusal.ts';
import { character, whole } from '../../lib/options.ts';
import { shift, worked } from '../../lib/phrases.ts';
import { catalogueOf, powerCard } from '../../lib/powers.ts';
import { lesson, VERBS } from '../../lib/verbs.ts';
import { allSkills, everySkill } from '../psionics/attempt-options.ts';
import type { AlternityCaller } from '../types.ts';
import { describeSkill } from './gear.ts';

const options = {
  name: lesson,
  character,
  price: whole('The price in skill points of a specialty that the book lacks', 1, HIGHEST_COST),
};

function learnt(
  sheet: Sheet,
  { name, price }: ChoicesOf<typeof options>,
  catalogue: readonly Power[],
  settings: Options,
): Learnt {
  const own = skillsOf(sheet);
  const powers = [...own, ...everySkill(catalogue).filter((power) => !named(own, power.name))];
  const search = {
    what: 'skill, discipline or power',
    advice:
      'Name a specialty of your own with its broad skill, as in Knowledge-history. Add a power of your own with /power alternity rank:0 price:.',
    otherwise: STANDARD_SKILLS,
  };
  const isOrdinary =
    !named(powers, name) && (standardOf(name).broad !== undefined || heldSkill(sheet, name) !== undefined);
  const meant = isOrdinary ? name : lookUp<Named>(powers, name, search).name;
  const power = named(powers, meant);
  if (!power) return learnSkill(sheet, meant, price, editionIn(settings));
  if (price !== undefined && power.price !== undefined)
    throw new Refusal(`${power.name} has a price already. Leave out price:, or change it with /power alternity.`);
  return learnPower(sheet, { ...power, price: power.price ?? price }, editionIn(settings));
}

export const learnCommand = actionCommand({
  ...VERBS.learn,
  examples: ['/learn name:Suggest', '/learn name:Climb'],
  options,
  suggest: { name: (caller: AlternityCaller) => [...allSkills(caller), ...STANDARD_SKILLS] },
  resolve(scene: AlternityScene, { choices }) {
    const { actor: who } = scene;
    scene.put({ ...who, sheet: learnt(who.sheet, choices, catalogueIn(scene), scene.read('settings')).sheet });
  },
  tell(view) {
    const { character: who, before } = view.own;
    const { name, rank = 0, price } = learnt(before, view.choices, catalogueOf({ view }), view.settings);
    const title = rank > 1 ? `${who.name} raises ${name} to rank ${rank}` : `${who.name} learns ${name}`;
    const skill = heldSkill(who.sheet, name);
    const paid = `Paid ${worked(sum(price), price)} in skill points: ${shift(who.sheet.skillPoints, before.skillPoints)}.`;
    return powerCard(view, title, name, [paid, ...(skill ? [describeSkill(who.sheet, skill)] : [])]);
  },
});
