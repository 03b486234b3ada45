import type { Run } from '#rules/alternity/run';
import type { SheetEffect } from '#rules/alternity/sheet';
import { labelOf, withEffect } from '#rules/effects';
import { openScene } from './durability.ts';

/** In a fight, an effect that `isDelayed` counts from the next phase. A power's bonuses always are. */
export function putEffect({ sheet, events, phase }: Run, effect: SheetEffect, isDelayed = Boolean(effect.gives)): void {
  sheet.effects = withEffect(sheet.effects, { ...effect, starting: phase && isDelayed ? true : undefined });
  if (effect.scene) openScene(sheet, {});
  events.push({ type: 'effect', name: labelOf(effect) });
}
