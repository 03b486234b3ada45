import { startRound } from '../../fight/rounds.ts';
import type { Fight } from '../../order-of-play.ts';
import { check, skillCheckSpec } from '../check.ts';
import type { Run } from '../run.ts';
import type { AlternityScene } from '../scene.ts';
import { runOn } from '../scene.ts';
import { strengthOf } from '../steps.ts';
import { PHASES } from '../time.ts';
import { SURPRISE } from './fight-rules.ts';

/** Those `atRisk` roll Awareness. If any fail, everyone else has one action before the first round. */
export function openFight(
  scene: AlternityScene,
  opening: Omit<Fight, 'usual' | 'stages'>,
  atRisk: readonly number[],
): void {
  const fight = { ...opening, usual: [...PHASES], stages: [SURPRISE] };
  const isSurprised = (run: Run): boolean =>
    run.sheet.unconscious ||
    strengthOf(check(run, skillCheckSpec(run.sheet, 'surprise', 'Awareness-intuition')).degree) === 0;
  const members = fight.members.map((one) => ({
    ...one,
    actions: Number(!(atRisk.includes(one.id) && runOn(scene, one.id, isSurprised))),
  }));
  if (members.every(({ actions }) => actions > 0)) startRound(scene, fight);
  else scene.write({ fight: { ...fight, members } });
}
