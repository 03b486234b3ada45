import { memberOf } from '#rules/fight/turns';
import type { Fight } from '#rules/order-of-play';
import type { Interaction } from '#rules/torg/attributes';
import { setDamage, takeFatigue } from '#rules/torg/character/damage';
import { CONDITIONS, imposeCondition, oneRound } from '#rules/torg/conditions';
import type { Check, InteractionResult } from '#rules/torg/events';
import { runOn, type TorgScene } from '#rules/torg/scene';
import type { Settings } from '#rules/torg/settings';
import { isDead, totalShock } from '#rules/torg/sheet';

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

export function readInteraction(
  skill: Interaction,
  margin: number,
  edition: Settings['edition'],
): Pick<Check, 'result' | 'results'> {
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
      imposeCondition(run, result, { round });
      run.events.push({ type: 'effect', name: CONDITIONS[result].name });
    }
  });
}

export const CONFLICT_LINES = ['up', 'stymied', 'fatigued', 'inspiration'] as const;

/** Gives one side the effect of a Torg drama card, such as Fatigued, for the coming round. */
export function giveConflictLine(
  scene: TorgScene,
  previous: Pick<Fight, 'members' | 'round'>,
  side: string,
  line: (typeof CONFLICT_LINES)[number],
): void {
  for (const { id } of previous.members.filter((member) => member.side === side))
    runOn(scene, id, (run) => {
      const { sheet } = run;
      if (isDead(sheet)) return;
      if (line === 'fatigued') takeFatigue(run);
      else if (line !== 'inspiration')
        imposeCondition(run, line, { round: { forFight: true, lastRound: previous.round + 1 } });
      else if (totalShock(sheet.damage) > 0 || sheet.damage.k || sheet.damage.o) {
        run.events.push({ type: 'inspired' });
        setDamage(run, { ...sheet.damage, shock: 0, physicalShock: 0, k: false, o: false });
      }
    });
}
