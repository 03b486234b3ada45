import type { EntryNumber, GameId } from '#store/ids';
import type { Call } from '#table/call';
import type { Button } from './button.ts';
import type { Card } from './card.ts';
import type { Layout } from './layout.ts';

export interface Attachment {
  name: string;
  bytes: Uint8Array;
}

/** One message, worded from one view. */
export interface Content {
  card: Card;
  buttons?: Button[];
  events?: { type: string }[];
  /** The users whom it concerns enough to notify, if it is posted. */
  pings?: string[];
  /** Its entry waits for the GM's answer, or is one. */
  awaitsGm?: number;
  answers?: { entry?: EntryNumber; upTo?: EntryNumber; whispersOf?: number };
  /** The call that shows its other pages, where running its own again would do more than that. */
  pages?: Call;
  /** The entry that its **More** is about. */
  about?: EntryNumber;
  layout?: Layout;
}

/** What a command has to say. */
export interface Outcome {
  /** For the channel. */
  open?: Content;
  /** For the user who asked, and nobody else. */
  private?: Content;
  /** Nothing was changed, though dice may have been drawn and kept. */
  refused?: boolean;
  /** The users who must answer it. */
  pings?: string[];
  entry?: EntryNumber;
  /** There is a fight, or there was until now. */
  fighting?: boolean;
  /** The game may now have something to post, or another time at which something falls due. */
  rescheduled?: boolean;
  /** It takes entries back, and a GM who does that may not have finished. */
  undoes?: boolean;
  file?: Attachment;
  /** The open message becomes the game's board. */
  board?: boolean;
  /** The games whose boards need an edit, for a command that reaches beyond its own. */
  staleBoards?: GameId[];
  /** Data was deleted, and must not linger on disk. */
  erased?: boolean;
}
