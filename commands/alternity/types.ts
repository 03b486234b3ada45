import type { Alternity } from '../../src/rules/alternity/mechanics.ts';
import type { Scene } from '../../src/rules/scene.ts';
import type { Caller } from '../../src/table/action.ts';

export type { Alternity };
export type AlternityScene = Scene<Alternity>;
export type AlternityCaller = Caller<Alternity>;
