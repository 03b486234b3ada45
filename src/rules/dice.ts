export interface DieHints {
  /** If the user types no face for this die, the bot rolls it. Damage dice are an example. */
  optional?: boolean;
  /** Players never see this die, because its number of sides would reveal a secret. */
  hidden?: boolean;
  subtracted?: boolean;
  /** The die picks one of these, such as a card. It is never typed, and a replay picks the same one if it can. */
  among?: readonly string[];
}

/** One character's dice. Replays look faces up by their stored `purpose`, so never rename a purpose. */
export interface Dice {
  roll(sides: number, purpose: string, hints?: DieHints): number;
}

export function optionalDice(dice: Dice): Dice {
  return { roll: (sides, purpose, hints) => dice.roll(sides, purpose, { ...hints, optional: true }) };
}

/** Gives each of several similar rolls its own name: `hit`, `hit#2`, `hit#3`. `ordinal` counts from 0. */
export function nth(purpose: string, ordinal = 0): string {
  return ordinal > 0 ? `${purpose}#${ordinal + 1}` : purpose;
}

/** Adds the round's number to the name of a roll, so that a replay can tell one round's roll from the next. */
export function inRound(purpose: string, round: number): string {
  return `${purpose}@${round}`;
}

export function isInRound(purpose: string): boolean {
  return purpose.includes('@');
}

/** Names one die within a roll, such as a check's situation die. */
export function partOf(purpose: string, part: string): string {
  return `${part}:${purpose}`;
}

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
