import type { Torg, TorgScene } from '../../src/rules/torg/scene.ts';
import type { Caller } from '../../src/table/index.ts';

export type { Torg, TorgScene };
export type TorgCaller = Caller<Torg>;
