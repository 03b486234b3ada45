import type { Scene } from '../../src/rules/scene.ts';
import type { Character } from '../../src/rules/state.ts';
import { type Torg, worldWith } from '../../src/rules/torg/mechanics.ts';
import type { World } from '../../src/rules/torg/run.ts';
import type { Caller } from '../../src/table/action.ts';

export type { Torg };
export type TorgScene = Scene<Torg>;
export type TorgCaller = Caller<Torg>;

export function worldOf(scene: TorgScene, who: Character<Torg>): World {
  return worldWith(scene.dice(who), scene.read('settings'));
}
