import type { Scene } from '../scene.ts';
import type { Character } from '../state.ts';
import type { Power } from './disciplines.ts';
import type { Event } from './events.ts';
import type { Run, World } from './run.ts';
import { begin, worldWith } from './run.ts';
import type { Sheet } from './sheet.ts';

export type Alternity = { sheet: Sheet; power: Power; event: Event };
export type AlternityScene = Scene<Alternity>;

export function worldOf(scene: AlternityScene, who: Character<Alternity>): World {
  return worldWith(scene.dice(who), scene.read('settings'));
}

/** Runs a rule on a character as they now are, and stores the result. */
export function runOn<Value>(scene: AlternityScene, id: number, rule: (run: Run) => Value): Value {
  const who = scene.character(id);
  const run = { dice: worldOf(scene, who), ...begin(who.sheet) };
  const value = rule(run);
  scene.apply(who, run);
  return value;
}
