// Two actions at once cost one action, and both are harder.

import { withEffect } from '#rules/effects';
import { modifiers, sum, type Term } from '#rules/working';
import { Refusal } from '#text';
import { benefitTerms } from './benefits.ts';
import { SECOND_ACTION, useUp } from './effects.ts';
import type { Run } from './run.ts';
import type { AlternityScene } from './scene.ts';
import type { Sheet } from './sheet.ts';

const FIRST_STEPS = 2;
const SECOND_STEPS = 4;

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
