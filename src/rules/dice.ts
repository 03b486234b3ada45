/** What is needed to match a die with a face that was typed. */
export interface DieHints {
  /** Typed faces may stop short of it, as of damage, and the rest are then drawn. */
  optional?: boolean;
  /** The die's size would tell a secret, even where the action is an open one. */
  hidden?: boolean;
  subtracted?: boolean;
}

/**
 * One character's dice. A purpose is the id of a roll within a command, so that when the command runs again with
 * something spent or corrected, that roll gets the faces that it had. Purposes are stored, so none is ever reworded.
 */
export interface Dice {
  roll(sides: number, purpose: string, hints?: DieHints): number;
}

/** The same dice, for rolls that typed faces need not cover. */
export function optionalDice(dice: Dice): Dice {
  return { roll: (sides, purpose, hints) => dice.roll(sides, purpose, { ...hints, optional: true }) };
}

/** The purpose of a further roll of one kind, counting from 0. */
export function nth(purpose: string, ordinal = 0): string {
  return ordinal > 0 ? `${purpose}#${ordinal + 1}` : purpose;
}

/** The purpose of a roll that falls due again and again. */
export function inRound(purpose: string, round: number): string {
  return `${purpose}@${round}`;
}

/** The purpose of a roll that belongs to another, such as a check's situation die. */
export function partOf(purpose: string, part: string): string {
  return `${part}:${purpose}`;
}

/** The reverse of `partOf`. Any other purpose comes back as it is. */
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
