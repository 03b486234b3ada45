import type { Dice } from '../dice.ts';
import { modifiers } from '../working.ts';
import { check, willTrial } from './check.ts';
import { traitsOf } from './disciplines.ts';
import { begin, endPowers, type Result, resolve } from './run.ts';
import { type Running, requireConscious, type Sheet } from './sheet.ts';
import { strengthOf } from './steps.ts';

/** The Contact that `sender` has running on the character with this id. */
export function contactOn(sender: Sheet, id: number): Running | undefined {
  return sender.running.find((power) => power.target === id && traitsOf(power).effect === 'contact');
}

export interface Defiance {
  contact?: Running;
  steps?: number;
}

/** Rolls Resolve-mental. A better contact is harder to throw off. */
export function resist(sheet: Sheet, { contact, steps }: Defiance, dice: Dice): Result & { success: boolean } {
  requireConscious(sheet);
  const extra = modifiers({ contact: contact && strengthOf(contact.degree), situation: steps });
  let success = false;
  const result = resolve(sheet, dice, (run) => {
    success = strengthOf(check(run, willTrial(sheet, 'resist', 'resolveMental', extra)).degree) > 0;
  });
  return { ...result, success };
}

export function throwOff(sender: Sheet, contact: Running): Result {
  const result = begin(sender);
  endPowers(
    result,
    result.sheet.running.filter(({ name }) => name === contact.name),
    'thrown-off',
  );
  return result;
}
