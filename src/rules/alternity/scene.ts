import { memberOf } from '../fight/turns.ts';
import type { Scene } from '../scene.ts';
import type { Character } from '../state.ts';
import { begin, sum } from '../working.ts';
import type { Power } from './disciplines.ts';
import type { Event } from './events.ts';
import type { RuleDice, Run } from './run.ts';
import { worldWith } from './run.ts';
import type { SeenEvent } from './secrecy.ts';
import type { Sheet } from './sheet.ts';
import { dazedSteps } from './sheet.ts';
import { PHASES } from './time.ts';

export type Alternity = { sheet: Sheet; power: Power; event: Event; seenEvent: SeenEvent };
export type AlternityScene = Scene<Alternity>;

export function worldOf(scene: AlternityScene, who: Character<Alternity>): RuleDice {
  const world = worldWith(scene.dice(who), scene.read('settings'));
  const fight = scene.read('fight');
  // A surprise comes just before a round, as a Marginal phase does.
  if (fight && memberOf(scene, who.id))
    world.phase = PHASES.find((phase) => phase === fight.stages[fight.stage]) ?? 'marginal';
  return world;
}

/** Runs a rule on a character as they now are, and stores the result. */
export function runOn<Value>(scene: AlternityScene, id: number, rule: (run: Run) => Value): Value {
  const who = scene.character(id);
  const run = { dice: worldOf(scene, who), ...begin(who.sheet) };
  const { sheet, dice } = run;
  const holds = dice.phase && !sheet.unconscious && !sheet.asPhaseBegan;
  if (holds) sheet.asPhaseBegan = dazedSteps(sheet, dice.undazed);
  const value = rule(run);
  if (holds && !sheet.unconscious && sum(sheet.asPhaseBegan ?? []) === sum(dazedSteps(sheet, dice.undazed)))
    sheet.asPhaseBegan = undefined;
  scene.apply(who, run);
  return value;
}
