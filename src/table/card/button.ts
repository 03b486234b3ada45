import { type Call, type CallFields, callTo, type Declaration, type SomeOf } from '#table/call';
import type { RequestToGm } from '#table/decision';
import { Refusal } from '#text';

export const CHOICES_IN_A_MENU = 25;
/** Fifteen buttons fill three of Discord's five rows, and leave two rows for drop-down lists. */
export const BUTTONS_BESIDE_MENUS = 15;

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

type ButtonExtras<Taken> = Omit<Button, 'label' | 'call' | 'form'> & {
  form?: Form<keyof Taken & string>;
  call?: CallFields;
};

export function button<Taken>(
  label: string,
  command: Declaration<Taken>,
  options?: SomeOf<Taken>,
  extras: ButtonExtras<NoInfer<Taken>> = {},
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
