import type { Call } from '#table/call';
import { Refusal } from '#text/refusal';

export interface Field {
  /** The option that it fills. */
  name: string;
  label: string;
  hint?: string;
  required?: boolean;
  /** It takes several lines, up to this many characters. */
  paragraph?: number;
}

export interface Form {
  title: string;
  fields: Field[];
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
