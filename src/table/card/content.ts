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
  /** The users to ping if the message is posted. */
  pings?: string[];
  /** `awaitsGm` is the character who now waits for the GM's answer. `answers` names the requests that this answers. */
  awaitsGm?: number;
  answers?: { entry?: EntryNumber; upTo?: EntryNumber; whispersOf?: number };
  /** The call that shows the other pages, for a command that must not be run a second time. */
  pages?: Call;
  /** The entry that the card's **More** button refers to. */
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
  /** The users whom the open message pings. */
  pings?: string[];
  entry?: EntryNumber;
  /** A fight is in progress, or this command has just ended one. */
  fighting?: boolean;
  /** The game may have a new post to send, or a new time at which something is due. */
  rescheduled?: boolean;
  /** The command undid entries. The GM may have more to undo, so the bot plays no turn straight afterwards. */
  undoes?: boolean;
  file?: Attachment;
  /** The open message becomes the game's board. */
  board?: boolean;
  /** The games whose boards need an edit, for a command that changes games other than the channel's. */
  staleBoards?: GameId[];
  /** Data was deleted, and must not linger on disk. */
  erased?: boolean;
}
