import type { Call } from '#table/call';
import { callTo, type Declaration, type SomeOf } from '#table/declaration';
import { Refusal } from '#text/refusal';

export interface Field<Name = string> {
  /** The option that the field fills. */
  name: Name;
  label: string;
  hint?: string;
  required?: boolean;
  /** It takes several lines, up to this many characters. */
  paragraph?: number;
}

/** `Name` is an option of the command that gets the answers. */
export interface Form<Name = string> {
  title: string;
  fields: Field<Name>[];
}

/** A call that waits for a press. It runs as whoever presses, so the command's own permission check applies. */
export interface Button {
  label: string;
  style?: 'primary' | 'danger';
  call: Call;
  form?: Form;
  /** A button works once, unless it works once for `each` user, or `always`. One that `settles` spends its whole card. */
  reuse?: 'each' | 'always' | 'settles';
  gmOnly?: boolean;
  /** Keys of the game's state. If a later entry touches one, the button is stale. */
  watch?: string[];
  /** Buttons with the same `menu` are the choices of one list, and that is its heading. */
  menu?: string;
  /** Starts a row. */
  newRow?: boolean;
  /** On a public card, it keeps its place `first` when there are too many, or always lies behind **More**. */
  place?: 'first' | 'more';
  /** On a public card, one button with this label stands for all that differ only in their character. */
  sharedLabel?: string;
  /** What the button does, for the cards that leave some of these out. */
  purpose?: 'reaction' | 'rest' | 'upkeep' | 'drop' | 'more';
}

/** All of a button but its label and its command, with the call's own fields, such as `characterId`, in `call`. */
export type ButtonExtras<Taken> = Omit<Button, 'label' | 'call' | 'form'> & {
  form?: Form<keyof Taken & string>;
  call?: Omit<Call, 'command' | 'options'>;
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
  /** The users who must answer it. The whole channel then sees it. */
  pings?: string[];
  /** The first button's form opens at once, where the front end has forms. */
  opensForm?: boolean;
  /** The call that shows its other pages. */
  pages?: Call;
}

/** A refusal that offers a way on. Like any refusal, it changes nothing. */
export class Question extends Refusal {
  constructor(
    message: string,
    readonly buttons: Button[],
    readonly manner: QuestionOptions = {},
  ) {
    super(message);
  }
}
