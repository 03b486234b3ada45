import { DEGREE_NAMES } from '#commands/alternity/arithmetic';
import { range, steps } from '#commands/alternity/options';
import { aimAttack, attackWording, sharedAttackOptions, suggestAttacks } from '#commands/lib/attacks';
import { COMMANDS } from '#commands/lib/declarations';
import { groupRollOptions } from '#commands/lib/options';
import { verbCommand } from '#commands/lib/verb-command';
import { UNARMED } from '#rules/alternity/catalogue/gear';
import { type AttackOptions, attack, weaponsOf } from '#rules/alternity/combat/attack';
import type { Weapon } from '#rules/alternity/gear';
import type { Alternity, AlternityScene } from '#rules/alternity/scene';
import type { Sheet } from '#rules/alternity/sheet';
import { strengthOf } from '#rules/alternity/steps';
import { weaponOf } from '#rules/combat';
import type { Character } from '#rules/state';
import { including, named } from '#text/names';

export const attackOptions = { ...sharedAttackOptions, steps, range };

export function weaponsAtHand(sheet: Sheet): Weapon[] {
  return including(weaponsOf(sheet), named(sheet.weapons, UNARMED.name) ?? UNARMED);
}

export const attackSuggestions = suggestAttacks<Alternity>(weaponsAtHand);

export function armed(who: Character<Alternity>, typed: string | undefined): AttackOptions['weapon'] {
  return weaponOf(who, weaponsOf(who.sheet), UNARMED, typed);
}

export const attackCommand = verbCommand({
  ...COMMANDS.attack,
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
  repeats: true,
});
