import { learn } from '../../src/rules/alternity/learn.ts';
import { skillsOf } from '../../src/rules/alternity/sheet.ts';
import { named } from '../../src/rules/names.ts';
import { sum } from '../../src/rules/working.ts';
import { actor } from '../../src/table/characters.ts';
import { gameCommand } from '../../src/table/input/command.ts';
import { lookUp } from '../../src/table/input/lookup.ts';
import { character } from '../common/options.ts';
import { shift, worked } from '../common/phrases.ts';
import { tellPower } from '../common/powers.ts';
import { forActor } from '../common/suggestions.ts';
import { lesson, VERBS } from '../common/verbs.ts';
import { everySkill } from './attempt.ts';
import type { AlternityTurn } from './types.ts';

export const learnCommand = gameCommand({
  ...VERBS.learn,
  examples: ['/learn name:Suggest'],
  options: { name: lesson, character },
  suggest: { ...forActor, name: everySkill },
  run(turn: AlternityTurn, options) {
    const who = actor(turn, options.character);
    const own = skillsOf(who.sheet);
    const all = [...own, ...everySkill(turn).filter(({ name }) => !named(own, name))];
    const power = lookUp(all, options.name, {
      what: 'discipline or power',
      advice: 'Add a power of your own with /power alternity rank:0 price:.',
    });
    const { sheet, price } = learn(who.sheet, power);
    const title = power.rank
      ? `${who.name} raises ${power.name} to rank ${power.rank + 1}`
      : `${who.name} learns ${power.name}`;
    const paid = `Paid ${worked(sum(price), price)} in skill points: ${shift(sheet.skillPoints, who.sheet.skillPoints)}.`;
    return tellPower(turn, { ...who, sheet }, title, power.name, [paid]);
  },
});
