import type { Power } from '../../../src/rules/alternity/disciplines.ts';
import { learn } from '../../../src/rules/alternity/learn.ts';
import { type Sheet, skillsOf } from '../../../src/rules/alternity/sheet.ts';
import { catalogueIn } from '../../../src/rules/powers.ts';
import { sum } from '../../../src/rules/working.ts';
import { actionCommand } from '../../../src/table/index.ts';
import { lookUp } from '../../../src/text/lookup.ts';
import { named } from '../../../src/text/names.ts';
import { character } from '../../lib/options.ts';
import { shift, worked } from '../../lib/phrases.ts';
import { catalogueOf, powerCard } from '../../lib/powers.ts';
import { lesson, VERBS } from '../../lib/verbs.ts';
import { allSkills, everySkill } from '../psionics/attempt-options.ts';
import type { AlternityScene } from '../types.ts';

function subjectOf(catalogue: readonly Power[], sheet: Sheet, typed: string): Power {
  const own = skillsOf(sheet);
  const all = [...own, ...everySkill(catalogue).filter(({ name }) => !named(own, name))];
  return lookUp(all, typed, {
    what: 'discipline or power',
    advice: 'Add a power of your own with /power alternity rank:0 price:.',
  });
}

export const learnCommand = actionCommand({
  ...VERBS.learn,
  examples: ['/learn name:Suggest'],
  options: { name: lesson, character },
  suggest: { name: allSkills },
  resolve(scene: AlternityScene, { choices }) {
    const { actor: who } = scene;
    scene.put({ ...who, sheet: learn(who.sheet, subjectOf(catalogueIn(scene), who.sheet, choices.name)).sheet });
  },
  tell(view) {
    const { character: who, before } = view.own;
    const power = subjectOf(catalogueOf({ view }), before, view.choices.name);
    const { price } = learn(before, power);
    const title = power.rank
      ? `${who.name} raises ${power.name} to rank ${power.rank + 1}`
      : `${who.name} learns ${power.name}`;
    const paid = `Paid ${worked(sum(price), price)} in skill points: ${shift(who.sheet.skillPoints, before.skillPoints)}.`;
    return powerCard(view, title, power.name, [paid]);
  },
});
