import { capital } from '../../../text/names.ts';
import type { Effect } from '../../effects.ts';
import { effectOfKind, withEffect } from '../../effects.ts';
import { memberOf } from '../../fight/turns.ts';
import type { Fight } from '../../order-of-play.ts';
import type { Interaction } from '../attributes.ts';
import { setDamage, takeFatigue } from '../character/damage.ts';
import type { Check, InteractionResult } from '../events.ts';
import type { Run } from '../run.ts';
import type { TorgScene } from '../scene.ts';
import { runOn } from '../scene.ts';
import type { Settings } from '../settings.ts';
import { isDead, totalShock } from '../sheet.ts';

// What a taunt, a trick, an intimidation, a test of wills or a maneuver does, and a drama card's conflict line.

/** By edition, the results of a margin of 0, of 5 and of 10. */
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
  const results = TABLES[edition][skill === 'maneuver' ? 'maneuver' : 'usual'][Math.floor(margin / 5)];
  return results ? { result: results[0], results } : { result: 'setback', results: AT_15[skill] };
}

/** "One round" ends with this round if the hindered side has yet to begin, and otherwise with the next. */
export function oneRound(
  fight: Fight | null,
  hindered: string | undefined,
): Pick<Effect, 'dueIn' | 'lastRound' | 'forFight'> {
  if (!fight) return { dueIn: 1 };
  return { forFight: true, lastRound: fight.round + Number(fight.stages.indexOf(hindered ?? '') <= fight.stage) };
}

function hinder(
  { sheet, settings }: Run,
  kind: 'unskilled' | 'stymied' | 'up',
  timer: ReturnType<typeof oneRound>,
): void {
  const losesAdds = (kind === 'unskilled' && settings.edition === '1.5') || undefined;
  const old = effectOfKind(sheet, kind);
  const isShorter = (old?.lastRound ?? 0) > (timer.lastRound ?? Infinity);
  if (!isShorter) sheet.effects = withEffect(sheet.effects, { name: capital(kind), kind, losesAdds, ...timer });
}

/** The bot applies three of the results. The rest are the GM's to tell. */
export function landInteraction(scene: TorgScene, id: number, results: readonly InteractionResult[]): void {
  const timer = oneRound(scene.read('fight'), memberOf(scene, id)?.side);
  runOn(scene, id, (run) => {
    for (const result of results) {
      if (result === 'fatigued') takeFatigue(run);
      if (result !== 'unskilled' && result !== 'stymied') continue;
      hinder(run, result, timer);
      run.events.push({ type: 'effect', name: capital(result) });
    }
  });
}

export const CONFLICT_LINES = ['up', 'stymied', 'fatigued', 'inspiration'] as const;

/** What a side gets for the round that is about to start. */
export function giveConflictLine(
  scene: TorgScene,
  last: Pick<Fight, 'members' | 'round'>,
  side: string,
  line: (typeof CONFLICT_LINES)[number],
): void {
  for (const { id } of last.members.filter((member) => member.side === side))
    runOn(scene, id, (run) => {
      const { sheet } = run;
      if (isDead(sheet)) return;
      if (line === 'fatigued') takeFatigue(run);
      else if (line !== 'inspiration') hinder(run, line, { forFight: true, lastRound: last.round + 1 });
      else if (totalShock(sheet.damage) > 0 || sheet.damage.k || sheet.damage.o) {
        run.events.push({ type: 'inspired' });
        setDamage(run, { ...sheet.damage, shock: 0, physicalShock: 0, k: false, o: false });
      }
    });
}
