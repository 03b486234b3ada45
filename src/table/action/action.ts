import type { Intent, Scene } from '#rules/scene';
import type { Options, Ruleset } from '#rules/state';
import type { EntryNumber } from '#store/ids';
import type { Call } from '#table/call';
import type { Content } from '#table/card/content';
import type { Log } from '#table/journal/log';
import { type OptionRole, type RoleSpec, valueInRole, withoutRoles } from '#table/option-roles';
import type { ActionView, View } from '#table/view/view';

/** A user who gives a command: what they typed, and the game as they may see it. */
export interface Caller<R extends Ruleset = Ruleset> {
  userId: string;
  isGm: boolean;
  /** They are a GM, may manage the server, or play in a game whose last GM has left. */
  mayChooseGms: boolean;
  /** The bot makes the call for them. */
  automatic: boolean;
  call: Call;
  view: View<R>;
  log: Log;
  /** The number that the next entry will have. */
  number: EntryNumber;
  /** The character that they last made or chose. */
  currentId(): number | undefined;
  /** The options of a command in this game. */
  specsOf(command: string): readonly RoleSpec[];
}

/** What the user gave for the option that has this role in their command. */
export function typedAs({ call, specsOf }: Pick<Caller, 'call' | 'specsOf'>, role: OptionRole): string | undefined {
  return valueInRole(specsOf(call.command), call.options, role)?.toString();
}

/** The options of the user's call, but for those with these roles. */
export function typedWithout({ call, specsOf }: Pick<Caller, 'call' | 'specsOf'>, ...roles: OptionRole[]): Options {
  return withoutRoles(specsOf(call.command), call.options, ...roles);
}

export interface Aim {
  actorId: number;
  /** Everyone who acts, where there are several. */
  actorIds?: number[];
  targetIds?: number[];
  /** Choices that were left to the bot, and are settled now. */
  options?: Options;
  /** The turn of a fight that it takes. */
  turn?: string;
}

/** How a card stands in the journal. */
export interface CardContext {
  entry: EntryNumber;
  /** Its dice were typed, so a reaction's will be too. */
  realDice: boolean;
}

export type Seen<R extends Ruleset, Choices> = ActionView<R, Choices> & NonNullable<ActionView<R, Choices>['action']>;

/** Whatever changes a game. Only `resolve` and the wording run again in a replay, and they cannot tell that it is one. */
export interface Action<R extends Ruleset = Ruleset, Choices = unknown> {
  /** It corrects a sheet, so `/fix` applies it before the roll that it follows. */
  edit?: boolean;
  /** Only the user who asked gets its card. */
  private?: boolean;
  /** Whether its words or its note are only for the GM and the players of its actors and targets. */
  isSealed?(choices: Choices): boolean;
  /** It asks others for a roll. Its secret option is for their rolls, and its own card is open. */
  asksForRoll?: boolean;
  specs: readonly RoleSpec[];
  /** Its card tells only of those who acted, were aimed at or were changed. */
  local?: boolean;
  /** Whether every wait for a player or the GM starts afresh. */
  restartsWaits?(choices: Choices): boolean;
  parse(options: Options): Choices;
  /** Turns names into ids, and refuses whom the user may not act for. */
  aim(caller: Caller<R>, choices: Choices): Aim;
  /** Refuses, or asks a question, before any die is drawn. */
  check?(caller: Caller<R>, intent: Intent<Choices>): void;
  resolve(scene: Scene<R>, intent: Intent<Choices>): void;
  /** Turns a rule's refusal into a question. */
  explain?(caller: Caller<R>, refusal: Error): Error;
  /** Asks in public. `rehearse` gives the players' view of a result on practice dice, so that no real die is drawn. */
  ask?(caller: Caller<R>, rehearse: () => ActionView<R, Choices>): void;
  /** Nothing, where all that happened is beyond the reader's view. */
  tell(view: Seen<R, Choices>, telling: CardContext): Content | undefined;
  /** What a reader is told who may not know what was done. Without it, nothing. */
  tellPartly?(view: ActionView<R, Choices>, telling: CardContext): Content | undefined;
  /** The GM's ruling, such as damage. A slip in one is likely, so a bare `/fix` finds it though it drew no dice. */
  ruling?: boolean;
  /** **Again**, or a standing order, can make the action afresh. */
  repeats?: boolean;
  /** The options that differ when the action is repeated. `undefined` takes an option out. */
  changesOnRepeat?(caller: Caller<R>, choices: Choices): Partial<Choices>;
}

export function contentOf<R extends Ruleset, Choices>(
  action: Action<R, Choices>,
  view: ActionView<R, Choices>,
  telling: CardContext,
): Content | undefined {
  return view.action ? action.tell({ ...view.action, ...view }, telling) : action.tellPartly?.(view, telling);
}
