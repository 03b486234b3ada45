import { UNARMED } from '../../../src/rules/alternity/catalogue/gear.ts';
import type { AttackOptions } from '../../../src/rules/alternity/combat/attack.ts';
import { attack, weaponsOf } from '../../../src/rules/alternity/combat/attack.ts';
import type { Weapon } from '../../../src/rules/alternity/gear.ts';
import type { Alternity, AlternityScene } from '../../../src/rules/alternity/scene.ts';
import type { Sheet } from '../../../src/rules/alternity/sheet.ts';
import { strengthOf } from '../../../src/rules/alternity/steps.ts';
import { weaponOf } from '../../../src/rules/combat.ts';
import type { Character } from '../../../src/rules/state.ts';
import { including, named } from '../../../src/text/names.ts';
import { aimAttack, attackWording, sharedAttackOptions, suggestAttacks } from '../../lib/attacks.ts';
import { groupRollOptions } from '../../lib/options.ts';
import { verbCommand } from '../../lib/verb-command.ts';
import { VERBS } from '../../lib/verbs.ts';
import { DEGREE_NAMES } from '../arithmetic.ts';
import { range, steps } from '../options.ts';

export const attackOptions = { ...sharedAttackOptions, steps, range };

export function weaponsAtHand(sheet: Sheet): Weapon[] {
  return including(weaponsOf(sheet), named(sheet.weapons, UNARMED.name) ?? UNARMED);
}

export const attackSuggestions = suggestAttacks<Alternity>(weaponsAtHand);

export function armed(who: Character<Alternity>, typed: string | undefined): AttackOptions['weapon'] {
  return weaponOf(who, weaponsOf(who.sheet), UNARMED, typed);
}

export const attackCommand = verbCommand({
  ...VERBS.attack,
  examples: ['/attack target:Guard steps:1'],
  options: { ...attackOptions, ...groupRollOptions },
  suggest: attackSuggestions,
  aim: aimAttack,
  isTurn: () => true,
  resolve: (scene: AlternityScene, { choices: { weapon, steps, range } }) =>
    attack(scene, (who) => ({ weapon: armed(who, weapon), steps, range })),
  ...attackWording<Alternity>((event) => {
    if (event.type !== 'check' || event.kind !== 'attack') return undefined;
    return strengthOf(event.degree) > 0 && `${DEGREE_NAMES[event.degree]} hit`;
  }),
  chosen: ({ range }) => [range !== undefined && `range ${range} m`],
  remarks: ({ own }) =>
    own.events.some((event) => event.type === 'check' && event.degree === 'critical-failure')
      ? ['Any mishap is the GM’s to tell.']
      : [],
  again: (_, { options }) => options,
});
