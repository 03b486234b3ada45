// Being taunted, being helped and having a second action are effects that wait for one check.

import type { Term } from '#rules/working';
import type { Result } from './run.ts';
import type { SheetEffect } from './sheet.ts';
import { sameSkill } from './skills.ts';

export const TAUNTED = { name: 'Taunted', kind: 'taunted' };
export const HELPED = { name: 'Helped', kind: 'helped' };
export const SECOND_ACTION = { name: 'Second action', kind: 'second-action' };

/** Ends the effects of this kind that have begun, and returns their steps. `broad` is the check's broad skill. */
export function useUp({ sheet }: Result, { kind }: Pick<SheetEffect, 'kind'>, broad = ''): Term[] {
  const due = sheet.effects.filter((one) => one.kind === kind && !one.starting && sameSkill(one.on ?? broad, broad));
  if (due.length > 0) sheet.effects = sheet.effects.filter((one) => !due.includes(one));
  return due.map(({ name, steps = 0, covert }) => ({ label: name.toLowerCase(), value: steps, unseen: covert }));
}
