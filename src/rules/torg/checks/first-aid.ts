import type { Character } from '#rules/state';
import { setDamage } from '#rules/torg/character/damage';
import type { Result } from '#rules/torg/run';
import type { Torg } from '#rules/torg/scene';
import { healthOf, isBleeding } from '#rules/torg/sheet';
import { Refusal } from '#text';

const DIFFICULTY = { shock: 8, marks: 10, wounds: [12, 13, 15] };

/**
 * Returns the first aid DN. Refuses a patient who is unhurt, or who has only mental shock. Set `unknown` if the user
 * cannot see the patient's sheet. Mental shock is then accepted, because a refusal would reveal it.
 */
export function requireTreatable({ name, sheet }: Character<Torg>, unknown: boolean): number {
  const { wounds, k, o, physicalShock, treated } = sheet.damage;
  const isHurt = wounds > 0 || k || o || physicalShock || (unknown && healthOf(sheet) !== 'unhurt');
  const withoutWounds = k || o ? DIFFICULTY.marks : DIFFICULTY.shock;
  const difficulty = DIFFICULTY.wounds[wounds - 1] ?? withoutWounds;
  if (!isHurt) throw new Refusal(`${name} has nothing that first aid would treat. Name someone hurt in target:.`);
  if (treated && !isBleeding(sheet))
    throw new Refusal(`${name} has had first aid since their last hit, and gets one try. Rest will do the rest.`);
  return difficulty;
}

/** Successful first aid removes physical shock, K and O, and stops bleeding. It heals no wound. */
export function treat(run: Result, success: boolean): void {
  const { damage } = run.sheet;
  const stopsBleeding = isBleeding(run.sheet);
  if (success) run.events.push({ type: 'first-aid', stopsBleeding });
  const relief = { physicalShock: 0, k: false, o: false, bleedingStopped: damage.bleedingStopped || stopsBleeding };
  setDamage(run, { ...damage, treated: true, ...(success && relief) });
}
