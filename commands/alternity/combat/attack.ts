import { DEGREE_NAMES } from '#commands/alternity/narration';
import { actions, range, requireTurnForTwo, steps } from '#commands/alternity/options';
import { aimAttack, attackWording, sharedAttackOptions, suggestAttacks } from '#commands/lib/attacks';
import { COMMANDS } from '#commands/lib/declarations';
import { choice, groupRollOptions } from '#commands/lib/options';
import { actorsEvents } from '#commands/lib/verb-cards';
import { verbCommand } from '#commands/lib/verb-command';
import { UNARMED } from '#rules/alternity/catalogue/gear';
import { attack, FIRE_MODES } from '#rules/alternity/combat/attack';
import { type Wielded, weaponsOf, wielded } from '#rules/alternity/combat/weapons';
import type { Edition } from '#rules/alternity/edition';
import type { Weapon } from '#rules/alternity/gear';
import { type Alternity, type AlternityScene, type Character, editionOf } from '#rules/alternity/scene';
import type { Sheet } from '#rules/alternity/sheet';
import { strengthOf } from '#rules/alternity/steps';
import { weaponOf } from '#rules/combat';
import { including, named } from '#text';

const use = choice('An automatic weapon’s burst, or autofire at up to three targets (default single)', FIRE_MODES);
export const attackOptions = { ...sharedAttackOptions, steps, range, use, actions };

export function weaponsAtHand(sheet: Sheet): Weapon[] {
  return including(weaponsOf(sheet), named(sheet.weapons, UNARMED.name) ?? UNARMED);
}

export const attackSuggestions = suggestAttacks<Alternity>(weaponsAtHand);

export function armed(who: Character, typed: string | undefined, edition: Edition): Wielded {
  return wielded(who.sheet, weaponOf(who, weaponsOf(who.sheet), UNARMED, typed), edition);
}

export const attackCommand = verbCommand({
  ...COMMANDS.attack,
  examples: ['/attack target:Guard steps:1'],
  options: { ...attackOptions, ...groupRollOptions },
  suggest: attackSuggestions,
  aim: aimAttack,
  isTurn: () => true,
  check: requireTurnForTwo,
  resolve: (scene: AlternityScene, { choices: { weapon, steps, range, use, actions } }) =>
    attack(scene, (who) => ({ weapon: armed(who, weapon, editionOf(scene)), steps, range, use, actions })),
  ...attackWording<Alternity>((event) => {
    if (event.type !== 'check' || event.kind !== 'attack') return undefined;
    return strengthOf(event.degree) > 0 && `${DEGREE_NAMES[event.degree]} hit`;
  }),
  chosen: ({ range }) => [range !== undefined && `range ${range} m`],
  remarks(view) {
    if (!actorsEvents(view).some((event) => event.type === 'check' && event.degree === 'critical-failure')) return [];
    if (view.choices.use === 'burst') return ['The weapon jams. The GM says what clears it.'];
    return ['Any mishap is the GM’s to tell.'];
  },
  repeats: true,
});
