import type { Torg, TorgScene } from '#rules/torg/scene';
import type { Caller } from '#table';

export type { Torg, TorgScene };
export type TorgCaller = Caller<Torg>;
