import { z } from 'zod';
import type { EntryNumber, GameId } from '#store/ids';
import { type Call, type CallFields, callTo, type Declaration, type SomeOf } from '#table/call';
import type { Opening, RequestToGm, Settlement } from '#table/decision';
import { Refusal } from '#text';

export const cardSchema = z.object({
  title: z.string(),
  tone: z.enum(['success', 'failure', 'harm', 'warning', 'info']),
  /** Each string may contain line breaks. A string is split across pages only if it is longer than a page. */
  lines: z.array(z.string()),
  /** The footer is plain text, and must not contain user input. */
  footer: z.string().optional(),
  /** A short summary of the result, for lists that show a card's title without its lines. */
  outcome: z.string().optional(),
  /** What a button calls the action, if the title will not do, such as “Boss’s attack”. */
  subject: z.string().optional(),
});
export type Card = z.infer<typeof cardSchema>;
export type Tone = Card['tone'];

export interface Field<Name = string> {
  name: Name;
  label: string;
  /** An example, which the empty field shows. */
  hint?: string;
  /** A sentence under the label. */
  help?: string;
  /** The text that the field starts with. */
  value?: string;
  required?: boolean;
  /** The field takes several lines of text, up to this many characters. */
  paragraph?: number;
}

/** A form's answers become a command's options. `Name` is the union of the options' names. */
export interface Form<Name = string> {
  title: string;
  fields: Field<Name>[];
}

/** The call runs as the user who presses the button, so the command's own permission check applies. */
export interface Button {
  label: string;
  style?: 'primary' | 'danger';
  call: Call;
  form?: Form;
  /**
   * By default a button works once. With `each` it works once per user, and with `always` it has no limit.
   * With `settles`, one press uses up all the card's buttons.
   */
  reuse?: 'each' | 'always' | 'settles';
  gmOnly?: boolean;
  /** The button stops working once a later entry changes any of these keys of the game's state. */
  watch?: string[];
  /** The first entry that `watch` applies to. The default is the entry that follows the button's card. */
  watchFrom?: number;
  /** The heading of a drop-down list. All buttons with the same heading become the choices of that list. */
  menu?: string;
  /** For a choice in a private panel's list, the call that draws the panel again once the choice has run. */
  redraw?: Call;
  newRow?: boolean;
  /** A crowded card hides some buttons behind **More**. A `first` button is never hidden, and a `more` one always. */
  place?: 'first' | 'more';
  /** If a crowded card has no room for the button, it stays on the card, in a drop-down list with this heading. */
  overflow?: string;
  /** On a public card, buttons that differ only in their character are merged into one button with this label. */
  sharedLabel?: string;
  /** The kind of button. A card may omit all buttons of one kind, such as reactions. */
  purpose?: 'reaction' | 'rest' | 'upkeep' | 'drop' | 'pool' | 'more' | 'take-back';
}

type Extras<Taken> = Omit<Button, 'label' | 'call' | 'form'> & { form?: Form<keyof Taken & string>; call?: CallFields };

export function button<Taken>(
  label: string,
  command: Declaration<Taken>,
  options?: SomeOf<Taken>,
  extras: Extras<NoInfer<Taken>> = {},
): Button {
  return { label, ...extras, call: callTo(command, options, extras.call) };
}

interface QuestionOptions {
  /** A GM must answer. The question is then posted to the whole channel, and becomes an open decision. */
  request?: RequestToGm;
  /** Opens the first button's form immediately, if the front end supports forms. */
  opensForm?: boolean;
  /** The call that shows the question's other pages. */
  pages?: Call;
}

/** A refusal with buttons that let the user continue. Like any refusal, it changes nothing. */
export class Question extends Refusal {
  constructor(
    message: string,
    readonly buttons: Button[],
    readonly manner: QuestionOptions = {},
  ) {
    super(message);
  }
}

/** The button has expired, has been used, or no longer fits the state of the game. */
export class Stale extends Refusal {}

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

export interface Layout {
  /** How many characters the card is about, such as a roll's targets. */
  count: number;
  /** The lines that may be left to **More**, most important first. An item of several lines stays or goes whole. */
  spare(): string[];
}
