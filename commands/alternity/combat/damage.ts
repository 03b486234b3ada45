import { parseDamage } from '../../../src/rules/alternity/amounts.ts';
import { takeHit } from '../../../src/rules/alternity/character/hit.ts';
import { DAMAGE_TYPES } from '../../../src/rules/alternity/gear.ts';
import type { AlternityScene } from '../../../src/rules/alternity/scene.ts';
import { runOn } from '../../../src/rules/alternity/scene.ts';
import { isDead } from '../../../src/rules/alternity/sheet.ts';
import { living } from '../../../src/rules/combat.ts';
import { groupAim } from '../../../src/table/index.ts';
import { damageHeadline } from '../../lib/attacks.ts';
import { choice, groupRollOptions } from '../../lib/options.ts';
import { verbCommand } from '../../lib/verb-command.ts';
import { damageAmount, VERBS } from '../../lib/verbs.ts';
import { firepower } from '../options.ts';

export const damageCommand = verbCommand({
  ...VERBS.damage,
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
  undoable: true,
  noNextSteps: true,
});
