import { choice, whole } from '#commands/lib/options';
import { otherActions } from '#commands/lib/verbs';
import { DAMAGE_TYPES, GRADES } from '#rules/alternity/gear';
import type { Intent } from '#rules/scene';
import type { Caller } from '#table';
import { Refusal } from '#text';

export const steps = whole('Situation steps: positive is harder', -20, 20);

export const range = whole('Metres to the target (default: short range)', 0, 10_000_000);

const TYPES = 'Low impact, high impact, energy, or mind, which only Psychic Armor stops';
export const damageType = choice(TYPES, DAMAGE_TYPES);

export const firepower = choice('Its firepower (default ordinary)', GRADES);

export const actions = whole(otherActions, 0, 1);

/** The rule does not check this, because /odds plays it as though there were no fight. */
export function requireTurnForTwo({ view }: Caller, { choices, anyway }: Intent<{ actions?: number }>): void {
  if (choices.actions && (!view.fight || anyway))
    throw new Refusal('Two actions at once are for a character’s own turn in a fight. Leave out actions:.');
}
