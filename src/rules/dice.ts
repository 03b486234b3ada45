/** Something spent on a roll or a hit once it is known, such as a Possibility. */
export interface Spend {
  kind: string;
  /** The purpose of the roll, or the name of the hit. */
  on: string;
}

/**
 * One character's dice. A purpose names a roll within a command, so that when the command
 * runs again with something spent or corrected, that roll gets the faces it had before.
 */
export interface Dice {
  roll(sides: number, purpose: string): number;
  /** The kinds spent on this purpose, in order. */
  spentOn(purpose: string): string[];
}
