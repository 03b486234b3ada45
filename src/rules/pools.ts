export const MOST_HELD = 999;

/** Points that a character is awarded and spends, such as Possibilities. */
export interface Pool<Sheet> {
  /** As an option spells it. */
  name: string;
  one: string;
  many: string;
  of(sheet: Sheet): number;
  /** The most that this character can hold. */
  most(sheet: Sheet): number;
  holding(sheet: Sheet, points: number): Sheet;
  /** A fresh copy of an NPC has the points that its original has spent. */
  isFullInCopies?: boolean;
}

export function pool<Field extends string, Sheet extends Record<Field, number>>(
  field: Field,
  name: string,
  one: string,
  many = `${one}s`,
  most: (sheet: Sheet) => number = () => MOST_HELD,
): Pool<Sheet> {
  return {
    name,
    one,
    many,
    most,
    of: (sheet) => sheet[field],
    holding: (sheet, points) => ({ ...sheet, [field]: points }),
  };
}
