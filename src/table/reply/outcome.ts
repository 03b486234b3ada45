import type { Call } from '../input/call.ts';
import type { Button } from './button.ts';
import type { Card } from './card.ts';

export interface GameEvent {
  type: string;
}

export interface View {
  card: Card;
  buttons?: Button[];
  events?: GameEvent[];
  /** The call that shows its other pages, where running its own again would do more than that. */
  pages?: Call;
}

/** A failed roll that its character could still pay to improve, or an attack that they could still defend against. */
export interface Chance {
  characterId: number;
  label: string;
  defence?: boolean;
}

export interface Attachment {
  name: string;
  bytes: Uint8Array;
}

/** What a command has to say. Its own view is the whole truth. */
export interface Outcome extends View {
  /** What players see instead, if the truth is for the GM. With `null` they see nothing at all. */
  veiled?: View | null;
  /** Only the user who asked sees it. */
  private?: boolean;
  /** It goes in the journal even if it changed no state and drew no dice. */
  noted?: boolean;
  chances?: Chance[];
  file?: Attachment;
  /** This message becomes the game's board. */
  board?: boolean;
  /** The games whose boards need an edit, for a command that reaches beyond its own. */
  staleBoards?: number[];
  /** Data was deleted, and must not linger on disk. */
  erased?: boolean;
}

/** The GM gets a message of their own only if it says more than the players'. */
export function toldTwice(truth: View, veiled: View): Outcome {
  return { ...truth, veiled: truth.card.lines.join() === veiled.card.lines.join() ? undefined : veiled };
}
