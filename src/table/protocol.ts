import type { Options } from '#rules/state';
import type { EntryNumber, GameId } from '#store/ids';
import type { Button, Form } from './card/button.ts';
import type { Card } from './card/card.ts';
import type { Attachment } from './card/content.ts';

/** Who is asking, and where. */
export interface Origin {
  serverId: string;
  channelId: string;
  /** The channel that a thread or forum post belongs to. */
  parentId?: string;
  /** The channel is a thread that only invited users can see. */
  privateThread?: boolean;
  userId: string;
  /** The user may manage the server. */
  manager?: boolean;
  /** The largest file that a reply can carry. The host's tools pass `Infinity`, which also lifts the import limit. */
  uploadLimit?: number;
  /** Lets the front end find its reply after a restart. It is stored only until the reply's pings are delivered. */
  receipt?: string;
  /** The front end cannot keep the buttons that it shows, and will ask for them by label. */
  scrollback?: boolean;
  /** Why the bot cannot post in this channel unprompted, and how to fix that. */
  obstacle?: string;
}

export interface Typed {
  command: string;
  options: Options;
}

export interface Press {
  button: string;
  /** The answers to the button's form. Without them, the reply is the form. */
  values?: Options;
}

/** A request from the timer, to send the reminders and play the turns that are due in this game. */
interface Due {
  due: GameId;
}

/** What a front end hands the table. A request with an `id` that was seen before is ignored. */
export interface Request extends Origin {
  id: string;
  input: Typed | Press | Due;
  /** The contents of the file that the command's `file` option refers to. */
  file?: Uint8Array;
  /** The file's size, which is known before the file is fetched. */
  fileBytes?: number;
}

export interface ShownButton extends Pick<Button, 'label' | 'style' | 'newRow' | 'form' | 'menu'> {
  id: string;
  characterId?: number;
}

export interface Message {
  card: Card;
  /** On a public card, extra buttons are folded behind **More**, unless the front end asked for `scrollback`. */
  buttons: ShownButton[];
  /** With `scrollback`, the labels of the buttons that folding would have left on the card. */
  shown?: string[];
  events: { type: string }[];
  private: boolean;
  /** The users whom the message pings. Those who are also in `quiet` want the mention without an alert. */
  pings?: string[];
  quiet?: string[];
}

/** What the table hands back. A public message always comes before a private one. */
export interface Reply {
  ok: boolean;
  messages: Message[];
  /** A form to show in place of the messages, if the front end can. Submitting it presses the button with this id. */
  form?: Form & { id: string };
  file?: Attachment;
  /** The reply is another page of the message whose button was pressed. */
  paged?: boolean;
  gameId?: GameId;
  entry?: EntryNumber;
  /** Data was deleted, and must not linger on disk. */
  erased?: boolean;
  /** The first message becomes the game's board. */
  board?: boolean;
  /** The game may have a new post to send, or a new time at which something is due. */
  rescheduled?: boolean;
  /** The nonce of a copy of the first message, which is posted unless `settlePings` confirms that its pings arrived. */
  owed?: string;
  /** The games whose boards need an edit. */
  staleBoards?: GameId[];
}

export type { GameId };
