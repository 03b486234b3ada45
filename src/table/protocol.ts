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
  /** Only those who were invited can see it. */
  privateThread?: boolean;
  userId: string;
  /** The user may manage the server. */
  manager?: boolean;
  /** The largest file that a reply can carry. The host's own commands have `Infinity`, which lifts the limit on imports too. */
  uploadLimit?: number;
  /** Lets the front end find its reply again, after a restart. It is stored only while the reply's pings are owed. */
  receipt?: string;
  /** The front end cannot keep the buttons that it shows, and will ask for them by label. */
  scrollback?: boolean;
  /** Why the bot could not post here of its own accord, and what would mend that. */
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

/** The clock's own request: to do what has fallen due in this game. */
interface Due {
  due: GameId;
}

/** What a front end hands the table. A request with an `id` that was seen before is ignored. */
export interface Request extends Origin {
  id: string;
  input: Typed | Press | Due;
  /** What the command's `file` option refers to. */
  file?: Uint8Array;
  /** Its size, which is known before it is fetched. */
  fileBytes?: number;
}

export interface ShownButton extends Pick<Button, 'label' | 'style' | 'newRow' | 'form' | 'menu'> {
  id: string;
  characterId?: number;
}

export interface Message {
  card: Card;
  /** A public card's are folded behind **More**, unless the front end asked for `scrollback`. */
  buttons: ShownButton[];
  /** Where they are not folded, the labels that would be left on the card. */
  shown?: string[];
  events: { type: string }[];
  private: boolean;
  /** The users whom it notifies, and those of them who want no alert. */
  pings?: string[];
  quiet?: string[];
}

/** What the table hands back. A public message always comes before a private one. */
export interface Reply {
  ok: boolean;
  messages: Message[];
  /** To be shown instead of the messages, where possible. Its answers press the button with this id. */
  form?: Form & { id: string };
  file?: Attachment;
  /** Another page of the message that was pressed. */
  paged?: boolean;
  gameId?: GameId;
  entry?: EntryNumber;
  /** Data was deleted, and must not linger on disk. */
  erased?: boolean;
  /** The first message becomes the game's board. */
  board?: boolean;
  /** The game may now have something to post, or another time at which something falls due. */
  rescheduled?: boolean;
  /** The post that repeats the first message, unless `settlePings` says that its pings were shown. */
  owed?: string;
  /** The games whose boards need an edit. */
  staleBoards?: GameId[];
}

export type { GameId };
