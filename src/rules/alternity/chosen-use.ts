import { kindsOn } from '#rules/reactions';
import { capital } from '#text/names';
import type { AlternityScene } from './scene.ts';

const USES_OFFERED = 3;

/**
 * Some powers have several modes, called uses. Returns the use that was typed, or else the one chosen with a button.
 */
export function chosenUse(scene: AlternityScene, typed: string | undefined): string | undefined {
  return typed ?? kindsOn(scene.reactionsOf(scene.actor), 'use').at(-1);
}

export function offerUses(scene: AlternityScene, names: readonly string[], success: boolean): void {
  for (const kind of names.slice(0, USES_OFFERED))
    scene.offer(scene.actor, { label: capital(kind), kind, on: 'use', could: success ? 'improve' : 'nothing' });
}
