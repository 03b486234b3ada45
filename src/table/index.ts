// Commands import the table through this file. No export gives access to SQL, the raw state or the dice secrets.

export { type EntryNumber, entryNumberSchema } from '#store/ids';
export * from './action/action.ts';
export * from './action/characters.ts';
export type { AmendmentWording } from './amend/announce.ts';
export type { Difference } from './amend/judge.ts';
export * from './call.ts';
export * from './card/card.ts';
export { CHOICES_IN_A_MENU, fitsPhone, inTurns, sections } from './card/layout.ts';
export {
  type ActionCommand,
  type ActionDefinition,
  actionCommand,
  type ChoicesOf,
  type GameCommand,
  gameCommand,
  type Suggesters,
  suggesting,
} from './command/definition.ts';
export type { GameContext } from './command/game-context.ts';
export { type Choice, expectation, type OptionSpec, parseOptions, specsOf, tidyOptions } from './command/options.ts';
export { type Contents, type DerivedCommand, defineGame } from './command/registry.ts';
export { checkDeadline } from './deadline.ts';
export type { Decision, Opening, RequestToGm } from './decision.ts';
export type { DecisionKind, Part, Reading, Search, Shown, Situation } from './decision-kind.ts';
export { joinParts, withinRoom } from './decisions/reading.ts';
export { keyOfRequest, REQUEST } from './decisions/requests.ts';
export { rehearsalDice } from './dice/roller.ts';
export { requireGm } from './game/roles.ts';
export { delaysIn, type SharedSettings, sharedSettingsIn } from './game/state.ts';
export type { LogEntry } from './journal/log.ts';
export { callWithIds } from './play/perform.ts';
export { type Simulation, simulate } from './play/simulate.ts';
export type { UndoView } from './play/undo.ts';
export { ACT, LONGEST_PASTE, newcomerButtons, PASTE_FORM, RECAP } from './prompts.ts';
export { putFirst } from './put-first.ts';
export type * from './view/system.ts';
export { type ActionView, type Change, isGmsOwnBeforePlayers, type View } from './view/view.ts';
