/**
 * One character's dice. A purpose names a roll within a command, so that when the command
 * runs again with something spent or corrected, that roll gets the faces it had before.
 */
export interface Dice {
  /** Typed faces may stop short of an `optional` die, such as damage, and the rest are then drawn. */
  roll(sides: number, purpose: string, optional?: boolean): number;
  /** The kinds spent on this purpose, in order. */
  spentOn(purpose: string): string[];
}
