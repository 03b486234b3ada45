/**
 * One character's dice. A purpose names a roll within a command, so that when the command
 * runs again with something spent or corrected, that roll gets the faces it had before.
 */
export interface Dice {
  roll(sides: number, purpose: string): number;
  /** The kinds spent on this purpose, in order. */
  spentOn(purpose: string): string[];
}
