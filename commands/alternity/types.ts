import type { Alternity, AlternityScene } from '#rules/alternity/scene';
import type { Caller } from '#table';

export type { Alternity, AlternityScene };
export type AlternityCaller = Caller<Alternity>;
