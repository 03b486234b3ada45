import { firepower } from '#commands/alternity/options';
import { damageHeadline } from '#commands/lib/attacks';
import { COMMANDS } from '#commands/lib/declarations';
import { choice, groupRollOptions } from '#commands/lib/options';
import { verbCommand } from '#commands/lib/verb-command';
import { damageAmount } from '#commands/lib/verbs';
import { parseDamage } from '#rules/alternity/amounts';
import { takeHit } from '#rules/alternity/character/hit';
import { DAMAGE_TYPES } from '#rules/alternity/gear';
import { type AlternityScene, runOn } from '#rules/alternity/scene';
import { isDead } from '#rules/alternity/sheet';
import { living } from '#rules/combat';
import { groupAim } from '#table';

export const damageCommand = verbCommand({
  ...COMMANDS.damage,
  examples: ['/damage amount:d6+1w type:LI'],
  options: {
    amount: damageAmount,
    type: choice('The type of damage. Without one, armour does not count', DAMAGE_TYPES),
    firepower,
    ...groupRollOptions,
  },
  aim: groupAim,
  resolve(scene: AlternityScene, { choices: { amount, type, firepower } }) {
    const formula = parseDamage(amount);
    for (const { id } of living(scene, 'actors', isDead))
      runOn(scene, id, (run) => takeHit(run, { formula, type, firepower }));
  },
  headline: damageHeadline,
  ruling: true,
  noNextSteps: true,
});
