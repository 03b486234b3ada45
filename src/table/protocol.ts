import type { Options } from '#rules/state';
import type { GameId } from '#store/ids';
import type { Button, Card, Form, Outcome } from '#table/card/card';

export interface Origin {
  serverId: string;
  channelId: string;
  /** The channel that a thread or forum post belongs to. */
  parentId?: string;
  privateThread?: boolean;
  userId: string;
  manager?: boolean;
  /** The largest file that a reply can carry. The host's tools pass `Infinity`, which also lifts the import limit. */
  uploadLimit?: number;
  /** Identifies the reply, so that the front end can check after a restart whether the reply was shown. */
  receipt?: string;
  /** The front end is like a terminal: its user presses a button by typing the button's label. */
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
  /** The answers to the button's form. If they are missing, the bot replies with the form. */
  values?: Options;
}

/** A request is ignored if its `id` has been seen before. */
export interface Request extends Origin {
  id: string;
  /** The timer sends `due` when a game has a reminder or an automatic turn due. */
  input: Typed | Press | { due: GameId };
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
  /** The buttons to show. A terminal also gets the buttons that Discord would hide behind **More**. */
  buttons: ShownButton[];
  /** The labels of the buttons that Discord would show on the card. Present only if the request set `scrollback`. */
  shown?: string[];
  events: { type: string }[];
  private: boolean;
  /** The users to ping. A user who is also in `quiet` is mentioned without an alert. */
  pings?: string[];
  quiet?: string[];
}

export interface Reply extends Pick<Outcome, 'entry' | 'file' | 'erased' | 'board' | 'staleBoards' | 'rescheduled'> {
  ok: boolean;
  /** A public message comes before a private one. */
  messages: Message[];
  /** A form to show instead of the messages, if the front end can. Submitting it presses the button with this `id`. */
  form?: Form & { id: string };
  /** The reply is another page of an existing message. */
  paged?: boolean;
  /** The panel that the choice was picked from, as it now stands. */
  panel?: Message;
  gameId?: GameId;
  /** The nonce of the backup copy that the outbox holds of a reply with pings, until the reply is sent. */
  owed?: string;
}

export type { GameId };
