import type { Call } from '#table/call';
import { callTo, type Declaration, type SomeOf } from '#table/declaration';
import { Refusal } from '#text/refusal';

export interface Field<Name = string> {
  /** The option that the field fills. */
  name: Name;
  label: string;
  hint?: string;
  required?: boolean;
  /** The field takes several lines of text, up to this many characters. */
  paragraph?: number;
}

/** `Name` is the union of the options of the command that receives the form's answers. */
export interface Form<Name = string> {
  title: string;
  fields: Field<Name>[];
}

/** A call that runs as whoever presses the button, so the command's own permission check applies. */
export interface Button {
  label: string;
  style?: 'primary' | 'danger';
  call: Call;
  form?: Form;
  /** Omit for one press. `each` allows one press a user, `always` any number, and `settles` one for the whole card. */
  reuse?: 'each' | 'always' | 'settles';
  gmOnly?: boolean;
  /** Keys of the game's state. The button goes stale once a later entry changes any of them. */
  watch?: string[];
  /** The heading of a drop-down list. All buttons with the same heading become the choices of that list. */
  menu?: string;
  newRow?: boolean;
  /** On a crowded public card, `first` keeps the button in view. `more` always puts it behind **More**. */
  place?: 'first' | 'more';
  /** On a public card, buttons that differ only in their character are merged into one button with this label. */
  sharedLabel?: string;
  /** What the button does, so that a card can leave out buttons of one kind. */
  purpose?: 'reaction' | 'rest' | 'upkeep' | 'drop' | 'more';
}

/** The optional fields of a button. Extra fields of its call, such as `characterId`, go in `call`. */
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
  /** The users who must answer. A question that has pings is posted to the whole channel. */
  pings?: string[];
  /** The first button's form opens at once, where the front end has forms. */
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
