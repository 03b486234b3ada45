import { named } from '../../../text/names.ts';
import { aimedAt } from '../../mechanics.ts';
import { modifiers } from '../../working.ts';
import { check, skillCheckSpec, withSteps } from '../check.ts';
import { usualUse } from '../disciplines.ts';
import type { RuleDice } from '../run.ts';
import { endPowers, type Result, runOnCopy } from '../run.ts';
import { type Running, requireConscious, type Sheet } from '../sheet.ts';
import { strengthOf } from '../steps.ts';

/** The Contact that `sender` has running on the character with this id. */
export function contactOn(sender: Sheet, id: number): Running | undefined {
  return sender.running.find((power) => aimedAt(power).includes(id) && usualUse(power).link);
}

export interface ResistOptions {
  contact?: Running;
  steps?: number;
}

/** Rolls Resolve-mental. A better contact is harder to throw off. */
export function resist(sheet: Sheet, { contact, steps }: ResistOptions, dice: RuleDice): Result & { success: boolean } {
  requireConscious(sheet);
  const extra = modifiers({ contact: contact && strengthOf(contact.degree), situation: steps });
  let success = false;
  const result = runOnCopy(sheet, dice, (run) => {
    success = strengthOf(check(run, withSteps(skillCheckSpec(sheet, 'resist', 'Resolve-mental'), extra)).degree) > 0;
  });
  return { ...result, success };
}

/** A running power loses this target, and ends if it has no other. */
export function throwOff(run: Result, name: string, id: number): void {
  const power = named(run.sheet.running, name);
  if (!power) return;
  const [target, ...others] = aimedAt(power).filter((one) => one !== id);
  if (target === undefined) endPowers(run, [power], 'thrown-off');
  else Object.assign(power, { target, others: others.length > 0 ? others : undefined });
}
