import { check, skillCheckSpec } from '#rules/alternity/check';
import type { Run } from '#rules/alternity/run';
import { type AlternityScene, runOn } from '#rules/alternity/scene';
import { strengthOf } from '#rules/alternity/steps';
import { PHASES } from '#rules/alternity/time';
import { startRound } from '#rules/fight/rounds';
import type { Fight } from '#rules/order-of-play';
import { SURPRISE } from './fight-rules.ts';

/** Each character in `atRisk` rolls Awareness. If anyone is surprised, the others get one action before round 1. */
export function openFight(
  scene: AlternityScene,
  opening: Omit<Fight, 'usual' | 'stages'>,
  atRisk: readonly number[],
): void {
  const fight = { ...opening, usual: [...PHASES], stages: [SURPRISE] };
  const isSurprised = (run: Run): boolean =>
    run.sheet.unconscious ||
    strengthOf(check(run, skillCheckSpec(run, 'surprise', 'Awareness-intuition')).degree) === 0;
  const members = fight.members.map((one) => ({
    ...one,
    actions: atRisk.includes(one.id) && runOn(scene, one.id, isSurprised) ? 0 : 1,
  }));
  if (members.every(({ actions }) => actions > 0)) startRound(scene, fight);
  else scene.write({ fight: { ...fight, members } });
}
