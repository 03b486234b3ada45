import { choice, whole } from '#commands/lib/options';
import { DAMAGE_TYPES, GRADES } from '#rules/alternity/gear';
import { ABILITIES, abilityName } from '#rules/alternity/skills';

export const steps = whole('Situation steps: positive is harder', -20, 20);

export const range = whole('Metres to the target (default: short range)', 0, 10_000_000);

export const damageType = choice(
  'Low impact, high impact, energy, or mind, which only Psychic Armor stops',
  DAMAGE_TYPES,
);

export const firepower = choice('Its firepower (default ordinary)', GRADES);

export const abilityNames = ABILITIES.map((ability) => ({ name: abilityName(ability) }));
