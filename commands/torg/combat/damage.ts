import { living } from '../../../src/rules/combat.ts';
import { takeBlow } from '../../../src/rules/torg/character/damage.ts';
import { DAMAGE_KINDS, HIGHEST_VALUE } from '../../../src/rules/torg/power.ts';
import type { TorgScene } from '../../../src/rules/torg/scene.ts';
import { runOn } from '../../../src/rules/torg/scene.ts';
import { isDead } from '../../../src/rules/torg/sheet.ts';
import { groupAim } from '../../../src/table/index.ts';
import { quoted } from '../../../src/text/markup.ts';
import { fold } from '../../../src/text/names.ts';
import { Refusal } from '../../../src/text/refusal.ts';
import { damageHeadline } from '../../lib/attacks.ts';
import { choice, flag, groupRollOptions } from '../../lib/options.ts';
import { verbCommand } from '../../lib/verb-command.ts';
import { damageAmount, VERBS } from '../../lib/verbs.ts';

export const stun = flag('Stun damage: a wound fewer, and a lone wound is a knockdown');

export const damageCommand = verbCommand({
  ...VERBS.damage,
  examples: ['/damage amount:14 stun:true'],
  options: {
    amount: damageAmount,
    kind: choice('Against Toughness and armour (the default), or against Mind', DAMAGE_KINDS),
    stun,
    ...groupRollOptions,
  },
  aim: groupAim,
  resolve(scene: TorgScene, { choices: { amount, kind = 'physical', stun } }) {
    const value = /^\d{1,3}$/.test(amount.normalize('NFKC')) ? Number(fold(amount)) : Infinity;
    if (value > 2 * HIGHEST_VALUE)
      throw new Refusal(
        `${quoted(amount)} is not a damage total. Give a number up to ${2 * HIGHEST_VALUE}, such as 15. /character adjust sets shock or wounds.`,
      );
    for (const { id } of living(scene, 'actors', isDead))
      runOn(scene, id, (run) => takeBlow(run, { total: [{ label: 'damage', value }], kind, stun }));
  },
  headline: damageHeadline,
  undoable: true,
  noNextSteps: true,
});
