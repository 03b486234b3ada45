/** What is needed to match a die with a face that was typed. */
export interface DieHints {
  /** Typed faces may stop short of it, as of damage, and the rest are then drawn. */
  optional?: boolean;
  subtracted?: boolean;
}

/**
 * One character's dice. A purpose names a roll within a command, so that when the command
 * runs again with something spent or corrected, that roll gets the faces it had before.
 */
export interface Dice {
  roll(sides: number, purpose: string, hints?: DieHints): number;
  /** The kinds spent on this purpose, in order. */
  spentOn(purpose: string): string[];
}

/** The same dice, for rolls that typed faces need not cover. */
export function optionalDice(dice: Dice): Dice {
  return { ...dice, roll: (sides, purpose, hints) => dice.roll(sides, purpose, { ...hints, optional: true }) };
}
