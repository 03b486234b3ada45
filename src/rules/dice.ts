/** What is needed to match a die with a face that was typed. */
export interface DieHints {
  /** The user need not type a face for this die, as for damage. If they do not, the bot rolls it. */
  optional?: boolean;
  /** The die's size would reveal a secret, so the die is hidden even in a public action. */
  hidden?: boolean;
  subtracted?: boolean;
}

/**
 * One character's dice. A purpose names a roll within a command, so that the roll keeps its faces when a reaction or
 * a correction runs the command again. Purposes are stored, so they must never be renamed.
 */
export interface Dice {
  roll(sides: number, purpose: string, hints?: DieHints): number;
}

/** The same dice, with every roll marked as `optional`. */
export function optionalDice(dice: Dice): Dice {
  return { roll: (sides, purpose, hints) => dice.roll(sides, purpose, { ...hints, optional: true }) };
}

/** Numbers the purposes of several rolls of one kind: `hit`, `hit#2`, `hit#3`. `ordinal` counts from 0. */
export function nth(purpose: string, ordinal = 0): string {
  return ordinal > 0 ? `${purpose}#${ordinal + 1}` : purpose;
}

/** The purpose of a roll that recurs, such as upkeep, in one given round. */
export function inRound(purpose: string, round: number): string {
  return `${purpose}@${round}`;
}

/** The purpose of a roll that belongs to another, such as a check's situation die. */
export function partOf(purpose: string, part: string): string {
  return `${part}:${purpose}`;
}

/** The reverse of `partOf`. A purpose that does not start with this part is returned unchanged. */
export function wholeOf(purpose: string, part: string): string {
  return purpose.startsWith(`${part}:`) ? purpose.slice(part.length + 1) : purpose;
}

export function purposeInWords(purpose: string): string {
  return purpose
    .replace(/@\d+/, '')
    .replaceAll(':', ' of ')
    .replace(/[-#]/g, ' ')
    .replace(/\baction\b/, 'the action');
}
