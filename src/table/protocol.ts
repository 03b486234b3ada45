import { Refusal } from '../rules/refusal.ts';
import type { Options } from './input/call.ts';
import type { Button, Form } from './reply/button.ts';
import type { Card } from './reply/card.ts';
import type { Attachment, GameEvent } from './reply/outcome.ts';

export const UPLOAD_LIMIT = 10 * 1024 * 1024;

/** For a front end to call before it reads a file. */
export function requireUploadable(bytes: number): void {
  if (bytes > UPLOAD_LIMIT) throw new Refusal('That file is over the limit of 10 MiB. Use a smaller one.');
}

/** Who is asking, and where. */
export interface Origin {
  serverId: string;
  channelId: string;
  /** The channel that a thread or forum post belongs to. */
  parentId?: string;
  userId: string;
  /** The user may manage the server. */
  manager?: boolean;
  uploadLimit?: number;
}

export interface Typed {
  command: string;
  /** A file is base64. */
  options: Options;
}

export interface Press {
  button: string;
  /** The answers to the button's form. Without them, the reply is the form. */
  values?: Options;
}

/** What a front end hands the table. A request with an `id` that was seen before is ignored. */
export interface Request extends Origin {
  id: string;
  input: Typed | Press;
}

export interface ShownButton extends Pick<Button, 'label' | 'style' | 'newRow' | 'form'> {
  id: string;
}

export interface Message {
  card: Card;
  buttons: ShownButton[];
  events: GameEvent[];
  private: boolean;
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
  gameId?: number;
  entry?: number;
  /** Data was deleted, and must not linger on disk. */
  erased?: boolean;
  /** The first message becomes the game's board. */
  board?: boolean;
  /** The games whose boards need an edit. */
  staleBoards?: number[];
}

export interface Choice {
  name: string;
  value: string | number;
}
