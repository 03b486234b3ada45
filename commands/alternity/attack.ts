import { parseDamage } from '../../src/rules/alternity/amounts.ts';
import type { Assault } from '../../src/rules/alternity/attack.ts';
import { attack, weaponsOf } from '../../src/rules/alternity/attack.ts';
import { DAMAGE_TYPES, GRADES, UNARMED } from '../../src/rules/alternity/gear.ts';
import { takeHit } from '../../src/rules/alternity/hit.ts';
import type { Alternity, AlternityScene } from '../../src/rules/alternity/scene.ts';
import { runOn } from '../../src/rules/alternity/scene.ts';
import { canAct, isDead } from '../../src/rules/alternity/sheet.ts';
import { strengthOf } from '../../src/rules/alternity/steps.ts';
import type { Named } from '../../src/rules/names.ts';
import { Refusal } from '../../src/rules/refusal.ts';
import type { Character } from '../../src/rules/state.ts';
import { actors, groupAim } from '../../src/table/characters.ts';
import { beginAction } from '../common/acting.ts';
import {
  able,
  aimAttack,
  attackOptions,
  attackWording,
  damageHeadline,
  living,
  paired,
  weaponOf,
} from '../common/attacks.ts';
import { choice, groupRollOptions } from '../common/options.ts';
import { forActors, targets } from '../common/suggestions.ts';
import { verbCommand } from '../common/verb-command.ts';
import { damageAmount, VERBS } from '../common/verbs.ts';
import { DEGREE_NAMES } from './arithmetic.ts';
import { range, steps } from './attempt.ts';
import type { AlternityCaller } from './types.ts';

export const assaultOptions = { ...attackOptions, steps, range };

export const assaultSuggestions = {
  ...forActors,
  target: targets,
  weapon: (caller: AlternityCaller): Named[] => [
    ...actors(caller)
      .slice(0, 1)
      .flatMap(({ sheet }) => weaponsOf(sheet)),
    UNARMED,
  ],
};

export function armed(who: Character<Alternity>, typed: string | undefined): Assault['weapon'] {
  return weaponOf(who, weaponsOf(who.sheet), UNARMED, typed);
}

export const attackCommand = verbCommand({
  ...VERBS.attack,
  examples: ['/attack target:Guard steps:1'],
  options: { ...assaultOptions, ...groupRollOptions },
  suggest: assaultSuggestions,
  aim: aimAttack,
  isTurn: () => true,
  resolve(scene: AlternityScene, { choices: { weapon, steps, range } }) {
    const attackers = able(scene, canAct);
    if (scene.read('fight') && living(scene, 'targets', isDead).length > attackers.length)
      throw new Refusal('In a fight, an attack is one action at one target. Name fewer.');
    for (const who of attackers) beginAction(scene, who);
    attack(
      scene,
      paired(attackers, living(scene, 'targets', isDead)).map(([who, target]) => ({
        ...{ attackerId: who.id, targetId: target?.id },
        ...{ weapon: armed(who, weapon), steps, range },
      })),
    );
  },
  ...attackWording<Alternity>((event) => {
    if (event.type !== 'check' || event.kind !== 'attack') return undefined;
    return strengthOf(event.degree) > 0 && `${DEGREE_NAMES[event.degree]} hit`;
  }),
  remarks: ({ own }) =>
    own.events.some((event) => event.type === 'check' && event.degree === 'critical-failure')
      ? ['Any mishap is the GM’s to tell.']
      : [],
  again: (_, { options }) => options,
});

export const damageType = choice(
  'Low impact, high impact, energy, or mind, which only Psychic Armor stops',
  DAMAGE_TYPES,
);
export const firepower = choice('Its firepower (default ordinary)', GRADES);

export const damageCommand = verbCommand({
  ...VERBS.damage,
  examples: ['/damage amount:d6+1w type:LI'],
  options: {
    amount: damageAmount,
    type: choice('The type of damage. Without one, armour does not count', DAMAGE_TYPES),
    firepower,
    ...groupRollOptions,
  },
  suggest: forActors,
  aim: groupAim,
  resolve(scene: AlternityScene, { choices: { amount, type, firepower } }) {
    const formula = parseDamage(amount);
    for (const { id } of living(scene, 'actors', isDead))
      runOn(scene, id, (run) => takeHit(run, { formula, type, firepower }));
  },
  headline: damageHeadline,
  undoable: true,
  aside: true,
});
