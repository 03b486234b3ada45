import { damageHeadline } from '#commands/lib/attacks';
import { COMMANDS } from '#commands/lib/declarations';
import { choice, flag, groupRollOptions } from '#commands/lib/options';
import { verbCommand } from '#commands/lib/verb-command';
import { damageAmount } from '#commands/lib/verbs';
import { living } from '#rules/combat';
import { takeBlow } from '#rules/torg/character/damage';
import { DAMAGE_KINDS, HIGHEST_VALUE } from '#rules/torg/power';
import { runOn, type TorgScene } from '#rules/torg/scene';
import { isDead } from '#rules/torg/sheet';
import { groupAim } from '#table';
import { fold, quoted, Refusal } from '#text';

export const stun = flag('Stun damage: a wound fewer, and a lone wound is a knockdown');

export const damageCommand = verbCommand({
  ...COMMANDS.damage,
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
  ruling: true,
  noNextSteps: true,
});
