// Being taunted, being helped and having a second action are effects that wait for one check.

import { labelOf, withEffect } from '#rules/effects';
import { modifiers, sum, type Term } from '#rules/working';
import { Refusal } from '#text';
import { benefitTerms } from './benefits.ts';
import type { Edition } from './edition.ts';
import { openScene, type Result, type Run } from './run.ts';
import type { AlternityScene } from './scene.ts';
import type { Sheet, SheetEffect } from './sheet.ts';
import { sameSkill } from './skills.ts';
import { DEGREES, type Degree } from './steps.ts';

export const TAUNTED = { name: 'Taunted', kind: 'taunted' };
export const HELPED = { name: 'Helped', kind: 'helped' };
export const SECOND_ACTION = { name: 'Second action', kind: 'second-action' };

/** The steps that an assistant gives, by degree from Critical Failure to Amazing. */
const HELP_STEPS = [2, 1, -1, -2, -3];
/** Two actions at once cost one action, and both are harder. */
const FIRST_STEPS = 2;
const SECOND_STEPS = 4;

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

export function hasSecondAction({ effects }: Sheet): boolean {
  return effects.some(({ kind }) => kind === SECOND_ACTION.kind);
}

export function requireNoSecondAction({ actors }: AlternityScene): void {
  const busy = actors.find(({ sheet }) => hasSecondAction(sheet));
  if (busy)
    throw new Refusal(
      `The second of ${busy.name}’s two actions must be an attack or a skill check. Pick one in /act, or give it up with /fight pass.`,
    );
}

/**
 * Returns the steps on an action that takes the character's turn. If it is the first of two, the second is put on the
 * sheet. `busy` is the penalty that the first leaves on the second. A benefit for the first's `skill` takes that in.
 */
export function stepsForTwoActions(scene: AlternityScene, run: Run, others = 0, { skill = '', busy = 0 } = {}): Term[] {
  if (hasSecondAction(run.sheet)) return useUp(run, SECOND_ACTION);
  if (!others) return [];
  const fight = scene.read('fight');
  const easing = benefitTerms(run.sheet, run.edition, 'twoActions', [skill]);
  const steps = SECOND_STEPS + sum(easing) - (easing.length > 0 ? busy : 0);
  const lastTurn = fight && { round: fight.round, stage: fight.stage };
  if (lastTurn) run.sheet.effects = withEffect(run.sheet.effects, { ...SECOND_ACTION, steps, lastTurn });
  return [...modifiers({ 'first of two actions': FIRST_STEPS }), ...easing];
}
