// What a taunt, a trick or another interaction does to its target.

import { memberOf } from '#rules/fight/turns';
import type { Interaction } from '#rules/torg/attributes';
import { takeFatigue } from '#rules/torg/character/damage';
import { CONDITIONS, imposeCondition, oneRound } from '#rules/torg/conditions';
import type { Check, InteractionResult } from '#rules/torg/events';
import { runOn, type TorgScene } from '#rules/torg/scene';
import type { Settings } from '#rules/torg/settings';

/** Each table has three rows, for margins of 0 to 4, 5 to 9 and 10 to 14. */
const TABLES: Record<Settings['edition'], Record<'usual' | 'maneuver', InteractionResult[][]>> = {
  '1.0': {
    usual: [['unskilled'], ['stymied'], ['setback']],
    maneuver: [['unskilled'], ['fatigued'], ['stymied', 'fatigued']],
  },
  '1.5': { usual: [['stymied'], ['unskilled'], ['setback']], maneuver: [['fatigued'], ['stymied'], ['unskilled']] },
};
const AT_15: Record<Interaction, InteractionResult[]> = {
  taunt: ['up', 'setback'],
  trick: ['up', 'setback'],
  intimidation: ['break'],
  'test of wills': ['break'],
  maneuver: ['setback', 'fatigued'],
};
const PLAYERS_CALL = 17;

type Reading = Pick<Check, 'result' | 'results'>;

export function readInteraction(skill: Interaction, margin: number, edition: Settings['edition']): Reading {
  if (margin < 0) return {};
  if (margin >= PLAYERS_CALL) return { result: 'players-call', results: ['players-call'] };
  const column = TABLES[edition][skill === 'maneuver' ? 'maneuver' : 'usual'];
  const results = column[Math.floor(margin / 5)];
  return results ? { result: results[0], results } : { result: 'setback', results: AT_15[skill] };
}

/** Only the results Fatigued, Unskilled and Stymied change the sheet. The GM narrates the others. */
export function landInteraction(scene: TorgScene, id: number, results: readonly InteractionResult[]): void {
  const round = oneRound(scene.read('fight'), memberOf(scene, id)?.side);
  runOn(scene, id, (run) => {
    for (const result of results) {
      if (result === 'fatigued') takeFatigue(run);
      if (result !== 'unskilled' && result !== 'stymied') continue;
      imposeCondition(run, result, round);
      run.events.push({ type: 'effect', name: CONDITIONS[result].name });
    }
  });
}
