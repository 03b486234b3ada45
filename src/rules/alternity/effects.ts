import { labelOf, withEffect } from '#rules/effects';
import type { Term } from '#rules/working';
import type { Edition } from './edition.ts';
import { openScene, type Result, type Run } from './run.ts';
import type { SheetEffect } from './sheet.ts';
import { sameSkill } from './skills.ts';
import { DEGREES, type Degree } from './steps.ts';

// Being taunted, being helped and having a second action are effects that wait for one check.
export const TAUNTED = { name: 'Taunted', kind: 'taunted' };
export const HELPED = { name: 'Helped', kind: 'helped' };
export const SECOND_ACTION = { name: 'Second action', kind: 'second-action' };

/** The steps that an assistant gives, by degree from Critical Failure to Amazing. */
const HELP_STEPS = [2, 1, -1, -2, -3];

/** In a fight, an effect that `isDelayed` counts from the next phase. A power's bonuses always are. */
export function putEffect({ sheet, events, phase }: Run, effect: SheetEffect, isDelayed = Boolean(effect.gives)): void {
  sheet.effects = withEffect(sheet.effects, { ...effect, starting: phase && isDelayed ? true : undefined });
  if (effect.scene) openScene(sheet, {});
  events.push({ type: 'effect', name: labelOf(effect) });
}

/** Ends the effects of this kind that have begun, and returns their steps. `broad` is the check's broad skill. */
export function useUp({ sheet }: Result, { kind }: Pick<SheetEffect, 'kind'>, broad = ''): Term[] {
  const due = sheet.effects.filter((one) => one.kind === kind && !one.starting && sameSkill(one.on ?? broad, broad));
  if (due.length > 0) sheet.effects = sheet.effects.filter((one) => !due.includes(one));
  return due.map(({ name, steps = 0, covert }) => ({ label: name.toLowerCase(), value: steps, unseen: covert }));
}

export function isTaunt(skill: string | undefined, edition: Edition): boolean {
  return edition === 'aaa' && skill !== undefined && sameSkill(skill, 'taunt');
}

export function helpSteps(degree: Degree): number {
  return HELP_STEPS[DEGREES.indexOf(degree)] ?? 0;
}
