import { activeName } from '../../src/rules/powers.ts';
import { named } from '../../src/text/names.ts';
import { Refusal } from '../../src/text/refusal.ts';
import { character } from '../lib/options.ts';
import { activePowers, forActor } from '../lib/suggestions.ts';
import { verbCommand } from '../lib/verb-command.ts';
import { activePower } from '../lib/verbs.ts';

export const drop = verbCommand({
  name: 'drop',
  description: 'End one power, or all, without spending time',
  examples: ['/drop'],
  options: { power: activePower, character },
  suggest: { ...forActor, power: activePowers },
  resolve(scene, { choices }) {
    const { actor: who, mechanics } = scene;
    if (mechanics.active(who.sheet).length === 0)
      throw new Refusal(`${who.name} has no active power to drop. /activate starts one.`);
    scene.apply(who, mechanics.drop(who.sheet, activeName(scene, choices.power)));
  },
  headline({ own: { character: who, before }, system: { mechanics } }) {
    const [only, another] = mechanics.active(before).filter(({ name }) => !named(mechanics.active(who.sheet), name));
    return { title: `${who.name} drops ${another ? 'every power' : only?.name}`, tone: 'info' };
  },
});
