import { lookUp } from '#text';
import type { Options } from './state.ts';

export const MOST_HELD = 999;

export interface Pool<Sheet> {
  /** The name of the pool's command option, such as `last-resort`. */
  name: string;
  one: string;
  many: string;
  of(sheet: Sheet): number;
  most(sheet: Sheet, settings: Options): number;
  holding(sheet: Sheet, points: number): Sheet;
  /** Makes any further change that an award of these points brings. */
  awarded?(sheet: Sheet, points: number, settings: Options): Sheet;
  /** If true, a copy of an NPC starts with this pool full, even if the original has spent some of it. */
  isFullInCopies?: boolean;
}

export function pool<Field extends string, Sheet extends Record<Field, number>>(
  field: Field,
  name: string,
  one: string,
  many = `${one}s`,
  most: (sheet: Sheet) => number = () => MOST_HELD,
): Pool<Sheet> {
  const holding = (sheet: Sheet, points: number): Sheet => ({ ...sheet, [field]: points });
  return { name, one, many, most, of: (sheet) => sheet[field], holding };
}

export function poolNamed<Sheet>(pools: readonly Pool<Sheet>[], name: string): Pool<Sheet> {
  return lookUp(pools, name, { what: 'kind of points' });
}
