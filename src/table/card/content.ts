import type { EntryNumber, GameId } from '#store/ids';
import type { Call } from '#table/call';
import type { Opening, RequestToGm, Settlement } from '#table/decision';
import type { Button } from './button.ts';
import type { Card } from './card.ts';
import type { Layout } from './phone.ts';

export interface Attachment {
  name: string;
  bytes: Uint8Array;
}

export interface Content {
  card: Card;
  buttons?: Button[];
  events?: { type: string }[];
  pings?: string[];
  opens?: Opening;
  settles?: Settlement;
  /** The card asks a GM to agree to a player's command. */
  request?: RequestToGm;
  /** The card shows the user's open decisions, so no other card need tell of them. */
  listsDecisions?: boolean;
  /** The card has no news but whose turn it is. The bot posts only the last of several such cards. */
  isRoutine?: boolean;
  /** The page buttons run this call. Set it if repeating the user's command would have side effects. */
  pages?: Call;
  /** The entry that the card's **More** button refers to. */
  about?: EntryNumber;
  layout?: Layout;
}

export interface Outcome {
  /** The public message, which the whole channel sees. */
  open?: Content;
  /** A second public message, which says what the command has dropped. */
  dropped?: Content;
  private?: Content;
  /** The command changed nothing, but any dice that it drew stay spent. */
  refused?: boolean;
  pings?: string[];
  entry?: EntryNumber;
  /** A fight is in progress, or this command has just ended one. */
  fighting?: boolean;
  /** The command may have queued a post, or changed when a reminder or a turn is due. */
  rescheduled?: boolean;
  /** The command undid entries. The GM may want to undo more, so the bot plays no turn for an absent player. */
  undoes?: boolean;
  file?: Attachment;
  /** The public message becomes the board, a status card that the bot keeps up to date. */
  board?: boolean;
  /** Other games that the command changed. Their boards need an edit. */
  staleBoards?: GameId[];
  /** Data was deleted, and must not linger on disk. */
  erased?: boolean;
}
