import { COMMANDS } from '#commands/lib/declarations';
import { character } from '#commands/lib/options';
import { verbCommand } from '#commands/lib/verb-command';
import { activePower } from '#commands/lib/verbs';
import { activeName } from '#rules/powers';
import { named, Refusal } from '#text';

export const drop = verbCommand({
  ...COMMANDS.drop,
  description: 'End one power, or all, without spending time',
  examples: ['/drop'],
  options: { power: activePower, character },
  resolve(scene, { choices }) {
    const { actor: who, mechanics } = scene;
    if (who.sheet.active.length === 0)
      throw new Refusal(`${who.name} has no active power to drop. /activate starts one.`);
    scene.apply(who, mechanics.drop(who.sheet, activeName(scene, choices.power)));
  },
  headline({ own: { character: who, before } }) {
    const [only, another] = before.active.filter(({ name }) => !named(who.sheet.active, name));
    return { title: `${who.name} drops ${another ? 'every power' : only?.name}`, tone: 'info' };
  },
});
