import type { Alternity, AlternityScene } from '../../src/rules/alternity/scene.ts';
import type { Caller } from '../../src/table/index.ts';

export type { Alternity, AlternityScene };
export type AlternityCaller = Caller<Alternity>;
