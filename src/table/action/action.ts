import { type Intent, NOBODY, type Scene } from '#rules/scene';
import type { Options, Ruleset } from '#rules/state';
import type { EntryNumber } from '#store/ids';
import { type Call, type OptionRole, type RoleSpec, targetsIn, valueInRole, withoutRoles } from '#table/call';
import type { Content } from '#table/card/card';
import type { Version } from '#table/journal/entry';
import type { Log } from '#table/journal/log';
import type { ActionView, View } from '#table/view/view';

/** The user who gave a command, with their call and their view of the game. */
export interface Caller<R extends Ruleset = Ruleset> {
  userId: string;
  isGm: boolean;
  /** The user is a GM, may manage the server, or plays in a game whose last GM has left. */
  mayChooseGms: boolean;
  /** The bot is making the call on the user's behalf. */
  automatic: boolean;
  call: Call;
  view: View<R>;
  log: Log;
  /** The number that the next entry will have. */
  number: EntryNumber;
  /** The character that the user last made or chose. */
  currentId(): number | undefined;
  specsOf(command: string): readonly RoleSpec[];
}

export function typedAs({ call, specsOf }: Pick<Caller, 'call' | 'specsOf'>, role: OptionRole): string | undefined {
  return valueInRole(specsOf(call.command), call.options, role)?.toString();
}

export function typedWithout({ call, specsOf }: Pick<Caller, 'call' | 'specsOf'>, ...roles: OptionRole[]): Options {
  return withoutRoles(specsOf(call.command), call.options, ...roles);
}

export interface Aim {
  actorId: number;
  /** Set if several characters act. */
  actorIds?: number[];
  targetIds?: number[];
  /** The defaults that `aim` chose for omitted options. They are stored with the call. */
  options?: Options;
  /** In a fight, the turn that the action uses up. */
  turn?: string;
}

export interface CardContext {
  entry: EntryNumber;
  /** The user rolled physical dice and typed the faces. */
  realDice: boolean;
}

export type Seen<R extends Ruleset, Choices> = ActionView<R, Choices> & NonNullable<ActionView<R, Choices>['action']>;

/** A command that changes a game. A replay calls `resolve` and `tell` again, but not `aim`, `check` or `ask`. */
export interface Action<R extends Ruleset = Ruleset, Choices = unknown> {
  /** The action edits a sheet. When /fix corrects an earlier roll, it can replay that roll with this edit applied. */
  edit?: boolean;
  /** Only the user who gave the command sees the card. */
  private?: boolean;
  /** Whether the action's text is private, like a whisper. Only the GM, the sender and the recipient can read it. */
  isSealed?(choices: Choices): boolean;
  /** The action asks others to roll. Its `secret` option hides their rolls, but not the action's own card. */
  asksForRoll?: boolean;
  specs: readonly RoleSpec[];
  /** The card mentions only the actors, the targets and any characters that the action changed. */
  local?: boolean;
  /** Whether the action restarts the timer of every awaited player. */
  restartsWaits?(choices: Choices): boolean;
  parse(options: Options): Choices;
  /** Turns names into ids, and refuses any character that the user may not act for. */
  aim(caller: Caller<R>, choices: Choices): Aim;
  /** Refuses, or asks a question, before any die is drawn. */
  check?(caller: Caller<R>, intent: Intent<Choices>): void;
  resolve(scene: Scene<R>, intent: Intent<Choices>): void;
  /** Can replace a rule's refusal with a more helpful one, such as a form that asks for a power's missing numbers. */
  explain?(caller: Caller<R>, refusal: Error): Error;
  /** May throw a `Question` for the whole channel. `rehearse()` gives the players' view of a trial on dummy dice. */
  ask?(caller: Caller<R>, rehearse: () => ActionView<R, Choices>): void;
  /** Writes the card's text. Returns undefined if the whole action is hidden from the reader. */
  tell(view: Seen<R, Choices>, telling: CardContext): Content | undefined;
  /** Writes a vaguer card for players who may not know what was done, but who can see its effects. */
  tellPartly?(view: ActionView<R, Choices>, telling: CardContext): Content | undefined;
  /** The action is a GM's ruling, such as /damage. A /fix that names no entry can pick a ruling, as well as a roll. */
  ruling?: boolean;
  /** The **Again** button or a standing order can repeat the action. */
  repeats?: boolean;
  /** The options to change when the action is repeated. An option set to `undefined` is removed. */
  changesOnRepeat?(caller: Caller<R>, choices: Choices): Partial<Choices>;
}

export type ActionOf = (command: string, systemId: string) => Action | undefined;

export function contentOf(action: Action, view: ActionView, entry: EntryNumber, realDice = false): Content | undefined {
  const telling = { entry, realDice };
  if (!view.action) return action.tellPartly?.(view, telling);
  const { own, userId, choices, openChoices } = view.action;
  return action.tell({ own, userId, choices, openChoices, ...view }, telling);
}

export type StoredIntent = Pick<Version, 'call' | 'reactions'>;

export function intentOf(action: Action, { call, reactions }: StoredIntent, userId: string, entry: number): Intent {
  const { characterId: actorId = NOBODY, characterIds: actorIds, turn, anyway, missed, asked, gmOptions } = call;
  const manner = { turn, anyway, missed, asked, gmOptions };
  const targetIds = targetsIn(call) ?? [];
  const secret = !action.asksForRoll && valueInRole(action.specs, call.options, 'secret') === true;
  const choices = action.parse(call.options);
  return { userId, entry, actorId, actorIds, targetIds, secret, choices, reactions, ...manner };
}
